#pragma once

#include <string>

#include "common/cache/model/model.hpp"
#include "common/core/buffer.hpp"

// The cache's meshes are valid glTF 2.0, laid out so that a mapped file is used as it is: each
// primitive has one buffer view of interleaved `Vertex`, and one of indices, in which its levels of
// detail follow the full mesh. A general glTF library would copy and convert them. Indices have 16
// bits where that is enough, and only those are copied, to be widened. Tangents, influences and
// morph targets have views of their own; the keys of all clips share one.
//
// What glTF cannot say is in `extras`:
//     the file     format, colliders, model (Model::extras)
//     a material   material (toValue), textures (its KTX2 files, relative to the cache)
//     a primitive  casts_shadow, paintable, lods (count and error), bones (a buffer view)
namespace salt::inline cache {

/// Leaves out primitives that have no triangles, and with the last of a node's, its skin and
/// weights.
Bytes writeGlb(const Model& model);

/// Reads what writeGlb wrote, and the model's vertices point into `bytes`. Checks every offset
/// and index, and fails naming `file`.
Model readGlb(const Blob& bytes, const std::string& file);

}  // namespace salt::inline cache
