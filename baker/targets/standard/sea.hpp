#pragma once

#include "common/cache/level/level.hpp"
#include "common/cache/model/model.hpp"

namespace salt::targets::standard {

constexpr const char* kRipplesPath = "level/sea/normal.ktx2";

/// That file.
Bytes ripplesMaster();

/// Flat water at the height `level`, for `reach` metres each way, with those ripples.
Model seaModel(float level, vec3 middle, float reach);

/// A glossy sheet in the colour of each, through which its bed shows a little.
Model poolsModel(const std::vector<Pool>& pools);

}  // namespace salt::targets::standard
