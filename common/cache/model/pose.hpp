#pragma once

#include <vector>

#include "common/cache/model/model.hpp"

// Poses a model as glTF does. It is all exact, so the baker may use it.
namespace salt::inline cache {

/// A model at one moment. Each list has an entry for each node.
struct ModelPose {
    /// As poseOf does, but it allocates nothing once it has held this model.
    void set(const Model& model, const AnimationClip& clip, float seconds);

    std::vector<std::optional<Trs>> moved;  ///< where the clip moves it
    std::vector<mat4> local;                ///< into its parent's space
    std::vector<mat4> nodes;                ///< into the model's space
    std::vector<std::vector<float>> weights;
};

/// The pose that the model was saved in.
ModelPose poseOf(const Model& model);
/// That pose, with all that `clip` moves as it is after `seconds`. It does not loop.
ModelPose poseOf(const Model& model, const AnimationClip& clip, float seconds);

/// For each joint, the way from a skinned vertex to the model's space.
std::vector<mat4> jointMatrices(const Skin& skin, const ModelPose& pose);

/// Whether it has skins, morph targets or clips.
bool isPosable(const Model& model);

/// A rigid model with the same nodes that stands in `pose`: its vertices are morphed and skinned,
/// and it has no skins, morph targets or clips.
Model frozen(const Model& model, const ModelPose& pose);

/// Turns normals as `transform` turns their surface, even if it stretches, mirrors or flattens.
/// It does not keep their length.
mat3 normalMatrix(const mat4& transform);

}  // namespace salt::inline cache
