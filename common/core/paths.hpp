#pragma once

#include <string>

// Paths are compared by where they lead, however they are spelled or linked.
namespace salt::inline core {

/// Whether `path` is `folder` or below it. Neither need exist.
bool liesIn(const std::string& path, const std::string& folder);

/// Fails if writing `output` would replace `input`.
void refuseToReplace(const std::string& input, const std::string& output);

}  // namespace salt::inline core
