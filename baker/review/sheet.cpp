#include "baker/review/sheet.hpp"

#include <algorithm>

#include "baker/base/built_in_files.hpp"
#include "baker/kit/canvas/canvas.hpp"
#include "baker/kit/canvas/font.hpp"
#include "common/core/error.hpp"
#include "common/image/colour.hpp"

namespace salt::review {
namespace {

constexpr int kGutter = 8;
constexpr int kCaptionHeight = 16;
constexpr float kCapitalHeight = 9;
constexpr float kBaseline = 12;
constexpr int kLargestSide = 16384;
constexpr const char* kFont = "fonts/B612-Regular.otf";
constexpr Rgba8 kPaper = {24, 26, 30, 255};
constexpr float kInk = 230;

bool holds(const Image<Rgba8>& image, ivec2 at) {
    return at.x >= 0 && at.y >= 0 && at.x < image.width && at.y < image.height;
}

/// Across the top of `card`, cut off at its edge.
void drawCaption(Image<Rgba8>& card, const canvas::Font& font, std::string_view words) {
    const ivec2 size(card.width, kCaptionHeight);
    const canvas::Path text = font.text(words, kCapitalHeight);
    canvas::Canvas strip(size, kCaptionHeight, vec2(size) / 2.0F);
    strip.fill(text.moved({-text.bounds().min.x, kBaseline - kCapitalHeight / 2}),
               canvas::solid(vec3(1)));
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            for (int channel = 0; channel < 3; ++channel) {
                card.at(x, y)[channel] = static_cast<std::uint8_t>(
                    glm::mix<float>(kPaper[channel], kInk, strip.premultiplied().at(x, y).a));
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

Image<Rgba8> drawSwatch(std::string_view name, vec3 colour, int width) {
    constexpr int kSquare = 10;
    Image<Rgba8> words(width - kCaptionHeight, kCaptionHeight, kPaper);
    drawCaption(words, {toBlob(builtInFiles().read(kFont)), kFont}, name);
    Image<Rgba8> line(width, kCaptionHeight, kPaper);
    paste(line, {kSquare, kSquare, {toByte(colour.r), toByte(colour.g), toByte(colour.b), 255}},
          {3, 3});
    paste(line, words, {kCaptionHeight, 0});
    return line;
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
    const canvas::Font font(toBlob(builtInFiles().read(kFont)), kFont);
    Image<Rgba8> sheet(size.x, size.y, kPaper);
    for (int index = 0; index < count; ++index) {
        Image<Rgba8> card(slot.x - kGutter, slot.y - kGutter, kPaper);
        drawCaption(card, font, panels[index].caption);
        paste(card, panels[index].picture, {0, kCaptionHeight});
        paste(sheet, card, slot * ivec2(index % columns, index / columns) + kGutter);
    }
    return sheet;
}

}  // namespace salt::review
