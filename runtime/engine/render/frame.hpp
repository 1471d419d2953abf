#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "common/math/transform.hpp"

// Everything that the renderer needs to know about one moment, as plain data. Keep one Frame and
// clear its lists, so that nothing is allocated while playing.
namespace salt::inline engine::render {

struct View {
    vec3 position{0};
    float yaw = 0;
    float pitch = 0;
    float roll = 0;
    float fieldOfView = radians(74);  ///< vertical
};

/// From Renderer::addModel.
enum class ModelId : std::size_t {};

struct Instance {
    ModelId model{};
    /// Model to world; in Frame::firstPerson, model to eye (+X right, +Y up, -Z ahead).
    mat4 transform{1};
    /// For each of the model's nodes, node to model space, parents already applied; empty for
    /// the rest pose. A zero matrix hides what the node moves. Must outlive Renderer::draw.
    std::span<const mat4> pose;
    vec3 glow{1};      ///< multiplies the materials' emission
    float flash = 0;   ///< 0 to 1: whitens the surface, to show a hit
    float scorch = 0;  ///< 0 to 1: blackens it, to show damage
};

struct PointLight {
    vec3 position{0};
    float range = 8;  ///< metres
    vec3 colour{1};   ///< linear; lights a surface 1 m away as a sun of this colour would
    /// For a spot: its unit axis and the cosine of its half angle. -1 shines all round.
    vec3 direction{0, -1, 0};
    float cosineCone = -1;
};

struct Frame {
    View view;
    double time = 0;  ///< seconds; drives clouds, rain and waves
    std::vector<Instance> instances;
    /// For each of Level::movers that is a lever or a door, how far it is thrown, 0 to 1; the
    /// others follow `time`. It may be shorter than Level::movers.
    std::vector<float> levers;
    /// The rifle and hands: drawn through their own lens, and never inside a wall.
    std::vector<Instance> firstPerson;
    float firstPersonFieldOfView = radians(54);
    /// The six that matter most to the view are drawn.
    std::vector<PointLight> lights;
    bool lightningFlashes = true;  ///< their times come from the sky
    float hurt = 0;                ///< 0 to 1
    float fade = 0;                ///< 1 is black; the overlay is not faded
    bool motionBlur = true;
    /// The view jumped, so nothing is blurred and the exposure settles at once.
    bool cut = false;
};

}  // namespace salt::inline engine::render
