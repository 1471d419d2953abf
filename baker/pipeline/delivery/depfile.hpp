#pragma once

#include <string>
#include <vector>

namespace salt::pipeline {

/// Writes a rule by which `target` depends on `prerequisites`, that Make, Ninja and CMake all read
/// alike. They agree on no way to spell most punctuation, so a path with any is named through a
/// symbolic link in the folder `path`.links.
void writeDepfile(const std::string& path, const std::string& target,
                  const std::vector<std::string>& prerequisites);

}  // namespace salt::pipeline
