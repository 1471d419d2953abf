#include "baker/kinds/all/asset_kinds.hpp"

#include "baker/kinds/ambience/ambience_kind.hpp"
#include "baker/kinds/decals/atlas_kind.hpp"
#include "baker/kinds/decals/level_decals_kind.hpp"
#include "baker/kinds/ground/ground_kind.hpp"
#include "baker/kinds/level/level_kind.hpp"
#include "baker/kinds/light/light_kind.hpp"
#include "baker/kinds/material/material_kind.hpp"
#include "baker/kinds/mesh/mesh_kind.hpp"
#include "baker/kinds/mission/mission_kind.hpp"
#include "baker/kinds/poster/poster_kind.hpp"
#include "baker/kinds/sky/sky_kind.hpp"
#include "baker/kinds/sound/sound_kind.hpp"
#include "baker/kinds/sprite/scene_kind.hpp"
#include "baker/kinds/sprite/sprite_kind.hpp"
#include "baker/kinds/terrain/terrain_kind.hpp"
#include "baker/kinds/texture/texture_kind.hpp"

namespace salt::kinds {

using namespace sprite;

std::vector<pipeline::AssetKind> assetKinds(const Content& content,
                                            const glsl::ShaderDevice& device) {
    return {
        ambience::ambienceKind(),
        decals::atlasKind(content.stamps),
        ground::groundKind(),
        decals::levelDecalsKind(),
        level::levelKind(),
        light::lightKind(),
        material::materialKind(),
        withSpriteMeshes(mesh::meshKind(content.props)),
        mission::missionKind(),
        poster::posterKind(),
        sceneKind(),
        sky::skyKind(device),
        sound::soundKind(),
        spriteKind(content.sprites),
        terrain::terrainKind(),
        texture::textureKind(device),
    };
}

}  // namespace salt::kinds
