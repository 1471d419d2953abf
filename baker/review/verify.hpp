#pragma once

#include <string>
#include <vector>

#include "common/cache/manifest.hpp"

namespace salt::review {

/// One line each, which begins with the file or the asset.
using Faults = std::vector<std::string>;

struct Verdict {
    Manifest manifest;
    Faults faults;
};

/// Holds a cache's files against its manifest, and finds those that it does not list.
Verdict verifyFolder(const std::string& folder);

/// Adds a fault, with its cause, for each asset that came out otherwise in `fresh`.
void compareWithRebake(const Manifest& manifest, const Manifest& fresh, Faults& faults);

}  // namespace salt::review
