#include "baker/cli/asset_kinds.hpp"

#include "baker/actors/hands.hpp"
#include "baker/actors/rifle.hpp"
#include "baker/actors/robots.hpp"
#include "baker/backdrop/backdrop.hpp"
#include "baker/decals/atlas_kind.hpp"
#include "baker/decals/level_decals_kind.hpp"
#include "baker/ground/ground_kind.hpp"
#include "baker/level/level_kind.hpp"
#include "baker/light/light_kind.hpp"
#include "baker/material/material_kind.hpp"
#include "baker/mission/mission_kind.hpp"
#include "baker/props/catalogue.hpp"
#include "baker/props/mesh_kind.hpp"
#include "baker/sky/sky_kind.hpp"
#include "baker/sound/sound_kind.hpp"
#include "baker/sprite/scene_kind.hpp"
#include "baker/sprite/sprite_kind.hpp"
#include "baker/texture/texture_kind.hpp"

namespace salt {

std::vector<AssetKind> assetKinds(const ShaderDevice& device) {
    return {
        atlasKind(),
        groundKind(),
        levelDecalsKind(),
        levelKind(),
        lightKind(),     // [level]
        materialKind(),  // [material.NAME]
        withSpriteMeshes(meshKind(propCatalogue(
            {backdropProps(), handProps(), rifleProps(), robotProps()}))),  // [mesh.NAME]
        missionKind(),
        sceneKind(),          // [scene.NAME]
        skyKind(device),      // [sky.NAME]
        soundKind(),          // [sound.NAME]
        spriteKind(),         // [sprite.NAME]
        textureKind(device),  // [texture.NAME]
    };
}

}  // namespace salt
