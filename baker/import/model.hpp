#pragma once

#include "baker/import/model_files.hpp"
#include "baker/kit/geometry/part_list.hpp"
#include "common/core/value.hpp"

namespace salt::importer {

/// Reads a user's own model with Assimp, which sees only `files`. `params` are the keys of a [mesh]
/// with a `model`. Returns warnings.
std::vector<std::string> addImported(const geometry::PartList& parts, const ModelFiles& files,
                                     const Value& params);

}  // namespace salt::importer
