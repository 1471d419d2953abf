#pragma once

#include <deque>
#include <span>
#include <vector>

#include "common/cache/level/level.hpp"
#include "runtime/engine/render/camera.hpp"
#include "runtime/engine/render/draw_list.hpp"

namespace salt::inline cache {
struct Material;
}

namespace salt::inline engine::render {

/// What a list of draws is for.
enum class Purpose {
    Eye,
    Mirror,         ///< leaves out the ground and the first-person model
    StaticShadow,   ///< depth only, as are the next two
    MovingShadows,  ///< movers and instances
    RainCover,      ///< all that never moves and keeps rain off
};

/// The level's geometry, and then its decals if it has any. Needs no GL.
std::vector<Model> readLevelModels(const Cache& cache);

/// The level and the models that can be shown in it, on the GPU, and where each is this frame.
class Scene {
  public:
    Scene(const Cache& cache, const Level& level, const std::vector<Model>& levelModels,
          int textureSide);

    ModelId add(const Model& model);
    assets::MaterialMaps& maps() { return maps_; }

    /// Works out this frame's matrices, and binds them for the vertex shaders.
    void pose(const Frame& frame, const mat4& worldFromEye);

    /// Lists what `camera` sees, each part at the coarsest detail that is off by no
    /// more than `pixelError`. The list holds until the next is made.
    const DrawList& collect(const Camera& camera, Purpose purpose, float pixelError);

    /// One triangle for each way in which a part can be drawn.
    const DrawList& collectSamples();

    /// Around each thing that casts a moving shadow.
    std::span<const Bounds> movingCasters() const { return movingCasters_; }

  private:
    struct Look {
        DrawRecord record;
        Technique technique = Technique::Solid;
        std::size_t bank = 0;
        bool doubleSided = false;
    };

    struct Uploaded {
        assets::Mesh mesh;
        std::vector<Look> looks;  ///< one for each material
        std::vector<mat4> restPose;
        std::vector<mat4> inverseRestPose;
    };

    /// A part, somewhere in the world.
    struct Shown {
        const assets::Mesh* mesh = nullptr;
        const assets::Mesh::Part* part = nullptr;
        Look look;
        Bounds bounds;
        float scale = 1;
    };

    struct MovingPart {
        std::size_t mover = 0;
        const assets::Mesh::Part* part = nullptr;
    };

    Look lookOf(const Material& material) const;
    void sortLevel(const Model& model);
    Shown& showMoving(const Uploaded& model, const assets::Mesh::Part& part, const mat4& matrix);
    void show(const Instance& instance, const mat4& transform, bool inHand);
    float addMatrix(const mat4& matrix);

    const Level& level_;
    assets::MaterialMaps maps_;
    DrawList list_;
    std::deque<Uploaded> models_;  ///< the level first
    std::vector<MovingPart> movingParts_;

    std::vector<Shown> fixed_;
    std::vector<Shown> moving_;
    std::vector<Bounds> movingCasters_;
    std::vector<vec4> poseRows_;
    device::List poses_;
};

}  // namespace salt::inline engine::render
