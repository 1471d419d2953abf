#include "baker/kinds/mesh/model_shape.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "baker/kit/geometry/reduce.hpp"
#include "common/core/error.hpp"

namespace salt::kinds::mesh {
namespace {

using namespace geometry;
using namespace importer;

constexpr float kLargestSide = 1000;  // metres
constexpr float kSmallestSide = 0.005F;

/// Turns `up`, which is along an axis, to +Y.
mat4 uprighting(vec3 up) {
    const mat4 fromX(0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    const mat4 fromZ(1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1);
    const mat4 turn = up.x != 0 ? fromX : (up.z != 0 ? fromZ : mat4(1));
    return up.x + up.y + up.z < 0 ? scaling({1, -1, -1}) * turn : turn;
}

/// Parts whose vertices are in one space, and so may meet: a scan often comes in many.
std::vector<std::vector<ScenePart>> surfacesOf(const Scene& scene) {
    const std::vector<mat4> placed = scene.placedNodes(mat4(1));
    std::map<std::tuple<int, std::size_t, std::array<float, 16>>, std::size_t> numbers;
    std::vector<std::vector<ScenePart>> surfaces;
    for (const ScenePart& part : scene.parts) {
        const std::size_t morphing = scene.nodes[part.node].weights.empty() ? 0 : part.node + 1;
        const auto [number, isNew] = numbers.try_emplace(
            {part.skin, morphing, std::bit_cast<std::array<float, 16>>(placed[part.node])},
            surfaces.size());
        surfaces.resize(numbers.size());
        surfaces[number->second].push_back(part);
    }
    return surfaces;
}

Mesh projectedMesh(Mesh mesh, const Value& params) {
    constexpr float kUsualCrease = 35;
    const bool shaded = hasNormals(mesh) && !params.has("crease_angle");
    if (params.has("material")) {
        std::ranges::for_each(mesh.vertices, [](MeshVertex& vertex) { vertex.colour = vec3(1); });
    }
    // Slivers are judged at their size in metres.
    const std::vector<std::uint32_t> indices = std::exchange(mesh.indices, {});
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        mesh.addTriangle(indices[first], indices[first + 1], indices[first + 2]);
    }
    const float crease =
        params.has("crease_angle") ? params["crease_angle"].number() : kUsualCrease;
    return boxProjected(shaded ? mesh : creasedNormals(mesh, radians(crease)));
}

std::map<std::size_t, Mesh> meshesByMaterial(Scene& scene, const Value& params) {
    std::vector<int> depths;
    for (const SceneNode& node : scene.nodes) {
        depths.push_back(node.parent < 0 ? 0 : depths[node.parent] + 1);
    }
    std::ranges::stable_sort(scene.parts, {}, [&](const ScenePart& part) {
        return std::pair(depths[part.node], part.node);
    });
    const std::vector<mat4> placed = scene.placedNodes(rootOf(scene, params));
    std::map<std::size_t, Mesh> meshes;
    for (const ScenePart& part : scene.parts) {
        Mesh mesh = scene.placedMesh(part, placed);
        checkFinite(mesh);
        meshes[part.material].append(projectedMesh(std::move(mesh), params));
    }
    scene.meshes.clear();
    return meshes;
}

}  // namespace

mat4 rootOf(const Scene& scene, const Value& params) {
    const float metres = params.has("scale") ? params["scale"].number() : scene.unit;
    vec3 up = scene.up;
    if (const std::string& axis = params["up"].text(); axis != "auto") {
        up = mat3(1)[axis.front() - 'x'];
    }
    return scaling(vec3(metres / scene.unitInNodes)) * uprighting(up);
}

void simplifyScene(Scene& scene, std::size_t most) {
    std::vector<std::pair<std::size_t, std::vector<ScenePart>>> surfaces;
    std::vector<std::size_t> uses(scene.meshes.size());
    std::size_t toCome = 0;
    for (std::vector<ScenePart>& parts : surfacesOf(scene)) {
        std::size_t count = 0;
        for (const ScenePart& part : parts) {
            count += scene.meshes[part.mesh].streams.triangleCount();
            ++uses[part.mesh];
        }
        toCome += count;
        surfaces.emplace_back(count, std::move(parts));
    }
    if (toCome <= most) {
        return;
    }
    // The smallest go first, with a little more than their share, so that none vanishes beside a
    // scan. What they leave unused goes to the rest.
    std::ranges::stable_sort(surfaces, {}, [](const auto& surface) { return surface.first; });
    const std::size_t least = most / (4 * surfaces.size());
    scene.parts.clear();
    for (auto& [count, parts] : surfaces) {
        const std::size_t share = std::min(most, std::max(least, most * count / toCome));
        toCome -= count;
        std::vector<StreamMesh> pieces;
        for (const ScenePart& part : parts) {
            StreamMesh& streams = scene.meshes[part.mesh].streams;
            pieces.push_back(--uses[part.mesh] == 0 ? std::move(streams) : streams);
        }
        if (count > share) {
            pieces = reduced(std::move(pieces), share);
        }
        for (std::size_t at = 0; at < parts.size(); ++at) {
            if (!pieces[at].indices.empty()) {
                most -= pieces[at].triangleCount();
                scene.meshes.push_back({scene.meshes[parts[at].mesh].name, std::move(pieces[at])});
                parts[at].mesh = scene.meshes.size() - 1;
                scene.parts.push_back(parts[at]);
            }
        }
    }
    if (scene.parts.empty()) {
        fail("nothing is left of it; raise 'simplify'");
    }
}

std::optional<std::string> chosenFor(const SceneMaterial& material, const Value& params) {
    const Value* chosen = params["materials"].find(material.name);
    chosen = chosen != nullptr ? chosen : params.find("material");
    return chosen != nullptr ? std::optional(chosen->text()) : std::nullopt;
}

void checkFinite(const Mesh& placed) {
    for (const MeshVertex& vertex : placed.vertices) {
        if (!std::isfinite(glm::dot(vertex.position, vec3(1)))) {
            fail("once its nodes have placed it, a vertex is not finite");
        }
    }
}

vec3 shiftOf(const Mesh& whole, const Value& params) {
    if (whole.indices.empty()) {
        fail("it has no triangles");
    }
    const Bounds bounds = whole.bounds();
    const float longest = std::max({bounds.size().x, bounds.size().y, bounds.size().z});
    if (longest > kLargestSide || longest < kSmallestSide) {
        fail("it is {:g} m across, outside the limits of {} and {} m; set 'scale'", longest,
             kSmallestSide, kLargestSide);
    }
    const vec3 base(bounds.centre().x, bounds.min.y, bounds.centre().z);
    return params["origin"].text() == "base" ? -base : vec3(0);
}

void addShape(const PartList& parts, Scene scene, const Value& params) {
    std::map<std::size_t, Mesh> meshes = meshesByMaterial(scene, params);
    Mesh whole;
    for (const auto& [material, mesh] : meshes) {
        whole.append(mesh);
    }
    const PartList placed = parts.at(shiftOf(whole, params));
    for (auto& [number, mesh] : meshes) {
        const SceneMaterial& material = scene.materials[number];
        const std::optional<std::string> chosen = chosenFor(material, params);
        Part& part = placed.add(std::move(mesh));
        part.material(chosen.value_or("plastic")).paintable().keepUv();
        part.paint(chosen ? vec3(1) : material.look.paint);
    }
}

}  // namespace salt::kinds::mesh
