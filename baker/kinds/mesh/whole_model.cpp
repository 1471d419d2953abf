#include "baker/kinds/mesh/whole_model.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <map>

#include "baker/base/parallel.hpp"
#include "baker/kinds/mesh/mesh_colliders.hpp"
#include "baker/kinds/mesh/model_maps.hpp"
#include "baker/kinds/mesh/model_nodes.hpp"
#include "baker/kinds/mesh/model_rig.hpp"
#include "baker/kinds/mesh/model_shape.hpp"
#include "baker/kinds/shared/materials.hpp"
#include "baker/kit/geometry/reduce.hpp"
#include "baker/kit/geometry/triangle_order.hpp"
#include "common/cache/model/glb.hpp"
#include "common/image/colour.hpp"
#include "common/math/random.hpp"

namespace salt::kinds::mesh {
namespace {

using namespace geometry;
using namespace importer;
using namespace pipeline;

/// Turns the parts of a scene into primitives.
class PartBaker {
  public:
    PartBaker(const Scene& scene, const Value& params, const mat4& placement, std::uint32_t seed)
        : scene_(scene), params_(params), placed_(scene.placedNodes(placement)), seed_(seed) {}

    Primitive bake(const ScenePart& part) const {
        const SceneMaterial& material = scene_.materials[part.material];
        const bool chosen = chosenFor(material, params_).has_value();
        StreamMesh mesh = scene_.meshes[part.mesh].streams;
        if (part.skin < 0) {
            mesh.influences.clear();
        }
        if (params_.has("material")) {
            mesh.colours.clear();
        }
        shade(mesh, part);
        if (chosen && params_["uvs"].text() != "own") {
            project(mesh, part);
        } else if (!mesh.uvs.empty() && !hasTangents(mesh)) {
            mesh = withTangents(mesh, material.look.leadingMap().transform);
        }
        mesh = welded(mesh);
        orderTriangles(mesh.indices, mesh.positions.size());
        return packed(welded(mesh), part, chosen);
    }

  private:
    Mesh placed(const StreamMesh& mesh, const ScenePart& part) const {
        return scene_.placedMesh(part, placed_, &mesh);
    }

    /// Gives it unit normals.
    void shade(StreamMesh& mesh, const ScenePart& part) const {
        for (vec3& normal : mesh.normals) {
            normal = unitOr(normal, vec3(0));
        }
        const bool replaces = mesh.normals.empty() || params_.has("crease_angle");
        if (!replaces && std::ranges::count(mesh.normals, vec3(0)) == 0) {
            return;
        }
        // Vertices are joined by their distance in metres.
        const Mesh world = placed(mesh, part);
        Mesh local = posed({.positions = mesh.positions, .indices = mesh.indices}, {}, {});
        const float size = glm::length(local.bounds().size());
        const float metres = size > 0 ? glm::length(world.bounds().size()) / size : 0;
        local = transformed(std::move(local), scaling(vec3(metres > 0 ? metres : 1)));
        const Value* crease = params_.find("crease_angle");
        local = creasedNormals(local,
                               radians(crease != nullptr ? crease->number() : scene_.creaseAngle));

        mesh = picked(mesh, mesh.indices);
        mesh.normals.resize(mesh.positions.size());
        for (std::size_t corner = 0; corner < mesh.normals.size(); ++corner) {
            if (replaces || mesh.normals[corner] == vec3(0)) {
                mesh.normals[corner] = local.vertices[local.indices[corner]].normal;
            }
        }
        if (replaces) {
            mesh.tangents.clear();
            std::ranges::for_each(mesh.targets,
                                  [](StreamMesh::Target& target) { target.normals.clear(); });
        }
    }

    /// Makes its own into unit vectors, if they all can be.
    static bool hasTangents(StreamMesh& mesh) {
        for (vec4& tangent : mesh.tangents) {
            tangent = vec4(unitOr(tangent, vec3(0)), tangent.w < 0 ? -1 : 1);
        }
        return !mesh.tangents.empty() &&
               std::ranges::none_of(mesh.tangents, [](vec3 tangent) { return tangent == vec3(0); });
    }

    /// A recipe's material wants UVs in metres.
    void project(StreamMesh& mesh, const ScenePart& part) const {
        mesh = picked(mesh, mesh.indices);
        mesh.tangents.clear();
        mesh.uvs.resize(mesh.positions.size());
        const Mesh world = placed(mesh, part);
        for (std::size_t corner = 0; corner < mesh.uvs.size(); ++corner) {
            mesh.uvs[corner] =
                boxUv(world.vertices[corner].position, world.areaNormal(corner - corner % 3));
        }
    }

    Primitive packed(StreamMesh mesh, const ScenePart& part, bool paintable) const {
        const Mesh world = placed(mesh, part);
        const float grime = params_["grime"].number();
        const Paint paint =
            paintable && params_.has("paint") ? Paint(params_["paint"].vec3()) : Paint();
        Primitive primitive{.paintable = paintable};
        std::vector<Vertex> vertices;
        std::vector<vec3> shape;
        for (std::size_t at = 0; at < mesh.positions.size(); ++at) {
            vec4 colour = mesh.colours.empty() ? vec4(1) : mesh.colours[at];
            if (grime > 0) {
                // One at a time, so that no triangle is cut.
                const Mesh dirty = weathered({{world.vertices[at]}}, {grime, grime, grime}, seed_);
                colour = vec4(dirty.vertices[0].colour, colour.a);
            }
            vertices.push_back(
                {mesh.positions[at],
                 mesh.normals[at],
                 mesh.uvs.empty() ? vec2(0) : mesh.uvs[at],
                 {toByte(colour.r), toByte(colour.g), toByte(colour.b), toByte(colour.a)},
                 {std::uint8_t(paint.srgb >> 16), std::uint8_t(paint.srgb >> 8),
                  std::uint8_t(paint.srgb), 0}});
            primitive.bounds.add(mesh.positions[at]);
            shape.push_back(world.vertices[at].position);
        }
        primitive.vertices = std::move(vertices);
        primitive.lods = levelsOfDetail(mesh, std::move(shape));
        primitive.indices = std::move(mesh.indices);
        primitive.tangents = std::move(mesh.tangents);
        primitive.influences = std::move(mesh.influences);
        for (StreamMesh::Target& target : mesh.targets) {
            primitive.targets.push_back({std::move(target.positions), std::move(target.normals)});
        }
        return primitive;
    }

    const Scene& scene_;
    const Value& params_;
    std::vector<mat4> placed_;
    std::uint32_t seed_;
};

/// Of what its triangles show, which of a palette is a small part.
vec3 meanColour(const Scene& scene, std::size_t material, const Image<vec3>& thumbnail) {
    constexpr std::size_t kMostSamples = 4096;  // of each part
    const UvTransform& transform = scene.materials[material].look.leadingMap().transform;
    glm::dvec4 sum(0);
    for (const ScenePart& part : scene.parts) {
        const StreamMesh& mesh = scene.meshes[part.mesh].streams;
        const std::size_t step = 1 + mesh.triangleCount() / kMostSamples;
        for (std::size_t first = 0; part.material == material && first < mesh.indices.size();
             first += 3 * step) {
            vec2 centre(0);
            for (std::size_t corner = first; corner < first + 3 && !mesh.uvs.empty(); ++corner) {
                centre += mesh.uvs[mesh.indices[corner]] / 3.0F;
            }
            const vec2 at = glm::fract(transform(centre)) * vec2(thumbnail.width, thumbnail.height);
            const double area = glm::length(mesh.areaNormal(first)) * static_cast<double>(step);
            if (std::isfinite(area + at.x + at.y)) {
                sum += glm::dvec4(thumbnail.wrapped(static_cast<int>(at.x), static_cast<int>(at.y)),
                                  1) *
                       area;
            }
        }
    }
    return sum.w > 0 ? vec3(sum / sum.w) : vec3(1);
}

Material materialOf(const Scene& scene, std::size_t number, const BakedMaps& maps,
                    const Value& params) {
    const auto& [name, look] = scene.materials[number];
    const auto unit = [](auto value) { return glm::clamp(value, 0.0F, 1.0F); };
    const vec3 tint =
        unit(vec3(look.colour)) * (params.has("paint") ? params["paint"].vec3() : vec3(1));
    return {.name = name,
            .maps = maps.folder,
            .tintMode = TintMode::Multiply,
            .tint = tint,
            .colour = tint * meanColour(scene, number, maps.thumbnail),
            .emission = glm::max(look.emission, 0.0F),
            .roughness = unit(look.roughness),
            .metalness = unit(look.metalness),
            .normalStrength = look.normalStrength,
            .variation = 0,
            .alphaMode = maps.alphaMode,
            .doubleSided = look.doubleSided,
            .imported = ImportedMaterial{unit(look.colour.a), std::max(look.alphaCutoff, 0.0F),
                                         unit(look.occlusionStrength), look.leadingMap().transform,
                                         look.leadingMap().sampler}};
}

/// All that a material's textures depend on. An atlas often serves hundreds of materials.
auto mapsKey(const Look& look) {
    std::vector<std::pair<int, int>> images;
    for (const SceneMap& map : look.maps) {
        images.emplace_back(map.image, map.channel);
    }
    const bool cuts = look.alphaMode == AlphaMode::Cutout || look[Slot::Opacity].image >= 0;
    return std::tuple(images, look.leadingMap().sampler, look.alphaMode, look.mayBeHeights,
                      cuts ? look.alphaCutoff : 0, cuts ? look.colour.a : 0);
}

}  // namespace

bool needsKeeping(const Scene& scene) {
    return std::ranges::any_of(
               scene.materials,
               [](const SceneMaterial& each) { return each.look.leadingMap().image >= 0; }) ||
           std::ranges::any_of(scene.clips, [](const AnimationClip& clip) {
               return std::ranges::any_of(clip.channels, moves);
           });
}

Output bakeWhole(Job& job, const std::string& path, const Scene& scene,
                 const ModelSources& sources) {
    const Value& params = job.params();
    const mat4 root = rootOf(scene, params);
    const std::vector<mat4> placed = scene.placedNodes(root);
    Mesh whole;
    for (const ScenePart& part : scene.parts) {
        whole.append(scene.placedMesh(part, placed));
    }
    checkFinite(whole);
    const mat4 placement = translation(shiftOf(std::exchange(whole, {}), params)) * root;

    Rig rig = rigOf(scene, placement);
    Model& model = rig.model;
    const PartBaker baker(scene, params, placement, deriveSeed(job.seed(), "weathering"));
    std::vector<Primitive> primitives(scene.parts.size());
    parallelFor(primitives.size(),
                [&](std::size_t at) { primitives[at] = baker.bake(scene.parts[at]); });

    std::map<std::size_t, std::size_t> places;
    std::map<decltype(mapsKey({})), BakedMaps> baked;
    for (std::size_t at = 0; at < primitives.size(); ++at) {
        const std::size_t number = scene.parts[at].material;
        const SceneMaterial& material = scene.materials[number];
        const auto [place, isNew] = places.try_emplace(number, model.materials.size());
        if (const std::optional<std::string> chosen = chosenFor(material, params);
            isNew && chosen) {
            model.materials.push_back(loadMaterial(job, *chosen));
        } else if (isNew) {
            const auto [maps, areNew] = baked.try_emplace(mapsKey(material.look));
            if (areNew) {
                maps->second = bakeMaps(material.look, scene, sources, params);
            }
            model.materials.push_back(materialOf(scene, number, maps->second, params));
        }
        primitives[at].material = place->second;
        model.nodes[rig.nodeOfPart[at]].primitives.push_back(std::move(primitives[at]));
    }

    std::map<std::string, Blob> textures;
    for (const auto& [key, maps] : baked) {
        for (const OutputFile& file : maps.files) {
            textures.emplace(file.path, file.contents);
        }
    }
    setMoving(model, params["node"]);
    std::vector<std::string> warnings = finishColliders(model, params);
    std::vector<OutputFile> files = {{path, writeGlb(model)}};
    for (const auto& [name, contents] : textures) {
        files.push_back({name, contents});
    }
    return {.files = std::move(files), .warnings = std::move(warnings)};
}

}  // namespace salt::kinds::mesh
