#pragma once

#include "baker/kinds/terrain/sheet.hpp"

namespace salt::kinds::terrain {

struct Weather {
    float water = 0;  ///< 0 to 1
    float scree = 0;  ///< 0 to 1
};

/// Cuts gullies, leaves fans below them and heaps scree at the foot of steep faces, all in
/// proportion to the sheet's spacing. Fills its flow and its deposit. It works on one thread, as
/// each drop runs over what the last has left.
void erode(Sheet& sheet, Weather weather, std::uint32_t seed);

}  // namespace salt::kinds::terrain
