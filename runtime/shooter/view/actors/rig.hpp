#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/cache/model/model.hpp"

namespace salt::shooter::view::actors {

/// A model's nodes, to be found by name and posed.
class Rig {
  public:
    /// `file` is for messages.
    Rig(const Model& model, std::string file);

    /// Fails if the model has none of that name.
    int node(std::string_view name) const;
    /// From the node's extras.
    float number(int node, std::string_view key) const { return nodes_[node].extras[key].number(); }
    /// From the node to the model.
    const mat4& rest(int node) const { return rest_[node]; }
    vec3 restPosition(int node) const { return rest_[node][3]; }

  private:
    friend class Pose;

    std::string file_;
    std::vector<Node> nodes_;
    std::vector<mat4> rest_;
};

/// Each node of a Rig, to the model's space. A node that is set takes all below it along, at rest,
/// so set parents first.
class Pose {
  public:
    /// `rig` must outlive it.
    explicit Pose(const Rig& rig) : rig_(&rig), matrices_(rig.rest_) {}

    void reset() { matrices_ = rig_->rest_; }
    void set(int node, const mat4& matrix);
    /// In the node's own frame.
    void move(int node, const mat4& motion) { set(node, matrices_[node] * motion); }
    void hide(int node) { set(node, mat4(0)); }

    const mat4& operator[](int node) const { return matrices_[node]; }
    std::span<const mat4> matrices() const { return matrices_; }

  private:
    const Rig* rig_;
    std::vector<mat4> matrices_;
};

/// Of a matrix that only turns and moves.
mat4 rigidInverse(const mat4& matrix);

}  // namespace salt::shooter::view::actors
