#pragma once

#include <functional>
#include <source_location>
#include <string>
#include <vector>

#include "baker/base/params.hpp"
#include "baker/kit/canvas/canvas.hpp"
#include "baker/kit/canvas/font.hpp"
#include "common/math/random.hpp"

namespace salt::pipeline {
class Request;
}

namespace salt::kinds::decals {

/// How a picture is put on a surface.
enum class Finish {
    Sign,   ///< in its own colours
    Ink,    ///< white, to be coloured where it is placed
    Stain,  ///< stretched to fill its place, and never worn
};

/// One picture of an atlas. It is drawn about the origin, from y = -1 at the top to 1.
struct Stamp {
    std::string name;
    ivec2 pixels{0};  ///< on a page of 2048
    Finish finish = Finish::Sign;
    std::function<void(canvas::Canvas&, Random&)> draw;
};

struct Fonts {
    /// The built-in ones, noted in the request's key.
    explicit Fonts(pipeline::Request& request);

    canvas::Font sans;
    canvas::Font mono;
    canvas::Font stencil;
};

/// Some of the pictures of an atlas of `kind = "decals"`.
struct StampSet {
    std::vector<Stamp> (*stamps)(const Fonts& fonts) = nullptr;
    std::source_location declaredAt = std::source_location::current();
};

/// The key that picks a face of a collection.
Param fontIndexParam();
/// The `font` that `table` names, with the characters of `text`.
canvas::Font readFont(const Value& table, const std::u32string& text, pipeline::Request& request);

struct ShippingLine {
    const char* logo;   ///< the decal's name
    const char* owner;  ///< the letters that its containers' numbers start with
};
constexpr std::array<ShippingLine, 4> kShippingLines = {{{"logo_norvane", "NVNU"},
                                                         {"logo_halcyra", "HCYU"},
                                                         {"logo_brineway", "BRWU"},
                                                         {"logo_oktamar", "OKMU"}}};

/// Erases flakes, scratches and specks, and soils what is left. `amount` is from 0 to 1.
void wearAway(canvas::Canvas& canvas, float amount, Random& random);

}  // namespace salt::kinds::decals
