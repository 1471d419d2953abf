#pragma once

#include <string>
#include <vector>

#include "baker/base/params.hpp"
#include "baker/kit/geometry/collider_fit.hpp"
#include "common/cache/model/model.hpp"

// The keys that choose a part's or a mesh's colliders.
namespace salt::kinds::mesh {

/// For a part: `collider` and `collider_tolerance`.
Schema partColliderSchema();
/// From those, and its `surface` and `solid`.
geometry::FitOptions partFitOf(const Value& part);

/// A box or a slope by its centre and size.
Schema handMadeSchema();
Collider handMadeCollider(const Value& keys);

/// A box by its corners, for `indoors`.
Schema roomSchema();
Bounds roomOf(const Value& keys);

/// What every mesh takes.
Schema meshColliderSchema();

/// Does what those keys say to a finished model, and returns warnings. A model or a solid has no
/// colliders before this.
std::vector<std::string> finishColliders(Model& model, const Value& params);

}  // namespace salt::kinds::mesh
