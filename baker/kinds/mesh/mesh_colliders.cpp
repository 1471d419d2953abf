#include "baker/kinds/mesh/mesh_colliders.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "baker/kinds/shared/barriers.hpp"
#include "baker/kit/geometry/rooms.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/model/pose.hpp"

namespace salt::kinds::mesh {
namespace {

using namespace geometry;

constexpr double kLongest = 1000;  // metres
constexpr int kMostHandMade = 2'000;
/// Of a small mesh's longest side, since a level may scale it up.
constexpr float kFinestShare = 0.02F;

/// In the order of the enumeration.
std::vector<std::string> fitNames() {
    return {"auto", "box", "slope", "mesh", "none"};
}

Fit fitOf(const Value& keys) {
    const std::vector<std::string> names = fitNames();
    return static_cast<Fit>(std::ranges::find(names, keys["collider"].text()) - names.begin());
}

Param toleranceParam() {
    return param::number("collider_tolerance", 0.04, 0, 10,
                         "metres by which its colliders may stray from what is drawn");
}

/// In the pose that it was saved in, by the door that carries them; "" for all that stands.
std::map<std::string, Mesh> trianglesByOwner(const Model& posable) {
    const Model model = frozen(posable, poseOf(posable));
    const std::vector<mat4> pose = restPose(model);
    std::vector<std::string> owners;
    std::map<std::string, Mesh> wholes;
    for (const Node& node : model.nodes) {
        owners.push_back(isDoor(node.extras) ? node.name
                         : node.parent >= 0  ? owners[node.parent]
                                             : "");
        for (const Primitive& primitive : node.primitives) {
            Mesh mesh{.indices = {primitive.indices.begin(), primitive.indices.end()}};
            for (const Vertex& vertex : primitive.vertices) {
                mesh.addVertex({.position = vertex.position});
            }
            wholes[owners.back()].append(transformed(std::move(mesh), pose[owners.size() - 1]));
        }
    }
    return wholes;
}

std::vector<std::string> fitWhole(Model& model, const Value& params, Fit fit, SurfaceType surface) {
    model.colliders.clear();
    if (fit == Fit::None) {
        return {};
    }
    std::vector<std::string> warnings;
    for (const auto& [owner, whole] : trianglesByOwner(model)) {
        const vec3 size = whole.bounds().size();
        const float tolerance =
            params.has("collider_tolerance")
                ? params["collider_tolerance"].number()
                : std::min(kColliderTolerance, kFinestShare * std::max({size.x, size.y, size.z}));
        const int most = params["collider_triangles"].integer();
        Fitted fitted =
            fitColliders(whole, {fit, surface, tolerance, static_cast<std::size_t>(most)});
        for (Collider& collider : fitted.colliders) {
            model.colliders.emplace_back(std::move(collider)).owner = owner;
        }
        if (fitted.excess > 0) {
            warnings.push_back(
                fmt::format("its collider strays by {:.2g} m, not {:.2g} m, to keep within {} "
                            "triangles; raise 'collider_triangles' or 'collider_tolerance'",
                            fitted.excess, tolerance, most));
        }
    }
    return warnings;
}

}  // namespace

Schema partColliderSchema() {
    return {param::choice("collider", fitNames(),
                          "auto keeps a box or a wedge as that, and else its triangles"),
            toleranceParam()};
}

FitOptions partFitOf(const Value& part) {
    return {part["solid"].flag() ? fitOf(part) : Fit::None, readSurfaceType(part["surface"]),
            part["collider_tolerance"].number()};
}

Schema handMadeSchema() {
    return joined(
        {param::vector("at", {0, 0, 0}, -kLongest, kLongest, "its centre"),
         param::vector("size", {1, 1, 1}, 0.001, kLongest, "along X, Y and Z").required()},
        barrierSchema());
}

Collider handMadeCollider(const Value& keys) {
    const vec3 half = keys["size"].vec3() / 2.0F;
    return barrierIn({keys["at"].vec3() - half, keys["at"].vec3() + half}, keys);
}

Schema roomSchema() {
    return {param::vector("min", {0, 0, 0}, -kLongest, kLongest, "the lowest corner").required(),
            param::vector("max", {1, 1, 1}, -kLongest, kLongest, "the highest corner").required()};
}

Bounds roomOf(const Value& keys) {
    const Bounds box{keys["min"].vec3(), keys["max"].vec3()};
    if (!glm::all(glm::lessThan(box.min, box.max))) {
        keys["max"].fail("'min' must be below 'max' on every axis");
    }
    return box;
}

Schema meshColliderSchema() {
    Param barriers =
        param::mapOf(param::table("barrier", handMadeSchema(), "a further collider, not drawn"));
    Param rooms = param::mapOf(param::table(
        "indoors", roomSchema(), "a volume under its roof, instead of those that are found"));
    barriers.max = rooms.max = kMostHandMade;
    return {param::choice("collider", fitNames(), "for all of it; auto fits each part or piece"),
            toleranceParam().optional(),
            param::integer("collider_triangles", 50'000, 4, 1'000'000,
                           "the most in a collider for all of it"),
            barriers, rooms};
}

std::vector<std::string> finishColliders(Model& model, const Value& params) {
    Fit fit = fitOf(params);
    if (const Value* cells = params.has("model") ? params.find("collider_cells") : nullptr;
        cells != nullptr && fit == Fit::Auto && cells->integer() < 2) {
        fit = cells->integer() == 0 ? Fit::None : Fit::Box;
    }
    std::vector<std::string> warnings;
    if (params.has("model") || params.has("solid")) {
        warnings = fitWhole(model, params, fit, readSurfaceType(params["surface"]));
    } else if (fit != Fit::Auto) {
        warnings =
            fitWhole(model, params, fit,
                     model.colliders.empty() ? SurfaceType::Concrete : model.colliders[0].surface);
    }
    // A built-in prop says for itself where it is indoors.
    if (!params.has("prop") && !model.extras.has("indoors") && params["indoors"].keys().empty()) {
        for (const Bounds& room : findRooms(model.colliders)) {
            addRoom(model.extras, {room});
        }
    }
    for (const std::string& name : params["barrier"].keys()) {
        model.colliders.push_back(handMadeCollider(params["barrier"][name]));
    }
    for (const std::string& name : params["indoors"].keys()) {
        addRoom(model.extras, {roomOf(params["indoors"][name])});
    }
    return warnings;
}

}  // namespace salt::kinds::mesh
