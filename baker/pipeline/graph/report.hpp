#pragma once

#include <optional>

#include "baker/pipeline/graph/bake.hpp"

namespace salt::pipeline {

/// Why an asset was built, judged against the cache that was in the folder before.
std::vector<std::string> reasonsFor(const BakedAsset& asset, const std::optional<Manifest>& old);

/// What `saltbake build --json` prints.
Value reportOf(const Bake& baked, const std::optional<Manifest>& old, const std::string& folder,
               double seconds);

}  // namespace salt::pipeline
