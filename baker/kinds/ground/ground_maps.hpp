#pragma once

#include "baker/kit/canvas/font.hpp"
#include "common/cache/level/level.hpp"
#include "common/image/image.hpp"

// The pictures behind common/cache/level/ground_map.hpp. `params` is a resolved [level.ground].
namespace salt::kinds::ground {

/// The part of the ground that the mask and the markings cover.
struct Square {
    vec2 origin{0};
    float side = 1;
};

/// The tables under a key such as "puddle", in the order of their names.
std::vector<Value> entriesOf(const Value& named);
canvas::Line pathOf(const Value& points);

Image<vec4> drawMask(const Value& params, const Level& level, const Square& square,
                     std::uint32_t seed);
Image<vec4> drawMarkings(const Value& params, const canvas::Font& font, const Square& square);

constexpr float kDetailTile = 8;  // metres

struct DetailMaps {
    Image<vec4> marks;
    Image<vec4> slopes;
};

DetailMaps drawDetail(const Value& params, std::uint32_t seed);

}  // namespace salt::kinds::ground
