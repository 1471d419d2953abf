#pragma once

#include <vector>

#include "baker/kit/geometry/streams.hpp"

// Fewer triangles for a mesh whose UVs matter. Both sides of a seam lose the same vertices, so no
// crack opens, and no triangle reaches from one part of an image to another.
namespace salt::inline kit::geometry {

/// The levels at kLodErrors that are worth keeping. `shape` gives its positions in metres. Open
/// edges do not move, so it still meets its neighbours, whichever level they show.
std::vector<Lod> levelsOfDetail(const StreamMesh& mesh, std::vector<vec3> shape);

/// Pieces of one surface, with the same morph targets, brought down to `most` triangles in all.
/// Where there are too many seams for that, it stays closed and the UVs beside them give way.
/// Tangents are lost.
std::vector<StreamMesh> reduced(std::vector<StreamMesh> pieces, std::size_t most);

}  // namespace salt::inline kit::geometry
