#pragma once

#include "runtime/engine/device/gpu.hpp"
#include "runtime/engine/device/target.hpp"

// The device's names that every pass and layer uses.
namespace salt::inline engine::render {

using device::Blend;
using device::Depth;
using device::Format;
using device::Gpu;
using device::kScreenVertex;
using device::Program;
using device::Statistics;
using device::Target;
using device::Variants;

}  // namespace salt::inline engine::render
