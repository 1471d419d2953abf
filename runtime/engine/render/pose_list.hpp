#pragma once

#include <span>
#include <vector>

#include "runtime/engine/render/draw_list.hpp"

namespace salt::inline engine::render {

/// One frame's matrices and morph weights, which mesh_vertex.glsl reads.
class PoseList {
  public:
    PoseList();

    /// Leaves only the identity, as matrix 0: for what is fixed, but drawn by a program that poses.
    void clear();
    /// The number that the next matrix gets.
    float next() const;
    /// Returns its number.
    float add(const mat4& matrix);
    /// Adds those that are not 0, and tells `record` where they are.
    void addWeights(std::span<const float> weights, DrawRecord& record);
    void bind();

    /// Around a part with these weights, whose one matrix or first joint's is `firstMatrix`.
    Bounds boundsOf(const assets::Mesh::Part& part, std::span<const float> weights,
                    float firstMatrix) const;

  private:
    std::vector<vec4> rows_;
    device::List list_;
};

}  // namespace salt::inline engine::render
