#include "baker/review/atlas_panel.hpp"

#include "baker/review/sheet.hpp"
#include "common/cache/texture/decode.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/error.hpp"

namespace salt::review {
namespace {

constexpr int kBackdrop = 96;
constexpr int kCellsAPage = 2;  // atlases hold many small pictures

}  // namespace

Panel drawAtlasPanel(const AssetView& asset, int cell) {
    const int side = kCellsAPage * cell;
    std::vector<Image<Rgba8>> pages;
    for (const FileEntry& file : asset.entry.files) {
        if (!file.path.ends_with(".ktx2")) {
            continue;
        }
        const Texture texture = readKtx2(asset.read(file.path), file.path);
        int level = 0;
        while (texture.widthAt(level) > side && level + 1 < std::ssize(texture.levels)) {
            ++level;
        }
        const bool hasCoverage = file.path.ends_with("albedo.ktx2");
        for (Rgba8& texel : pages.emplace_back(decodeLevel(texture, level)).pixels) {
            for (int channel = 0; channel < 3 && hasCoverage; ++channel) {
                texel[channel] = static_cast<std::uint8_t>(
                    kBackdrop + (texel[channel] - kBackdrop) * texel[3] / 255);
            }
            texel[3] = 255;
        }
    }
    Panel panel{{side * std::max<int>(static_cast<int>(pages.size()), 1), side, {0, 0, 0, 255}},
                fmt::format("{} maps", pages.size())};
    for (int index = 0; index < std::ssize(pages); ++index) {
        paste(panel.picture, pages[index], {side * index, 0});
    }
    return panel;
}

}  // namespace salt::review
