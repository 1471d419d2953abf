#pragma once

#include <functional>
#include <map>

#include "common/cache/model/model.hpp"

namespace salt::inline cache {

/// What turns a model into a file for other programs, which readGlb does not read.
struct GlbAdditions {
    /// For a primitive that has none of its own.
    std::function<std::vector<vec4>(const Primitive&)> tangents;
    std::vector<Bytes> pngs;  ///< embedded, as the file's images
    std::map<std::size_t, std::size_t> cameraOfNode;
    /// Top-level members, such as "materials" and "cameras", instead of the writer's own.
    Value members = Value::table();
};

Bytes writeGlb(const Model& model, const GlbAdditions& additions);

}  // namespace salt::inline cache
