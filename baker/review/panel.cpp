#include "baker/review/panel.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <map>

#include "baker/base/parallel.hpp"
#include "baker/review/atlas_panel.hpp"
#include "baker/review/level_panel.hpp"
#include "baker/review/mesh_panel.hpp"
#include "baker/review/sound_panel.hpp"
#include "baker/review/sprite_panel.hpp"
#include "baker/review/surface_panel.hpp"
#include "baker/review/terrain_panel.hpp"

namespace salt::review {

std::optional<Panel> drawPanel(const AssetView& asset, int cell) {
    const std::map<std::string, Panel (*)(const AssetView&, int)> painters = {
        {"sound", drawSoundPanel}, {"atlas", drawAtlasPanel},     {"material", drawMaterialPanel},
        {"mesh", drawMeshPanel},   {"texture", drawTexturePanel}, {"sprite", drawSpritePanel},
    };
    if (asset.entry.id == "level") {
        return drawLevelPanel(asset, cell);
    }
    if (asset.entry.id == "level/ground" || asset.entry.id == "level/decals") {
        return drawAtlasPanel(asset, cell);
    }
    if (asset.entry.id == "level/terrain") {
        return drawTerrainPanel(asset, cell);
    }
    const auto found = painters.find(asset.entry.id.substr(0, asset.entry.id.find('/')));
    return found == painters.end() ? std::nullopt : std::optional(found->second(asset, cell));
}

std::vector<Panel> drawPanels(const Manifest& manifest,
                              const std::function<Blob(const std::string& path)>& read,
                              const PanelChoice& choice, const std::string& note) {
    std::vector<std::optional<Panel>> drawn(manifest.assets.size());
    parallelFor(drawn.size(), [&](std::size_t index) {
        const AssetEntry& entry = manifest.assets[index];
        const auto matches = [&](const std::string& pattern) {
            return fnmatch(pattern.c_str(), entry.id.c_str(), 0) == 0;
        };
        if (choice.patterns.empty() || std::ranges::any_of(choice.patterns, matches)) {
            drawn[index] = drawPanel({entry, read}, choice.cell);
        }
    });
    std::vector<Panel> panels;
    for (std::size_t index = 0; index < drawn.size(); ++index) {
        if (std::optional<Panel>& panel = drawn[index]) {
            panel->caption = manifest.assets[index].id + note + "   " + panel->caption;
            panels.push_back(std::move(*panel));
        }
    }
    return panels;
}

}  // namespace salt::review
