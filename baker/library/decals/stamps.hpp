#pragma once

#include "baker/kinds/decals/stamp.hpp"

namespace salt::library::decals {

std::vector<kinds::decals::Stamp> signStamps(const kinds::decals::Fonts& fonts);
std::vector<kinds::decals::Stamp> markStamps(const kinds::decals::Fonts& fonts);
std::vector<kinds::decals::Stamp> stainStamps(const kinds::decals::Fonts& fonts);

/// All three.
std::vector<kinds::decals::StampSet> stampSets();

}  // namespace salt::library::decals
