#pragma once

#include "baker/base/params.hpp"
#include "common/cache/model/model.hpp"

namespace salt::kinds::mesh {

/// [mesh.NAME.node.NAME] of an imported model.
Param movingNodesParam();

/// Gives each node that the resolved tables name its motion. What it and its children show goes to
/// a new node at its pivot, along the model's own axes, whatever the file's were.
void setMoving(Model& model, const Value& tables);

}  // namespace salt::kinds::mesh
