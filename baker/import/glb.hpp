#pragma once

#include <string>

#include "common/cache/model/model.hpp"

namespace salt::importer {

/// All of a baked file; of another program's, the geometry and the materials' names.
Model readAnyGlb(const Blob& contents, const std::string& file);

}  // namespace salt::importer
