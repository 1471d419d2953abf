#include "baker/kinds/decals/labels.hpp"

#include "common/core/error.hpp"

namespace salt::kinds::decals {
namespace {

constexpr std::size_t kLongestText = 1000;  // bytes
constexpr int kMaxGrossKilograms = 30480;

/// Letters count up from 10, passing over the multiples of 11.
int valueOf(char character) {
    const int letter = character - 'A';
    return letter < 0 ? character - '0' : 10 + letter + (letter + 9) / 10;
}

std::string weightLine(const char* name, int kilograms) {
    return fmt::format("{:<8}{:>3}.{:03} KG", name, kilograms / 1000, kilograms % 1000);
}

}  // namespace

int checkDigit(std::string_view code) {
    int sum = 0;
    for (std::size_t index = 0; index < code.size(); ++index) {
        sum += valueOf(code[index]) << index;
    }
    return sum % 11 % 10;
}

std::string containerNumber(std::string_view owner, Random& random) {
    const std::string serial = fmt::format("{:06}", random.below(1'000'000));
    return fmt::format("{} {} {}", owner, serial, checkDigit(std::string(owner) + serial));
}

std::string loadPlate(Random& random) {
    const int tare = 2200 + 400 * random.below(5);
    return fmt::format("{}\n{}\n{}", weightLine("MAX GR.", kMaxGrossKilograms),
                       weightLine("TARE", tare), weightLine("NET", kMaxGrossKilograms - tare));
}

std::string lotCode(Random& random) {
    const int lot = random.below(9000) + 1000;
    const char bay = "ACEHKMRT"[random.below(8)];
    return fmt::format("LOT {}-{}", lot, bay);
}

Schema labelSchema() {
    return {
        param::text("text", "", "the words; may have several lines").optional(),
        param::choice("face", {"sans", "mono", "stencil"}, "a built-in font"),
        param::text("font", "", "instead, a TrueType or OpenType file beside the recipe")
            .optional(),
        fontIndexParam(),
    };
}

canvas::Font fontOf(const Value& label, const Fonts& fonts, pipeline::Request& request) {
    const std::string& face = label["face"].text();
    canvas::Font font = face == "sans" ? fonts.sans : face == "mono" ? fonts.mono : fonts.stencil;
    const Value& text = label["text"];
    if (text.text().size() > kLongestText) {
        text.fail(fmt::format("a label's text is limited to {} bytes", kLongestText));
    }
    if (label.has("font")) {
        font = readFont(label, canvas::characters(text.text()), request);
    }
    font.checkCovers(text);
    if (text.text().find_first_not_of(" \n") == std::string::npos) {
        text.fail("the label's text is blank");
    }
    return font;
}

Stamp labelStamp(std::string name, const std::string& text, const canvas::Font& font, float height,
                 canvas::Align align) {
    const canvas::Path lettering = font.text(text, height, align);
    const vec2 size = glm::max(vec2(lettering.bounds().size()), 0.0F) + 2.0F;
    return {std::move(name), ivec2(glm::ceil(size)), Finish::Ink,
            [lettering](canvas::Canvas& canvas, Random&) {
                canvas.fill(lettering.fitted({0, 0}, canvas.size() - canvas.pixelSize()),
                            canvas::solid(vec3(1)));
            }};
}

}  // namespace salt::kinds::decals
