#pragma once

// A node whose extras have an "animation" is moved by the vertex shader:
//
//     "blink"  octahedra of 0.25 m; uv is (period, whole percent of it that it is lit + phase)
//     "birds"  each heads along +X; uv is (a number of its own from 0 to 1, metres along the wing)
namespace salt::inline cache {

/// The shader finds a bird's own origin by rounding its vertices to a grid of this many metres.
constexpr float kRoostSpacing = 4;

}  // namespace salt::inline cache
