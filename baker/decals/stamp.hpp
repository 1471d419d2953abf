#pragma once

#include <functional>
#include <string>
#include <vector>

#include "baker/canvas/canvas.hpp"
#include "baker/canvas/font.hpp"
#include "common/math/random.hpp"

namespace salt {
class Request;
}

namespace salt::decals {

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
    explicit Fonts(Request& request);

    canvas::Font sans;
    canvas::Font mono;
    canvas::Font stencil;
};

/// The font file that the recipe names at `path`.
canvas::Font readFont(const Value& path, Request& request);

struct ShippingLine {
    const char* logo;   ///< the decal's name
    const char* owner;  ///< the letters that its containers' numbers start with
};
constexpr std::array<ShippingLine, 4> kShippingLines = {{{"logo_norvane", "NVNU"},
                                                         {"logo_halcyra", "HCYU"},
                                                         {"logo_brineway", "BRWU"},
                                                         {"logo_oktamar", "OKMU"}}};

std::vector<Stamp> signStamps(const Fonts& fonts);
std::vector<Stamp> markStamps(const Fonts& fonts);
std::vector<Stamp> stainStamps();
/// All three.
std::vector<Stamp> decalStamps(const Fonts& fonts);

/// Erases flakes, scratches and specks, and soils what is left. `amount` is from 0 to 1.
void wearAway(canvas::Canvas& canvas, float amount, Random& random);

}  // namespace salt::decals
