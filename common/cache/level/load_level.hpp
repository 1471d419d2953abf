#pragma once

#include "common/cache/level/level.hpp"

namespace salt::inline cache {

class Cache;

/// level.json with the triangles of its colliders, which readLevel() alone leaves out.
Level loadLevel(const Cache& cache);

}  // namespace salt::inline cache
