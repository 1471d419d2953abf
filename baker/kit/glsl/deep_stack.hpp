#pragma once

#include <cstddef>
#include <functional>

namespace salt::inline kit::glsl {

/// Runs `action` on a thread whose stack has that many bytes, waits, and passes on what it throws.
void runWithStack(std::size_t bytes, const std::function<void()>& action);

}  // namespace salt::inline kit::glsl
