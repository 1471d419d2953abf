#pragma once

#include <cstddef>
#include <functional>

namespace salt::inline base {

/// Calls body(0) to body(count - 1) on the threads that -j allows, in no fixed order. To keep bytes
/// exact, each call writes only its own results and seeds its own random stream.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body);

}  // namespace salt::inline base
