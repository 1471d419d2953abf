#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "baker/kit/geometry/collider_fit.hpp"
#include "baker/kit/geometry/mesh.hpp"
#include "baker/kit/geometry/weathering.hpp"
#include "common/cache/model/fittings.hpp"
#include "common/cache/model/model.hpp"

// A model is written as a list of parts, which toModel() merges by node and material:
//
//     parts.add(chamferBox({1.2F, 0.022F, 0.1F})).at({0, 0.13F, z}).rolled(warp).material("wood");
//     const PartList door = parts.at(hinge, swing).with(kPaintedSteel);
//     door.add(box(leaf)).at({leaf.x / 2, 0, 0}).solid(SurfaceType::Metal);
namespace salt::inline kit::geometry {

/// A colour that multiplies a material's tint: 0xRRGGBB in sRGB, or a linear vector.
struct Paint {
    constexpr Paint(std::uint32_t hex = 0xFFFFFF) : srgb(hex) {}
    Paint(vec3 linear);

    std::uint32_t srgb;
};

/// What a part is made of; name the ones that you use as constants.
struct Finish {
    std::string_view material;
    Paint paint;
    float shade = 1;         ///< as Part::shade
    float wear = 0;          ///< as Part::worn
    bool paintable = false;  ///< as Part::paintable
    bool grained = false;    ///< UVs by grainProjected
    bool clean = false;      ///< takes no weathering
    bool castsShadow = true;
};

/// How parts move in the wind.
struct Swaying {
    /// The metres that a point goes in a fresh breeze; 0 where it is held.
    std::function<float(vec3)> reach;
    Sway sway;
};

/// A mesh in a PartList. It is scaled, then turned about its own origin in the order of the
/// calls, then moved, wherever `at` comes among them.
class Part {
  public:
    Part& at(vec3 position);
    Part& yawed(float angle);    ///< about Y
    Part& pitched(float angle);  ///< about X
    Part& rolled(float angle);   ///< about Z
    /// Turns the mesh's +Y, the axis of a lathe, to point along `direction`.
    Part& along(vec3 direction);
    Part& scaled(vec3 factors);

    Part& finish(const Finish& finish);
    Part& material(std::string_view name);
    Part& paint(Paint colour);
    /// A placement's colour replaces this part's paint.
    Part& paintable();
    /// Multiplies the vertex colour: near 0 for a cheap hole, up to 4 for bright metal.
    Part& shade(float factor);
    Part& shade(vec3 factors);
    /// As wornEdges.
    Part& worn(float amount);
    Part& noShadow();
    /// UVs are otherwise shifted, so that like parts show different pieces of their texture.
    Part& keepUv();
    /// Gives it colliders.
    Part& solid(SurfaceType surface, Fit fit = Fit::Auto);

    /// Levels of detail whose error is `error` metres or more draw `standIn` as it is, instead of
    /// simplifying the part. Call it for the finest first.
    Part& coarse(float error, Mesh standIn);
    /// The same, with nothing standing in.
    Part& goneAt(float error);

  private:
    friend class PartList;
    struct StandIn {
        float error = 0;
        Mesh mesh;
    };

    mat4 placement() const;
    Mesh dressed(const Mesh& mesh, const Weathering& weathering, std::uint32_t seed) const;
    Primitive toPrimitive(const Weathering& weathering, std::uint32_t seed, vec2 uvShift,
                          int bone) const;

    Mesh mesh_;
    std::vector<StandIn> standIns_;
    int node_ = 0;
    mat4 frame_{1};
    mat4 turn_{1};
    vec3 position_{0};
    vec3 scale_{1};
    std::string material_;
    Finish finish_;
    vec3 shade_{1};
    bool keepUv_ = false;
    std::shared_ptr<const Swaying> swaying_;  ///< in the model's space
    FitOptions fit_{Fit::None};
};

using MaterialLookup = std::function<Material(const std::string& name)>;

/// A handle on a list of parts, with a frame of reference and a default finish. Copies, and the
/// lists that at(), with(), node() and the like return, all add to the same list.
class PartList {
  public:
    /// The seed varies weathering and UV shifts.
    explicit PartList(std::uint32_t seed = 0);

    Part& add(Mesh mesh) const;

    [[nodiscard]] PartList within(const mat4& frame) const;
    [[nodiscard]] PartList at(vec3 origin, float yaw = 0, float pitch = 0, float roll = 0) const;
    /// This frame, and its mirror image across the plane in which `axis` (0 to 2) is zero.
    [[nodiscard]] std::vector<PartList> bothSides(int axis = 0) const;
    [[nodiscard]] PartList with(const Finish& finish) const;
    /// What is added to this sways, by its place in this frame. Its shade then stops at 1.
    [[nodiscard]] PartList swaying(const Swaying& swaying) const;

    /// A child node at this frame, for what moves as a whole; with no parts, a named point.
    PartList node(std::string name, Value extras = Value::table()) const;
    /// The same, but its parts join the model's one skinned node, each bound to this bone.
    PartList bone(std::string name, Value extras = Value::table()) const;

    /// Each of these is given in this frame, and stored in the model's space.
    void collider(vec3 centre, vec3 size, SurfaceType surface) const;
    /// Those that fit a shape which is not drawn.
    void collider(const Mesh& shape, SurfaceType surface) const;
    void collider(const Collider& collider) const;
    void indoors(const Bounds& room) const;
    /// The column of rain under a hole in the roof.
    void roofHole(const Bounds& column) const;
    void lamp(Lamp lamp) const;
    void label(LabelSlot slot) const;

    /// For the whole list.
    void weather(const Weathering& weathering) const;

    /// Those that toModel would look up, in no order.
    std::set<std::string> materials() const;
    /// Node 0 is "root" and holds what does not move. If there are bones, the last node is "skin",
    /// with its vertices in the model's space. Every primitive has levels of detail.
    Model toModel(const MaterialLookup& lookUp) const;

  private:
    struct Contents;

    std::shared_ptr<Contents> contents_;
    mat4 frame_{1};
    int node_ = 0;
    std::string material_;
    Finish finish_;
    std::shared_ptr<const Swaying> swaying_;
};

}  // namespace salt::inline kit::geometry
