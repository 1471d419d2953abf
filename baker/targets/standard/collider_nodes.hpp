#pragma once

#include "baker/targets/standard/scene.hpp"

namespace salt::targets::standard {

/// An empty node for each, so that no program draws them; docs/engines.md gives their extras.
void addColliders(Scene& scene, const std::vector<Collider>& colliders);

}  // namespace salt::targets::standard
