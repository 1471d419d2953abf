#pragma once

#include <vector>

#include "baker/props/prop.hpp"

namespace salt {

/// The props of this folder and the `others`, sorted by name. A generator that includes this header
/// is rebuilt whenever any prop's source changes, so generators take meshes as inputs instead.
std::vector<Prop> propCatalogue(const std::vector<std::vector<Prop>>& others = {});

}  // namespace salt
