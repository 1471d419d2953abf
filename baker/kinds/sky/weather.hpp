#pragma once

#include "baker/base/params.hpp"
#include "common/cache/level/sky.hpp"
#include "common/core/quality.hpp"

// The keys of [level.sky], and what follows from them. `params` is a table that skyParams gave.
namespace salt::kinds::sky {

Schema skySchema(Quality quality);

/// Resolves the table, and fills in what follows from the cloud, the rain and the sun's height.
/// What is measured in an `image` stays absent.
Value skyParams(const Value& table, Quality quality);

bool isFair(const Value& params);

/// All but the ambient light, which is measured in the painted sky.
Sky skyFrom(const Value& params, std::uint32_t seed);

/// For shaders/bake/sky_fair.glsl or sky_storm.glsl, whichever paints it.
Value paintersUniforms(const Value& params, const Sky& sky);

}  // namespace salt::kinds::sky
