#include "baker/kinds/mesh/shapes.hpp"

#include <algorithm>

#include "baker/kit/geometry/deform.hpp"
#include "baker/kit/geometry/soft_shapes.hpp"
#include "baker/kit/geometry/solids.hpp"
#include "baker/kit/geometry/sweeps.hpp"
#include "common/core/error.hpp"
#include "common/math/exact.hpp"

namespace salt::kinds::mesh {
namespace {

using namespace geometry;

constexpr double kThinnest = 0.001;
constexpr int kMostPoints = 256;
constexpr int kMostCorners = 100'000;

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

Mesh wedgeOf(const Value& part, std::uint32_t /*seed*/) {
    const vec3 half = part["size"].vec3() / 2.0F;
    const Mesh prism = extrude({{-half.z, -half.y}, {half.z, -half.y}, {half.z, half.y}},
                               2 * half.x, {.creaseAngle = 0});
    return boxProjected(transformed(prism, mat4(mat3(0, 0, -1, 0, 1, 0, 1, 0, 0))));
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

Mesh arcOf(const Value& part, std::uint32_t /*seed*/) {
    const float from = part["from"].number();
    const float sweep = part["to"].number() - from;
    const float outer = part["radius"].number();
    const float inner = outer - part["width"].number();
    if (sweep <= 0 || sweep > 360 || inner <= 0) {
        fail("'to' must lie above 'from', by 360 at most, and 'width' be less than 'radius'");
    }
    const int segments = part["segments"].integer();
    const bool isRing = sweep == 360;
    Outline outside;
    Outline inside;
    for (int step = 0; step < segments + !isRing; ++step) {
        const float angle =
            radians(from + sweep * static_cast<float>(step) / static_cast<float>(segments));
        const vec2 direction(exact::cos(angle), exact::sin(angle));
        outside.push_back(outer * direction);
        inside.push_back(inner * direction);
    }
    Extrusion options{.bevel = part["bevel"].number()};
    if (isRing) {
        options.holes = {inside};
    } else {
        outside.insert(outside.end(), inside.rbegin(), inside.rend());
    }
    return extrude(outside, part["depth"].number(), options);
}

std::pair<vec3, vec3> endsOf(const Value& part) {
    if (part["from"] == part["to"]) {
        fail("'from' and 'to' are the same point");
    }
    return {part["from"].vec3(), part["to"].vec3()};
}

Mesh beamOf(const Value& part, std::uint32_t /*seed*/) {
    const auto [from, to] = endsOf(part);
    return part.has("outline") ? beam(from, to, flatPoints(part["outline"], 3))
                               : beam(from, to, part["section"].vec2(), part["bevel"].number());
}

Mesh cableOf(const Value& part, std::uint32_t /*seed*/) {
    const auto [from, to] = endsOf(part);
    return cable(from, to, part["sag"].number(), part["radius"].number(),
                 part["segments"].integer());
}

Mesh facesOf(const Value& part, std::uint32_t /*seed*/) {
    const std::vector<Value>& corners = part["corners"].items();
    Mesh mesh;
    for (const Value& face : part["faces"].items()) {
        std::vector<vec3> points;
        for (const Value& number : atLeast(3, face)) {
            if (number.integer() > std::ssize(corners)) {
                fail("a face has corner {}, of {}", number.integer(), corners.size());
            }
            points.push_back(corners[number.integer() - 1].vec3());
        }
        mesh.addFace(points);
    }
    return creasedNormals(mesh, radians(part["crease_angle"].number()));
}

Mesh tarpOf(const Value& part, std::uint32_t seed) {
    constexpr float kCellsAlong = 28;
    const vec3 size = part["size"].vec3();
    std::vector<float> lashings;
    for (const Value& x : part["lashings"].items()) {
        lashings.push_back(x.number());
    }
    const Bounds load{size * vec3(-0.5F, 0, -0.5F), size * vec3(0.5F, 1, 0.5F)};
    return Tarp(size, {load}, lashings, seed)
        .mesh(std::max({size.x, size.y, size.z}) / kCellsAlong);
}

std::vector<Shape> solidShapes() {
    const Param size = param::vector("size", {1, 1, 1}, kThinnest, kReach, "along X, Y and Z");
    const Param radius = length("radius", 0.5, "in metres");
    const Param height = length("height", 1, "along Y");
    const Param bevel = param::number("bevel", 0.006, 0, 1, "the width of its edges");
    const Param segments = param::integer("segments", 16, 3, 96, "around");
    const Param outline = points("outline", 2, "[x, y] corners");
    const Param crease = param::number("crease_angle", 35, 0, 180, "gentler corners shade smooth");
    const Param station =
        param::table("stations",
                     {param::vector("at", {0, 0, 0}, -kReach, kReach, "its centre"),
                      param::vector("scale", {1, 1}, kThinnest, kReach, "of the outline"),
                      param::number("roll", 0, -360, 360, "about Z")},
                     "where the outline stands");
    return {
        {"box", "a chamfered box", {size, bevel}, boxOf},
        {"wedge", "a ramp that rises toward -Z", {size}, wedgeOf},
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
          length("depth", 0.1, "along Z"), bevel.withDefault(0.0), crease},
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

std::vector<Shape> spanningShapes() {
    const Param size = param::vector("size", {1, 1, 1}, kThinnest, kReach, "along X, Y and Z");
    const Param radius = length("radius", 0.5, "in metres");
    const Param bevel = param::number("bevel", 0.006, 0, 1, "the width of its edges");
    const Param segments = param::integer("segments", 16, 3, 96, "around");
    const Param outline = points("outline", 2, "[x, y] corners");
    const Param from = param::vector("from", {0, 0, 0}, -kReach, kReach, "one end").required();
    const Param to = param::vector("to", {0, 0, 0}, -kReach, kReach, "the other").required();
    const Param crease = param::number("crease_angle", 35, 0, 180, "gentler corners shade smooth");
    Param corners = points("corners", 3, "points");
    corners.max = kMostCorners;
    const Param face = param::listOf(
        param::integer("faces", 1, 1, kMostCorners,
                       "flat and convex: places in 'corners', from 1, anticlockwise from outside"),
        kMostPoints);
    return {
        {"arc",
         "a stretch of a flat ring that faces Z, such as an arch",
         {radius, length("width", 0.1, "inward from the radius"), length("depth", 0.1, "along Z"),
          param::number("from", 0, -360, 360, "degrees from +X, toward +Y"),
          param::number("to", 180, -360, 360, "the same"), segments, bevel.withDefault(0.0)},
         arcOf},
        {"beam",
         "a bar between two points",
         {from, to, param::vector("section", {0.1, 0.1}, kThinnest, kReach, "its width and height"),
          outline.optional(), bevel},
         beamOf},
        {"cable",
         "a line that hangs between two points",
         {from, to, param::number("sag", 0.2, 0, kReach, "at its middle"), radius.withDefault(0.01),
          segments.withDefault(5)},
         cableOf},
        {"sheet",
         "a flat rectangle that faces +Z only",
         {param::vector("size", {1, 1}, kThinnest, kReach, "along X and Y"),
          param::vector("cells", {1, 1}, 1, kMostPoints, "into which it is divided")},
         [](const Value& part, std::uint32_t) {
             return sheet(part["size"].vec2(), ivec2(part["cells"].vec2()));
         }},
        {"tarp",
         "a sheet over a load, which stands on y = 0",
         {size, param::listOf(param::number("lashings", 0, -kReach, kReach,
                                            "each x at which a rope draws it in"),
                              32)},
         tarpOf},
        {"faces",
         "any polygons",
         {corners, param::listOf(face, kMostCorners).required(), crease},
         facesOf},
    };
}

std::vector<Shape> shapes() {
    std::vector<Shape> all = solidShapes();
    std::ranges::move(spanningShapes(), std::back_inserter(all));
    return all;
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

}  // namespace

Schema shapeTables() {
    const Schema dents = {param::integer("dents", 0, 0, 64, "how many"),
                          length("dent_radius", 0.3, "of the largest")};
    Schema tables;
    for (const Shape& shape : shapes()) {
        tables.push_back(param::table(shape.name, joined(shape.schema, dents), shape.help));
    }
    return tables;
}

ShapeBuilder shapeBuilder(const std::string& name) {
    const std::vector<Shape> known = shapes();
    return [build = std::ranges::find(known, name, &Shape::name)->build](const Value& keys,
                                                                         std::uint32_t seed) {
        Random random(seed);
        Mesh mesh = build(keys, random.next());
        if (mesh.indices.empty()) {
            fail("it has no surface");
        }
        return withDents(std::move(mesh), keys, random);
    };
}

}  // namespace salt::kinds::mesh
