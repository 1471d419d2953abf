#pragma once

#include <span>
#include <string>

#include "common/cache/model/model.hpp"

namespace salt::review {

/// Such as "3 boxes, 1 slope, 2 meshes of 340 triangles", or "none".
std::string describeColliders(std::span<const Collider> colliders);

/// For a ModelView: in the legend's colours, and green on faces that are level enough to stand on.
Model modelOfColliders(std::span<const Collider> colliders);

}  // namespace salt::review
