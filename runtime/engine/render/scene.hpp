#pragma once

#include <deque>
#include <memory>
#include <set>
#include <span>
#include <vector>

#include "common/cache/model/pose.hpp"
#include "runtime/engine/render/camera.hpp"
#include "runtime/engine/render/level_models.hpp"
#include "runtime/engine/render/look.hpp"
#include "runtime/engine/render/pose_list.hpp"
#include "runtime/engine/render/sieves.hpp"

namespace salt::inline engine::render {

class Occlusion;

/// What a list of draws is for.
enum class Purpose {
    Eye,
    Mirror,         ///< leaves out the ground and the first-person model
    StaticShadow,   ///< depth only, as are the rest
    CutoutShadows,  ///< of what stands still and is in no bake: cut-outs, and what is scattered
    MovingShadows,  ///< movers, performers and instances
    RainCover,      ///< all that never moves and keeps rain off
};

/// The level and the models that can be shown in it, on the GPU, and where each is this frame.
class Scene {
  public:
    Scene(assets::TextureReader& textures, const Level& level, const LevelModels& levelModels,
          int textureSide);

    ModelId add(const Model& model);
    assets::MaterialMaps& maps() { return maps_; }
    /// All that the level and the models so far are drawn with.
    const std::set<Technique>& techniques() const { return techniques_; }

    /// Whether Purpose::CutoutShadows may list anything.
    bool hasUnbakedCasters() const {
        return strewn_ || techniques_.contains(Technique::CutoutCaster) ||
               techniques_.contains(Technique::FoliageCaster);
    }

    /// Works out this frame's matrices, and binds them for the vertex shaders.
    void pose(const Frame& frame, const mat4& worldFromEye);

    /// Whether the lists of the eye and of moving shadows may go through the Sieve, as they do on a
    /// software driver. They must then be drawn with one sample a pixel, at the camera's size.
    void setSifting(bool allowed) { sifts_ = allowed && isSoftware_; }

    /// Lists what `camera` sees, each part at the coarsest detail that is off by no
    /// more than `pixelError`. The list holds until the next is made.
    const DrawList& collect(const Camera& camera, Purpose purpose, float pixelError);

    /// One triangle for each way in which a part can be drawn.
    const DrawList& collectSamples();

    /// A thing that casts a moving shadow.
    struct Caster {
        Bounds bounds;
        std::size_t firstPart = 0;
        std::size_t endPart = 0;
    };

    std::span<const Caster> movingCasters() const { return movingCasters_; }
    /// For this frame, forgets the casters whose shadows the eye cannot see, though a mirror might.
    /// Returns whether one is left that was forgotten the time before.
    bool dropUnseenShadows(const Camera& eye, vec3 toSun);

  private:
    struct Uploaded {
        assets::Mesh mesh;
        std::vector<Look> looks;  ///< one for each material
        std::vector<mat4> restPose;
        std::vector<mat4> inverseRestPose;
        /// If it has skins, morph targets or clips: the model without its triangles.
        std::optional<Model> rig;
        ModelPose pose;  ///< kept, so that no frame allocates
    };

    /// A part, somewhere in the world.
    struct Shown {
        const assets::Mesh* mesh = nullptr;
        const assets::Mesh::Part* part = nullptr;
        Look look;
        Bounds bounds;
        float scale = 1;
        bool mirrored = false;
        bool castsShadow = true;
    };

    /// Fixed parts that lie near each other, and so are culled together first.
    struct Cell {
        Bounds bounds;
        std::vector<const Shown*> parts;
    };

    /// A part on its way into a list.
    struct Seen {
        const Shown* shown = nullptr;
        assets::Mesh::Detail detail;
        float distance = 0;
        std::uint32_t turn = 0;
        bool sifted = false;
    };

    struct MovingPart {
        std::size_t mover = 0;
        const assets::Mesh::Part* part = nullptr;
        Look look;
    };

    struct Playing {
        const Performer* performer = nullptr;
        ModelId model{};
        const AnimationClip* clip = nullptr;
        float duration = 0;
    };

    struct Strewn;

    void addScatter(const Scatter& scatter, const Model& meshes);
    /// Fills `scattered_`, and binds their matrices.
    void gatherScatter(const Camera& camera, Purpose purpose, const Occlusion* occlusion);
    /// Has the foliage in `seen_` fade from one level of detail into the next.
    void dissolveFoliage(const Camera& camera, float pixelError);

    Uploaded& upload(const Model& model);
    void need(const Look& look, bool moves);
    void addPerformers(const std::map<std::string, Model>& models);
    void sortLevel(const Model& model);
    void formCells(float size);
    Shown& showMoving(const Uploaded& model, const assets::Mesh::Part& part, Look look,
                      const mat4& matrix);
    void deform(Shown& shown, std::span<const float> weights, int skin);
    /// Without `weights`, morph targets are as the model was saved.
    void show(const Instance& instance, const mat4& transform, bool inHand,
              std::span<const std::vector<float>> weights = {});
    void play(const Playing& playing, double time);
    void list(const Shown& shown, const assets::Mesh::Detail& detail, float order, bool sifted);
    /// Fills `seen_`.
    void look(const Camera& camera, Purpose purpose, float pixelError);
    /// A skinned part's positions are put in `room`.
    Sieve::Batch batchOf(const Seen& seen, const Camera& camera, std::vector<vec3>& room) const;
    /// These leave in `seen_` only the triangles that show.
    void siftView(const Camera& camera);
    void siftCasters(const Camera& sun);

    const Level& level_;
    bool isSoftware_;
    bool sifts_ = false;
    assets::MaterialMaps maps_;
    DrawList list_;
    std::deque<Uploaded> models_;  ///< the level first
    std::vector<MovingPart> movingParts_;
    std::vector<Playing> playing_;
    std::set<Technique> techniques_;

    std::vector<Shown> fixed_;
    std::vector<Cell> cells_;
    std::vector<Shown> moving_;
    std::shared_ptr<Strewn> strewn_;
    std::vector<Shown> scattered_;
    std::vector<Shown> scatterSamples_;
    std::vector<Shown> dissolving_;  ///< never past its capacity, as `seen_` points into it
    std::vector<Caster> movingCasters_;
    std::vector<bool> wasCast_;
    PoseList poses_;
    std::vector<float> firstJoints_;  ///< for each skin of the model that is being shown
    std::vector<Seen> seen_;
    Sieves sieves_;
    std::vector<vec3> posed_;  ///< of the skinned caster that is being sifted
};

}  // namespace salt::inline engine::render
