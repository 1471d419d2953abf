#include "baker/kinds/mesh/pieces.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "baker/kinds/mesh/mesh_colliders.hpp"
#include "baker/kinds/mesh/shapes.hpp"
#include "baker/kinds/mesh/sway_keys.hpp"
#include "baker/kit/geometry/subtraction.hpp"
#include "common/core/error.hpp"
#include "common/math/exact.hpp"

namespace salt::kinds::mesh {
namespace {

using namespace geometry;

Mesh adjusted(Mesh mesh, const Value& part, bool grained) {
    if (const vec3 scale = part["scale"].vec3(); scale != vec3(1)) {
        mesh = boxProjected(transformed(std::move(mesh), scaling(scale)));
    }
    if (const float turn = radians(part["uv_turn"].number()); turn != 0) {
        mesh = grained ? grainProjected(mesh) : std::move(mesh);
        const vec2 along(exact::cos(turn), exact::sin(turn));
        for (MeshVertex& vertex : mesh.vertices) {
            vertex.uv = along * vertex.uv.x + vec2(-along.y, along.x) * vertex.uv.y;
        }
    }
    return mesh;
}

}  // namespace

Schema pieceSchema() {
    const auto offset = [](param::Name name, param::Name help) {
        return param::vector(name, {0, 0, 0}, -kReach, kReach, help);
    };
    const Schema own = {
        offset("at", "where its origin goes"),
        param::vector("turn", {0, 0, 0}, -360, 360, "yaw, pitch and roll"),
        param::vector("scale", {1, 1, 1}, 0.001, 1000,
                      "along its own axes; its texture keeps its size"),
        param::text("material", "painted_steel", "a [material]"),
        param::colour("paint", "#ffffff", "tints a paintable material"),
        param::flag("paintable", false, "whether a placement's colour replaces the paint"),
        param::number("shade", 1, 0, 4, "near 0 for a hole, above 1 for bright metal"),
        param::number("wear", 0.3, 0, 3, "brightens its bevels"),
        param::number("uv_turn", 0, -360, 360, "degrees by which its texture is turned"),
        param::flag("shadow", true, "whether it casts one"),
        swayTable(),
        param::integer("count", 1, 1, 1000, "copies in a row"),
        offset("step", "from one copy to the next"),
        param::number("step_yaw", 0, -360, 360, "turns each copy further about the prop's Y axis"),
        param::choice("mirror", {"none", "x", "y", "z"}, "adds its mirror image"),
        param::flag("solid", true, "whether it has colliders"),
        param::choice("surface", surfaceTypeNames(), "what its colliders sound like")};
    return joined(own, partColliderSchema());
}

std::vector<mat4> copiesOf(const Value& part) {
    const vec3 turn = part["turn"].vec3() * radians(1);
    const std::string& mirror = part["mirror"].text();
    std::vector<mat4> copies;
    for (int copy = 0; copy < part["count"].integer(); ++copy) {
        const auto before = static_cast<float>(copy);
        copies.push_back(orientation(before * radians(part["step_yaw"].number())) *
                         translation(part["at"].vec3() + before * part["step"].vec3()) *
                         orientation(turn.x, turn.y, turn.z));
        if (mirror != "none") {
            vec3 flip(1);
            flip[mirror.front() - 'x'] = -1;
            copies.push_back(scaling(flip) * copies.back());
        }
    }
    return copies;
}

std::vector<Mesh> placedCopies(const Mesh& shape, const Value& part) {
    const Mesh mesh = adjusted(shape, part, false);
    std::vector<Mesh> placed;
    for (const mat4& copy : copiesOf(part)) {
        placed.push_back(transformed(mesh, copy));
    }
    return placed;
}

void Pieces::count(std::size_t pieces, std::size_t triangles) {
    count_ += pieces;
    triangles_ += triangles;
    if (count_ > kMostPieces || triangles_ > kMostTriangles) {
        fail("it brings the mesh to {} pieces and {} triangles; the limits are {} and {}", count_,
             triangles_, kMostPieces, kMostTriangles);
    }
}

void Pieces::add(const PartList& parts, const Mesh& shape, const Value& part,
                 const std::vector<Mesh>& holes) {
    const std::vector<mat4> copies = copiesOf(part);
    count(copies.size(), copies.size() * shape.triangleCount());
    const std::string& material = part["material"].text();
    const bool isWood = material.starts_with("wood");
    const Mesh whole = adjusted(shape, part, isWood);
    const Finish finish{.material = material,
                        .paint = part["paint"].vec3(),
                        .shade = part["shade"].number(),
                        .wear = part["wear"].number(),
                        .paintable = part["paintable"].flag(),
                        .grained = isWood && part["uv_turn"].number() == 0,
                        .castsShadow = part["shadow"].flag()};
    std::optional<Fitted> fitted;  // copies share it, unless they are cut
    for (const mat4& copy : copies) {
        Mesh mesh = whole;
        for (const Mesh& hole : holes) {
            const std::size_t before = mesh.triangleCount();
            mesh = subtracted(mesh, transformed(hole, glm::inverse(copy)));
            count(0, std::max(mesh.triangleCount(), before) - before);
        }
        if (const Value* sway = part.find("sway")) {
            const std::size_t before = mesh.triangleCount();
            mesh = pliant(std::move(mesh), *sway, copies.front());
            count(0, std::max(mesh.triangleCount(), before) - before);
            swayingBy(parts, *sway, copy * glm::inverse(copies.front()))
                .within(copy)
                .add(mesh)
                .finish(finish);
            continue;
        }
        parts.within(copy).add(mesh).finish(finish);
        if (!fitted || !holes.empty()) {
            fitted = fitColliders(mesh, partFitOf(part));
        }
        for (const Collider& collider : fitted->colliders) {
            parts.within(copy).collider(collider);
        }
    }
}

Schema motionSchema() {
    return {
        param::choice("motion", {"spin", "sway", "lever", "swing", "slide"},
                      "round and round; to and fro; when its marker is used; or as a door")
            .optional(),
        param::vector("axis", {0, 1, 0}, -1, 1, "about which it turns, or along which it slides"),
        param::number("angle", 30, -360, 360,
                      "of a sway, either way, or a lever: 30; of a swing: 90")
            .optional(),
        param::number("distance", 1, -kReach, kReach, "metres that it slides").optional(),
        param::number("period", 2, 0.01, 3600, "seconds; of a door, to open")};
}

Value nodeExtrasOf(const Value& node) {
    if (!node.has("motion")) {
        return Value::table();
    }
    if (node["axis"].vec3() == vec3(0)) {
        node["axis"].fail("'axis' has no direction");
    }
    const std::string& motion = node["motion"].text();
    if ((motion == "slide") != node.has("distance")) {
        node["motion"].fail("a 'distance' goes with motion = \"slide\", which needs one");
    }
    const float usualAngle = motion == "swing" ? 90 : 30;
    Value extras =
        Value::table({{"motion", motion},
                      {"axis", glm::normalize(node["axis"].vec3())},
                      {"angle", radians(node.has("angle") ? node["angle"].number() : usualAngle)},
                      {"period", node["period"]}});
    if (motion == "slide") {
        extras.set("distance", node["distance"]);
    }
    return extras;
}

}  // namespace salt::kinds::mesh
