#pragma once

#include <array>
#include <vector>

#include "common/cache/texture/texture.hpp"
#include "common/math/vectors.hpp"

namespace salt::inline cache {
class Cache;
}

namespace salt::inline engine::text {

/// Lengths are in capital heights, from the pen on the baseline.
struct Glyph {
    char32_t code = 0;
    vec4 texels{0};
    vec2 corner{0};
    vec2 size{0};
    float advance = 0;
    float spread = 0;  ///< of its distance field
};

struct Font {
    Texture atlas;
    std::array<std::vector<Glyph>, 3> faces;  ///< for each Face, by code
    int rows = 0;  ///< the dots in a capital's height, if it is made of dots
};

/// The cache's atlas/glyphs. If it has none, the alphabet of the sprite scenes' messages.
Font loadFont(const Cache& cache);

}  // namespace salt::inline engine::text
