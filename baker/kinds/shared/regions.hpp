#pragma once

#include <optional>

#include "baker/base/params.hpp"
#include "common/cache/level/region.hpp"
#include "common/cache/terrain/terrain.hpp"

// The keys with which a placed sound, a zone and a trigger say where they are.
namespace salt::kinds {

Schema regionSchema();

/// Empty if the resolved table gives no place. An `at` alone is a cylinder of `usualRadius`.
std::optional<Region> regionOf(const Value& table, const Terrain& ground, float usualRadius);

}  // namespace salt::kinds
