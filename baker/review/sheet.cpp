#include "baker/review/sheet.hpp"

#include <stb_truetype.h>

#include <algorithm>

#include "baker/base/built_in_files.hpp"
#include "common/core/error.hpp"

namespace salt::review {
namespace {

constexpr int kGutter = 8;
constexpr int kCaptionHeight = 16;
constexpr int kLargestSide = 16384;
constexpr Rgba8 kPaper = {24, 26, 30, 255};
constexpr int kInk = 230;

bool holds(const Image<Rgba8>& image, ivec2 at) {
    return at.x >= 0 && at.y >= 0 && at.x < image.width && at.y < image.height;
}

void ink(Image<Rgba8>& target, const Image<std::uint8_t>& coverage, ivec2 corner) {
    for (int y = 0; y < coverage.height; ++y) {
        for (int x = 0; x < coverage.width; ++x) {
            for (int channel = 0; channel < 3 && holds(target, corner + ivec2(x, y)); ++channel) {
                std::uint8_t& value = target.at(corner.x + x, corner.y + y)[channel];
                value = static_cast<std::uint8_t>(value + (kInk - value) * coverage.at(x, y) / 255);
            }
        }
    }
}

}  // namespace

void paste(Image<Rgba8>& target, const Image<Rgba8>& picture, ivec2 corner) {
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            if (holds(target, corner + ivec2(x, y))) {
                target.at(corner.x + x, corner.y + y) = picture.at(x, y);
            }
        }
    }
}

void drawCaption(Image<Rgba8>& target, std::string_view text, ivec2 corner, int height) {
    stbtt_fontinfo font{};
    stbtt_InitFont(&font, asBytes(builtInFiles().read("fonts/B612-Regular.otf")).data(), 0);
    const float scale = stbtt_ScaleForPixelHeight(&font, static_cast<float>(height));
    ivec2 pen = corner + ivec2(0, height * 4 / 5);
    for (const unsigned char letter : text) {
        ivec2 low;
        ivec2 high;
        stbtt_GetCodepointBitmapBox(&font, letter, scale, scale, &low.x, &low.y, &high.x, &high.y);
        Image<std::uint8_t> glyph(high.x - low.x, high.y - low.y);
        stbtt_MakeCodepointBitmap(&font, glyph.pixels.data(), glyph.width, glyph.height,
                                  glyph.width, scale, scale, letter);
        ink(target, glyph, pen + low);
        int advance = 0;
        stbtt_GetCodepointHMetrics(&font, letter, &advance, nullptr);
        pen.x += static_cast<int>(std::round(static_cast<float>(advance) * scale));
    }
}

Image<Rgba8> layOutSheet(const std::vector<Panel>& panels, int columns) {
    ivec2 slot(1);
    for (const Panel& panel : panels) {
        slot = glm::max(slot, ivec2(panel.picture.width, panel.picture.height));
    }
    slot += ivec2(kGutter, kGutter + kCaptionHeight);
    const int count = static_cast<int>(panels.size());
    if (columns == 0) {
        columns = static_cast<int>(std::round(std::sqrt(1.0 * count * slot.y / slot.x)));
    }
    columns = std::clamp(columns, 1, count);
    const ivec2 size = slot * ivec2(columns, (count + columns - 1) / columns) + kGutter;
    if (size.x > kLargestSide || size.y > kLargestSide) {
        fail(
            "the sheet would be {} x {} pixels, over the limit of {} a side; "
            "use --only or a smaller --cell",
            size.x, size.y, kLargestSide);
    }
    Image<Rgba8> sheet(size.x, size.y, kPaper);
    for (int index = 0; index < count; ++index) {
        Image<Rgba8> card(slot.x - kGutter, slot.y - kGutter, kPaper);
        drawCaption(card, panels[index].caption, {0, 0}, kCaptionHeight - 1);
        paste(card, panels[index].picture, {0, kCaptionHeight});
        paste(sheet, card, slot * ivec2(index % columns, index / columns) + kGutter);
    }
    return sheet;
}

}  // namespace salt::review
