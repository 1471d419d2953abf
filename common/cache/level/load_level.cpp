#include "common/cache/level/load_level.hpp"

#include "common/cache/cache.hpp"
#include "common/cache/collision/storage.hpp"

namespace salt::inline cache {

Level loadLevel(const Cache& cache) {
    Level level = readLevel(cache.readJson(kLevelPath));
    unpackTriangles(cache.has(kLevelTrianglesPath) ? cache.read(kLevelTrianglesPath) : Blob(),
                    cache.shownPath(kLevelTrianglesPath), level.colliders);
    return level;
}

}  // namespace salt::inline cache
