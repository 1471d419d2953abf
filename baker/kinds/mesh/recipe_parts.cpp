#include "baker/kinds/mesh/recipe_parts.hpp"

#include <algorithm>

#include "baker/kinds/mesh/mesh_plan.hpp"
#include "baker/kit/geometry/box_fit.hpp"
#include "baker/kit/geometry/deform.hpp"
#include "baker/kit/geometry/soft_shapes.hpp"
#include "baker/kit/geometry/solids.hpp"
#include "baker/kit/geometry/sweeps.hpp"
#include "common/core/error.hpp"

namespace salt::kinds::mesh {
namespace {

using namespace geometry;
using namespace pipeline;

constexpr double kReach = 200;  // metres
constexpr double kThinnest = 0.001;
constexpr int kMostPoints = 256;
constexpr std::size_t kMostCopies = 5'000;
constexpr std::size_t kMostTriangles = 500'000;
constexpr int kColliderCells = 8;
constexpr double kGrime = 0.4;

struct Shape {
    std::string name;
    std::string help;
    Schema schema;
    Mesh (*build)(const Value& part, std::uint32_t seed);
};

Param length(param::Name name, double fallback, param::Name help) {
    return param::number(name, fallback, kThinnest, kReach, help);
}

Param points(param::Name name, int dimensions, param::Name help) {
    const Param point = dimensions == 2 ? param::vector(name, {0, 0}, -kReach, kReach, help)
                                        : param::vector(name, {0, 0, 0}, -kReach, kReach, help);
    return param::listOf(point, kMostPoints).required();
}

const std::vector<Value>& atLeast(std::size_t count, const Value& list) {
    if (list.items().size() < count) {
        fail("it needs a list of at least {}, but has {}", count, list.items().size());
    }
    return list.items();
}

std::vector<vec2> flatPoints(const Value& list, std::size_t fewest) {
    std::vector<vec2> result;
    for (const Value& point : atLeast(fewest, list)) {
        result.push_back(point.vec2());
    }
    return result;
}

/// Fine enough to take dents, if it has any.
ivec3 cellsOf(const Value& part) {
    const ivec3 cells(part["size"].vec3() * 3.0F / part["dent_radius"].number());
    return part["dents"].integer() > 0 ? glm::clamp(cells, 1, 32) : ivec3(1);
}

Mesh boxOf(const Value& part, std::uint32_t /*seed*/) {
    const float bevel = part["bevel"].number();
    if (part["dents"].integer() > 0) {
        return roundedBox(part["size"].vec3(), std::max(bevel, 0.002F), 1, cellsOf(part));
    }
    return bevel > 0 ? chamferBox(part["size"].vec3(), bevel) : box(part["size"].vec3());
}

Mesh latheOf(const Value& part, std::uint32_t /*seed*/) {
    const std::vector<vec2> profile = flatPoints(part["profile"], 2);
    if (std::ranges::any_of(profile, [](vec2 point) { return point.x < 0; })) {
        fail("a profile's radius is negative");
    }
    Mesh mesh = turned(profile, part["segments"].integer());
    const bool closed = profile.front().x == 0 && profile.back().x == 0;
    return closed && mesh.volume() < 0 ? flipped(std::move(mesh)) : mesh;
}

Mesh extrusionOf(const Value& part, std::uint32_t /*seed*/) {
    Extrusion options{.creaseAngle = radians(part["crease_angle"].number()),
                      .bevel = part["bevel"].number()};
    for (const Value& hole : part["holes"].items()) {
        options.holes.push_back(flatPoints(hole, 3));
    }
    return extrude(flatPoints(part["outline"], 3), part["depth"].number(), options);
}

Mesh loftOf(const Value& part, std::uint32_t /*seed*/) {
    std::vector<Station> stations;
    for (const Value& station : atLeast(2, part["stations"])) {
        stations.push_back(
            {station["at"].vec3(), station["scale"].vec2(), radians(station["roll"].number())});
    }
    return loft(flatPoints(part["outline"], 3), stations);
}

Mesh tubeOf(const Value& part, std::uint32_t /*seed*/) {
    constexpr float kMostSteps = 1'000;
    std::vector<vec3> path;
    float span = 0;
    for (const Value& point : atLeast(2, part["path"])) {
        if (!path.empty() && point.vec3() == path.back()) {
            fail("its path repeats a point");
        }
        span += path.empty() ? 0 : glm::distance(path.back(), point.vec3());
        path.push_back(point.vec3());
    }
    const float radius = part["radius"].number();
    const int sides = part["segments"].integer();
    return part["smooth"].flag()
               ? tube(path, radius, sides, std::max({2 * radius, 0.05F, span / kMostSteps}))
               : bentPipe(path, radius, 3 * radius, sides);
}

Mesh corrugationOf(const Value& part, std::uint32_t /*seed*/) {
    constexpr float kMostRibs = 1'000;
    const Corrugation ribs{.size = part["size"].vec2(),
                           .period = part["period"].number(),
                           .depth = part["depth"].number(),
                           .rows = part["dents"].integer() > 0 ? 10 : 1};
    if (ribs.size.x / ribs.period > kMostRibs) {
        fail("it has more than {} ribs, which is the limit", kMostRibs);
    }
    return twoSided(creasedNormals(corrugated(ribs), radians(15)));
}

std::vector<Shape> shapes() {
    const Param size = param::vector("size", {1, 1, 1}, kThinnest, kReach, "along X, Y and Z");
    const Param radius = length("radius", 0.5, "in metres");
    const Param height = length("height", 1, "along Y");
    const Param bevel = param::number("bevel", 0.006, 0, 1, "the width of its edges");
    const Param segments = param::integer("segments", 16, 3, 96, "around");
    const Param outline = points("outline", 2, "[x, y] corners");
    const Param station =
        param::table("stations",
                     {param::vector("at", {0, 0, 0}, -kReach, kReach, "its centre"),
                      param::vector("scale", {1, 1}, kThinnest, kReach, "of the outline"),
                      param::number("roll", 0, -360, 360, "about Z")},
                     "where the outline stands");
    return {
        {"box", "a chamfered box", {size, bevel}, boxOf},
        {"rounded_box",
         "a box with round edges",
         {size, length("radius", 0.05, "of its edges")},
         [](const Value& part, std::uint32_t) {
             return roundedBox(part["size"].vec3(), part["radius"].number(), 2, cellsOf(part));
         }},
        {"cylinder",
         "about Y",
         {radius, height, bevel, segments},
         [](const Value& part, std::uint32_t) {
             return cylinder(part["radius"].number(), part["height"].number(),
                             part["segments"].integer(), part["bevel"].number());
         }},
        {"cone",
         "about Y",
         {radius, param::number("top_radius", 0, 0, kReach, "0 for a point"), height, segments},
         [](const Value& part, std::uint32_t) {
             return cone(part["radius"].number(), part["top_radius"].number(),
                         part["height"].number(), part["segments"].integer());
         }},
        {"sphere",
         "a ball",
         {radius, segments},
         [](const Value& part, std::uint32_t) {
             return sphere(part["radius"].number(), part["segments"].integer());
         }},
        {"torus",
         "a ring about Y",
         {radius, length("tube_radius", 0.05, "of its section"), segments},
         [](const Value& part, std::uint32_t) {
             return torus(part["radius"].number(), part["tube_radius"].number(),
                          part["segments"].integer(), 8);
         }},
        {"lathe",
         "a profile turned about Y",
         {points("profile", 2, "[radius, y] from the bottom up"), segments},
         latheOf},
        {"extrusion",
         "an outline with depth along Z",
         {outline, param::listOf(points("holes", 2, "outlines inside it"), 32),
          length("depth", 0.1, "along Z"), bevel.withDefault(0.0),
          param::number("crease_angle", 35, 0, 180, "gentler corners shade smooth")},
         extrusionOf},
        {"loft",
         "an outline skinned along Z",
         {outline, param::listOf(station, kMostPoints).required()},
         loftOf},
        {"tube",
         "a pipe or a cable",
         {points("path", 3, "points that it passes through"), radius.withDefault(0.02),
          segments.withDefault(8),
          param::flag("smooth", true, "a curve, or else straight runs with bends")},
         tubeOf},
        {"corrugated",
         "a ribbed sheet that faces Z",
         {param::vector("size", {1, 1}, kThinnest, kReach, "along X and Y"),
          length("period", 0.278, "from rib to rib"), length("depth", 0.036, "of the ribs")},
         corrugationOf},
        {"sandbag",
         "a sack that lies on y = 0",
         {size.withDefault(vec3(0.56F, 0.17F, 0.36F))},
         [](const Value& part, std::uint32_t seed) {
             return sandbag(part["size"].vec3(), 0.5F, 0, seed);
         }},
    };
}

Schema sharedByParts() {
    const auto offset = [](param::Name name, param::Name help) {
        return param::vector(name, {0, 0, 0}, -kReach, kReach, help);
    };
    return {
        offset("at", "where its origin goes"),
        param::vector("turn", {0, 0, 0}, -360, 360, "yaw, pitch and roll"),
        param::text("material", "painted_steel", "a [material]"),
        param::colour("paint", "#ffffff", "tints a paintable material"),
        param::flag("paintable", false, "whether a placement's colour replaces the paint"),
        param::number("shade", 1, 0, 4, "near 0 for a hole, above 1 for bright metal"),
        param::number("wear", 0.3, 0, 3, "brightens its bevels"),
        param::integer("dents", 0, 0, 64, "how many"),
        length("dent_radius", 0.3, "of the largest"),
        param::integer("count", 1, 1, 1000, "copies in a row"),
        offset("step", "from one copy to the next"),
        param::number("step_yaw", 0, -360, 360, "turns each copy further about the prop's Y axis"),
        param::choice("mirror", {"none", "x", "y", "z"}, "adds its mirror image"),
        param::flag("solid", true, "whether it has colliders"),
        param::choice("surface", surfaceTypeNames(), "what its colliders sound like")};
}

Mesh withDents(Mesh mesh, const Value& part, Random& random) {
    constexpr float kDepthPerRadius = 0.12F;
    std::vector<Dent> dents;
    for (int dent = 0; dent < part["dents"].integer(); ++dent) {
        const MeshVertex& struck =
            mesh.vertices[random.below(static_cast<int>(mesh.vertices.size()))];
        const float radius = part["dent_radius"].number() * random.range(0.6F, 1);
        dents.push_back({struck.position, radius, -kDepthPerRadius * radius * struck.normal});
    }
    return dents.empty() ? mesh : dented(std::move(mesh), dents);
}

Mesh meshOf(const std::string& name, const Value& part, std::uint32_t seed) {
    const std::vector<Shape> known = shapes();
    Random random(deriveSeed(seed, name));
    try {
        Mesh mesh = std::ranges::find(known, part["shape"].text(), &Shape::name)
                        ->build(part, random.next());
        if (mesh.indices.empty()) {
            fail("it has no surface");
        }
        return withDents(std::move(mesh), part, random);
    } catch (const Error& error) {
        part["shape"].fail(fmt::format("part '{}': {}", name, error.what()));
    }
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

void checkRecipeParts(const Request& request, const Value& params) {
    const Value& tables = params["part"];
    if (tables.keys().empty()) {
        request.table()["part"].fail("'part' is empty");
    }
    for (const std::string& name : tables.keys()) {
        request.reference("material", tables[name]["material"]);
    }
}

/// Each part has a random stream of its own, so adding one leaves the others as they were.
void addRecipeParts(const PartList& parts, const Value& params, std::uint32_t seed) {
    std::size_t copyCount = 0;
    std::size_t triangleCount = 0;
    for (const std::string& name : params["part"].keys()) {
        const Value& part = params["part"][name];
        const Mesh mesh = meshOf(name, part, seed);
        const std::vector<mat4> copies = copiesOf(part);
        copyCount += copies.size();
        triangleCount += copies.size() * mesh.triangleCount();
        if (copyCount > kMostCopies || triangleCount > kMostTriangles) {
            part["shape"].fail(fmt::format(
                "part '{}' brings the mesh to {} pieces and {} triangles; the limits are {} and {}",
                name, copyCount, triangleCount, kMostCopies, kMostTriangles));
        }
        const std::string& material = part["material"].text();
        const Finish finish{.material = material,
                            .paint = part["paint"].vec3(),
                            .shade = part["shade"].number(),
                            .wear = part["wear"].number(),
                            .paintable = part["paintable"].flag(),
                            .grained = material.starts_with("wood")};
        for (const mat4& copy : copies) {
            parts.within(copy).add(mesh).finish(finish);
            if (part["solid"].flag()) {
                for (const Bounds& box : fitBoxes(transformed(mesh, copy), kColliderCells)) {
                    parts.collider(box.centre(), box.size(), readSurfaceType(part["surface"]));
                }
            }
        }
    }
}

}  // namespace

Schema recipePartsSchema() {
    Schema tables;
    for (const Shape& shape : shapes()) {
        tables.push_back(
            param::table(shape.name, joined(shape.schema, sharedByParts()), shape.help));
    }
    Param parts =
        param::mapOf(param::variant("part", "shape", tables, "one shape, or a row of them"));
    parts.max = kMostCopies;
    return meshSchema({parts}, kGrime);
}

Plan planParts(Request& request) {
    const Value params = resolve(recipePartsSchema(), request.table());
    checkRecipeParts(request, params);
    return meshPlan(request, "parts", params, [params](const PartList& parts, Random& random) {
        addRecipeParts(parts, params, random.next());
        return std::vector<std::string>();
    });
}

}  // namespace salt::kinds::mesh
