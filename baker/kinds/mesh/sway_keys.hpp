#pragma once

#include "baker/base/params.hpp"
#include "baker/kit/geometry/part_list.hpp"

// How a recipe or a script has a part move in the wind.
namespace salt::kinds::mesh {

/// A part's `sway` table.
Param swayTable();

/// `parts`, swaying as the table says. Its points are moved by `frame` first.
geometry::PartList swayingBy(const geometry::PartList& parts, const Value& sway, const mat4& frame);

/// Cut across, often enough to bend. `placing` takes it to where the table's points are.
geometry::Mesh pliant(geometry::Mesh shape, const Value& sway, const mat4& placing);

}  // namespace salt::kinds::mesh
