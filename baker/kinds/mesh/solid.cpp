#include "baker/kinds/mesh/solid.hpp"

#include <algorithm>
#include <cstring>

#include "baker/kinds/mesh/mesh_plan.hpp"
#include "baker/kinds/shared/shader_files.hpp"
#include "baker/kit/geometry/contour.hpp"
#include "common/core/error.hpp"

namespace salt::kinds::mesh {
namespace {

using namespace geometry;
using namespace glsl;
using namespace pipeline;

constexpr double kGrime = 0.4;
constexpr double kReach = 500;         // metres
constexpr float kFinestCell = 0.002F;  // metres; vertices within half a millimetre are welded
constexpr std::size_t kMostCrossings = 2'000'000;
constexpr float kNotANumber = 1e37F;  // solid_samples.glsl gives more than this for one
constexpr int kRowTexels = 1024;
constexpr float kSecondsPerCell = 3e-7F;
/// In cells. It is not round, so that no wall at a round place lies in a plane of the grid.
constexpr float kMargin = 0.618F;

struct Grid {
    Bounds bounds;
    float cell = 0;
    ivec3 points{0};

    vec3 origin() const { return bounds.min - kMargin * cell; }
};

Grid gridOf(const Value& params) {
    Grid grid{{params["bounds"]["min"].vec3(), params["bounds"]["max"].vec3()}};
    const vec3 size = grid.bounds.max - grid.bounds.min;
    if (std::min({size.x, size.y, size.z}) <= 0) {
        params["bounds"].fail("'max' must be above 'min' on every axis");
    }
    grid.cell =
        std::max(std::max({size.x, size.y, size.z}) / params["cells"].number(), kFinestCell);
    grid.points = ivec3(glm::ceil(size / grid.cell + 2 * kMargin)) + 1;
    return grid;
}

class SolidShader {
  public:
    SolidShader(const ShaderFiles& files, const File& source)
        : path_(source.path),
          samples_(framed(files, source, "shaders/bake/solid_samples.glsl")),
          crossings_(framed(files, source, "shaders/bake/solid_crossings.glsl")) {
        const std::array<std::string_view, 3> start = {"float", "solid", "("};
        if (std::ranges::search(samples_.unit().tokens, start, {}, &Token::text).empty()) {
            fail("{}:1: a solid's shader must define float solid(vec3 p)", path_);
        }
        if (!samples_.images().empty()) {
            fail("{}: a solid's shader cannot read an image", path_);
        }
    }

    const Schema& parameters() const { return samples_.parameters(); }

    /// In metres, with positions alone.
    Mesh surface(const Value& params, std::uint32_t seed) const {
        const Grid grid = gridOf(params);
        ShaderRun run{.width = kRowTexels, .seed = seed, .uniforms = params};
        run.uniforms.set("bake_min", grid.bounds.min);
        run.uniforms.set("bake_max", grid.bounds.max);
        run.uniforms.set("bake_origin", grid.origin());
        run.uniforms.set("bake_cell", grid.cell);
        run.uniforms.set("bake_points", vec3(grid.points));
        const std::vector<float> samples = sample(run, grid.points);
        const auto wrong =
            std::ranges::find_if(samples, [](float each) { return each > kNotANumber; });
        if (wrong != samples.end()) {
            const auto index = static_cast<int>(wrong - samples.begin());
            const int row = index / grid.points.x;
            const vec3 at =
                grid.origin() +
                grid.cell * vec3(index % grid.points.x, row % grid.points.y, row / grid.points.y);
            fail("{}: the result is NaN or infinite at [{:.3g}, {:.3g}, {:.3g}] m", path_, at.x,
                 at.y, at.z);
        }
        std::vector<Crossing> crossings = findCrossings(samples, grid.points, kMostCrossings);
        if (crossings.empty()) {
            fail(
                "{}: nothing within 'bounds' is inside it, or all is thinner than a cell of {:.3} "
                "m",
                path_, grid.cell);
        }
        locate(crossings, run);
        Mesh mesh = decimated(contour(crossings), params["tolerance"].number(),
                              params["simplify"].integer());
        for (MeshVertex& vertex : mesh.vertices) {
            vertex.position = grid.origin() + grid.cell * vertex.position;
        }
        return mesh;
    }

  private:
    static ExactShader framed(const ShaderFiles& files, const File& source, std::string_view tail) {
        return {
            files,
            {source, files.readBuiltIn("shaders/bake/solid_field.glsl"), files.readBuiltIn(tail)}};
    }

    static int rowsFor(std::size_t texels) { return static_cast<int>(texels / kRowTexels) + 1; }

    std::vector<float> sample(ShaderRun run, ivec3 points) const {
        std::vector<float> samples(static_cast<std::size_t>(points.x) * points.y * points.z);
        run.height = rowsFor(samples.size() / 4);
        std::memcpy(samples.data(), samples_.runFloat(run).front().pixels.data(),
                    samples.size() * sizeof(float));
        return samples;
    }

    void locate(std::vector<Crossing>& crossings, ShaderRun run) const {
        run.height = rowsFor(crossings.size());
        Image<vec4> edges(run.width, run.height);
        for (std::size_t index = 0; index < edges.pixels.size(); ++index) {
            const Crossing& edge = crossings[std::min(index, crossings.size() - 1)];
            edges.pixels[index] = vec4(edge.inside, edge.way * (edge.axis + 1));
        }
        run.images.push_back({std::move(edges)});
        const std::vector<Image<vec4>> found = crossings_.runFloat(run);
        for (std::size_t index = 0; index < crossings.size(); ++index) {
            crossings[index].gradient = found.front().pixels[index];
            crossings[index].share = found.front().pixels[index].w;
        }
    }

    std::string path_;
    ExactShader samples_;
    ExactShader crossings_;
};

void addSolid(const PartList& parts, const Mesh& surface, const Value& params) {
    const Mesh mesh =
        boxProjected(creasedNormals(surface, radians(params["crease_angle"].number())));
    parts.add(mesh).finish({.material = params["material"].text(), .paintable = true});
}

}  // namespace

Schema solidSchema(const Schema& parameters) {
    const Schema own = {
        param::text("solid", "",
                    "a GLSL file with float solid(vec3 p), whose uniforms are further keys")
            .required(),
        param::table("bounds",
                     {param::vector("min", {-1, -1, -1}, -kReach, kReach, "the lowest corner"),
                      param::vector("max", {1, 1, 1}, -kReach, kReach, "the highest corner")},
                     "where it is cut off"),
        param::integer("cells", 64, 4, 256, "of the grid, along the longest side of the bounds"),
        param::number("tolerance", 0.1, 0, 10, "cells by which it may stray, to save triangles"),
        param::integer("simplify", 100'000, 4, 500'000, "the most triangles to keep"),
        param::number("crease_angle", 35, 0, 180, "gentler edges shade smooth"),
        param::text("material", "concrete", "a [material]"),
        param::choice("surface", surfaceTypeNames(), "what its colliders sound like")};
    return meshSchema(joined(own, parameters), kGrime);
}

Plan planSolid(Request& request) {
    const Value& table = request.table();
    const Schema own = solidSchema({});
    const Value file = resolve(own, Value::table({{"solid", table["solid"]}}))["solid"];
    const ShaderFiles files = shaderFilesOf(request);
    const File source = files.readOwn(file);
    const SolidShader shader(files, source);
    for (const Param& declared : shader.parameters()) {
        if (declared.name == "seed" || std::ranges::count(own, declared.name, &Param::name) > 0) {
            fail("{}: every solid has the key '{}' already, so no uniform can", source.path,
                 declared.name);
        }
    }
    const Value params = resolve(solidSchema(shader.parameters()), table);
    request.reference("material", params["material"]);
    const vec3 points = gridOf(params).points;
    Plan plan =
        meshPlan(request, "solid", params, [shader, params](const PartList& parts, Random& random) {
            const Mesh surface = shader.surface(params, random.next());
            addSolid(parts, surface, params);
            const vec3 size = gridOf(params).bounds.size();
            return std::vector<std::string>(
                surface.volume() > 0.999F * size.x * size.y * size.z ? 1 : 0,
                "it fills its 'bounds', so it is only their box; widen them");
        });
    plan.cost = 1 + kSecondsPerCell * points.x * points.y * points.z;
    plan.foreseeNeeds = nullptr;
    plan.needs = {"material/" + params["material"].text()};
    return plan;
}

}  // namespace salt::kinds::mesh
