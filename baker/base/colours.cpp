#include "baker/base/colours.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "common/image/colour.hpp"

namespace salt::inline base {
namespace {

constexpr double kBrightestColour = 255;
constexpr double kBrightestRadiance = 1000;
// Whole numbers up to these are likelier to be multiples of white than bytes of a near black.
constexpr double kBrightestWholeColour = 8;
constexpr double kBrightestWholeRadiance = 64;

}  // namespace

Param param::colour(Name name, Name fallback, Name help) {
    Param declared = vector(name, {0, 0, 0}, 0, kBrightestColour, help).withDefault(fallback);
    declared.type = Param::Type::Colour;
    return declared;
}

Param param::radiance(Name name, Name fallback, Name help) {
    Param declared = colour(name, fallback, help);
    declared.max = kBrightestRadiance;
    return declared;
}

Value readHexColour(const Param& declared, const Value& given) {
    if (given.type() == Value::Type::Text && given.text().starts_with('#')) {
        std::string digits = given.text().substr(1);
        if (digits.size() == 3) {
            digits = fmt::format("{0}{0}{1}{1}{2}{2}", digits[0], digits[1], digits[2]);
        }
        const char* end = digits.data() + digits.size();
        std::uint32_t srgb = 0;
        if (digits.size() == 6 && std::from_chars(digits.data(), end, srgb, 16).ptr == end) {
            return hexColour(srgb);
        }
    }
    given.fail(
        fmt::format(R"('{}' must be "#rrggbb", "#rgb" or three linear numbers)", declared.name));
}

void refuseByteColour(const Param& declared, const Value& given) {
    const bool isRadiance = declared.max > kBrightestColour;
    std::vector<int> bytes;
    for (const Value& item : given.items()) {
        const double number = item.wideNumber();
        if (number != std::floor(number) || number > 255 ||
            (isRadiance && item.type() != Value::Type::Integer)) {
            return;
        }
        bytes.push_back(static_cast<int>(number));
    }
    const int brightest = std::ranges::max(bytes);
    if (brightest > (isRadiance ? kBrightestWholeRadiance : kBrightestWholeColour)) {
        given.fail(fmt::format(
            "'{0}' is [{1}, {2}, {3}], but three numbers are linear, with 1 for white; for sRGB "
            "from 0 to 255, write \"#{1:02x}{2:02x}{3:02x}\"{4}",
            declared.name, bytes[0], bytes[1], bytes[2],
            isRadiance ? fmt::format(", or for light this strong, [{}.0, {}.0, {}.0]", bytes[0],
                                     bytes[1], bytes[2])
                       : ""));
    }
}

}  // namespace salt::inline base
