#pragma once

#include <string>

#include "baker/graph/asset.hpp"
#include "common/model/material.hpp"

namespace salt {

/// The recipe's [material.<name>], which thereby becomes an input of the job.
Material loadMaterial(Job& job, const std::string& name);

/// The one of an input's files whose path ends in `ending`.
const OutputFile& findFile(const std::vector<OutputFile>& files, std::string_view ending);

}  // namespace salt
