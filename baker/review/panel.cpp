#include "baker/review/panel.hpp"

#include <map>

#include "baker/review/atlas_panel.hpp"
#include "baker/review/mesh_panel.hpp"
#include "baker/review/sound_panel.hpp"
#include "baker/review/sprite_panel.hpp"
#include "baker/review/surface_panel.hpp"

namespace salt::review {

std::optional<Panel> drawPanel(const AssetView& asset, int cell) {
    const std::map<std::string, Panel (*)(const AssetView&, int)> painters = {
        {"sound", drawSoundPanel}, {"atlas", drawAtlasPanel},     {"material", drawMaterialPanel},
        {"mesh", drawMeshPanel},   {"texture", drawTexturePanel}, {"sprite", drawSpritePanel},
    };
    if (asset.entry.id == "level/ground" || asset.entry.id == "level/decals") {
        return drawAtlasPanel(asset, cell);
    }
    const auto found = painters.find(asset.entry.id.substr(0, asset.entry.id.find('/')));
    return found == painters.end() ? std::nullopt : std::optional(found->second(asset, cell));
}

}  // namespace salt::review
