#pragma once

#include <vector>

#include "common/math/vectors.hpp"

namespace salt::shooter::view::effects {

#include "shaders/effects/shared.glsl"

constexpr std::size_t kMostLitParticles = 1400;
constexpr std::size_t kMostAdditiveParticles = 3040;
constexpr std::size_t kMostTracers = 48;
constexpr std::size_t kMostShards = 256;
constexpr std::size_t kMostCasings = 60;
constexpr std::size_t kMostHoles = 160;

/// What a frame's five draw calls show, in the order in which they are made.
struct Batches {
    std::vector<Piece> holes;
    std::vector<Piece> solids;  ///< shards, and then casings
    int shardCount = 0;
    std::vector<Sprite> lit;  ///< the farthest first
    std::vector<Sprite> additive;
    std::vector<Sprite> tracers;  ///< and the machines' bolts
};

}  // namespace salt::shooter::view::effects
