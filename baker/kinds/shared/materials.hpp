#pragma once

#include <string>

#include "baker/pipeline/graph/asset.hpp"
#include "common/cache/model/material.hpp"

namespace salt::kinds {

/// The recipe's [material.<name>], which thereby becomes an input of the job.
Material loadMaterial(pipeline::Job& job, const std::string& name);

/// The one of an input's files whose path ends in `ending`.
const pipeline::OutputFile& findFile(const std::vector<pipeline::OutputFile>& files,
                                     std::string_view ending);

}  // namespace salt::kinds
