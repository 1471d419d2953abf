#pragma once

#include <span>
#include <vector>

#include "common/cache/model/collider.hpp"
#include "common/core/buffer.hpp"
#include "common/core/value.hpp"

// Colliders are stored as a list in JSON, and the triangles that the list refers to as bytes: in a
// buffer view of a mesh's .glb, or in a level's colliders.bin.
namespace salt::inline cache {

/// Only a level that has colliders of triangles has this file.
constexpr const char* kLevelTrianglesPath = "level/colliders.bin";

/// An owner is written where it changes, and holds for those that follow.
Value listColliders(std::span<const Collider> colliders);
/// Each mesh once, however many copies it has; empty if there is none.
Bytes packTriangles(std::span<const Collider> colliders);

/// Without their triangles: a collider that needs some has a shape whose mesh is null.
std::vector<Collider> readColliders(const Value& list);
/// Gives those their meshes. Fails, naming `path`, if the bytes are damaged or do not match.
void unpackTriangles(ByteView bytes, std::string_view path, std::span<Collider> colliders);

}  // namespace salt::inline cache
