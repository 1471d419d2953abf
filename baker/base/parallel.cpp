#include "baker/base/parallel.hpp"

#include <oneapi/tbb/parallel_for.h>

namespace salt::inline base {

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body) {
    tbb::parallel_for(std::size_t{0}, count, body);
}

}  // namespace salt::inline base
