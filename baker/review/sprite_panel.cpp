#include "baker/review/sprite_panel.hpp"

#include <algorithm>

#include "baker/review/model_view.hpp"
#include "baker/review/sheet.hpp"
#include "common/cache/model/glb.hpp"
#include "common/cache/sprites/sprite.hpp"
#include "common/cache/sprites/texels.hpp"
#include "common/core/text.hpp"

namespace salt::review {
namespace {

constexpr Rgba8 kBackdrop = {70, 76, 92, 255};

/// Centred in a cell, at a whole zoom where one fits.
Image<Rgba8> enlarged(const Image<Rgba8>& picture, int cell) {
    const int side = std::max(picture.width, picture.height);
    const int span = side <= cell ? cell / side * side : cell;
    const ivec2 size = sprites::sizeOf(picture) * span / side;
    const ivec2 margin = (cell - size) / 2;
    Image<Rgba8> view(cell, cell, kBackdrop);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            if (const Rgba8 pixel = picture.at(x * side / span, y * side / span); pixel[3] != 0) {
                view.at(margin.x + x, margin.y + y) = pixel;
            }
        }
    }
    return view;
}

Image<Rgba8> heightsOf(const sprites::Sprite& sprite) {
    Image<Rgba8> heights = sprite.picture;
    for (std::size_t index = 0; index < heights.pixels.size(); ++index) {
        const auto grey = static_cast<std::uint8_t>(
            std::min(sprite.relief.pixels[index].height * 255 / heights.height, 255));
        heights.pixels[index] = {grey, grey, grey, heights.pixels[index][3]};
    }
    return heights;
}

}  // namespace

Panel drawSpritePanel(const AssetView& asset, int cell) {
    const std::string name = split(asset.entry.id, '/').back();
    const sprites::Sprite sprite = sprites::readSprite(asset.read, name);
    const std::string path = sprites::spritePath(name, sprites::kSpriteMesh);
    const Model model = readGlb(asset.read(path), path);
    const ModelView view(model, {.read = asset.read});
    Panel panel{.picture = Image<Rgba8>(3 * cell, cell)};
    paste(panel.picture, enlarged(sprite.picture, cell), {0, 0});
    paste(panel.picture, enlarged(heightsOf(sprite), cell), {cell, 0});
    paste(panel.picture, view.draw(ivec2(cell), radians(32), radians(22)), {2 * cell, 0});
    panel.caption =
        fmt::format("{} x {} x {}, triangles {}", sprite.size().x, sprite.size().y, sprite.depth,
                    model.nodes.at(0).primitives.at(0).indices.size() / 3);
    return panel;
}

}  // namespace salt::review
