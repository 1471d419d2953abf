#pragma once

#include <functional>
#include <memory>
#include <string>

#include "common/cache/model/model.hpp"
#include "common/core/buffer.hpp"

// Pictures of a model on a studio floor. They are drawn on the CPU, so many can be made at once
// with no GL context for each, and they do not depend on a driver.
namespace salt::review {

struct ModelLook {
    /// Reads a file of the model's cache. Without it, materials show their average colour.
    std::function<Blob(const std::string& path)> read;
    /// If set, gives each point of the surface its linear colour instead of the materials.
    std::function<vec3(vec3 position)> colourAt;
    /// What the camera frames; the model's own bounds if empty. Give two models the same to
    /// compare them.
    Bounds frame;
    /// Draws the coarsest level of detail within this many metres.
    float lodError = 0;
};

class ModelView {
  public:
    explicit ModelView(const Model& model, ModelLook look = {});
    ~ModelView();

    /// From yaw 0 one sees the front, +Z; from a positive pitch, the top.
    Image<Rgba8> draw(ivec2 size, float yaw, float pitch) const;

  private:
    class Studio;
    std::unique_ptr<const Studio> studio_;
};

}  // namespace salt::review
