#include "baker/kinds/level/instances.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>
#include <tuple>

#include "baker/base/parallel.hpp"
#include "baker/kit/geometry/lod.hpp"
#include "common/cache/level/animation.hpp"
#include "common/image/colour.hpp"
#include "common/math/random.hpp"

namespace salt::kinds::level {
namespace {

using namespace geometry;

constexpr float kTextureShift = 16;  // metres
/// Any more blended parts are joined, and so drawn in no particular order.
constexpr std::size_t kMostSorted = 20'000;
constexpr std::size_t kMostParts = 2'000'000;

/// A shape's primitive on its way into a mesh.
struct Piece {
    const Primitive* source;
    const Material* material;
    mat4 transform;
};

/// What several nodes show.
struct SharedMesh {
    std::vector<Piece> pieces;
    std::size_t users = 0;
    float coarsening = 1e30F;  ///< the least of its users'
    std::vector<Primitive> primitives;
};

/// Birds must stay on their grid, and unturned.
mat4 animated(const Value& animation, const mat4& transform) {
    if (animation.text() != "birds") {
        return transform;
    }
    return translation(glm::round(vec3(transform[3]) / kRoostSpacing) * kRoostSpacing);
}

Primitive coarsened(Primitive primitive, float error) {
    primitive.indices = indicesWithin(primitive, error);
    std::erase_if(primitive.lods, [&](const Lod& lod) { return lod.error <= error; });
    return primitive;
}

Primitive joined(const std::vector<Piece>& pieces, float coarsening) {
    const Primitive& first = *pieces.front().source;
    if (pieces.size() == 1 && pieces.front().transform == mat4(1) && first.bones.empty() &&
        coarsening == 0) {
        return first;
    }
    PrimitiveMerger merger;
    for (const Piece& piece : pieces) {
        Primitive rigid = coarsened(*piece.source, coarsening);
        rigid.bones = {};
        merger.add(rigid, piece.transform);
    }
    Primitive primitive = merger.merged();
    primitive.castsShadow = first.castsShadow;
    primitive.paintable = first.paintable;
    return primitive;
}

Livery liveryOf(const Copy& copy) {
    Livery livery{.textureShift = Random(copy.seed).range(0, kTextureShift)};
    if (copy.paint) {
        livery.paint = {toByte(linearToSrgb(copy.paint->r)), toByte(linearToSrgb(copy.paint->g)),
                        toByte(linearToSrgb(copy.paint->b))};
    }
    return livery;
}

Trs partsOf(const Copy& copy) {
    const vec3 scale = copy.stretch() * (*copy.place)["scale"].number();
    const glm::quat turn =
        glm::normalize(glm::quat_cast(mat3(copy.transform * scaling(1.0F / scale))));
    return {copy.transform[3], {turn.x, turn.y, turn.z, turn.w}, scale};
}

class Instancer {
  public:
    void add(const Copy& copy) {
        const Shape& shape = shapeOf(copy);
        std::vector<Target> targets;
        const Target root = addRoot(copy);
        for (std::size_t index = 0; index < shape.model.nodes.size(); ++index) {
            const Node& node = shape.model.nodes[index];
            Target target = node.parent < 0 ? root : targets[node.parent];
            if (node.extras.has("motion") && !copy.is("backdrop") && !copy.is("afloat") &&
                !copy.performer) {
                target = addMover(readMover(copy, node), copy, &node, shape.nodeTransforms[index]);
            } else if (const Value* animation = node.extras.find("animation")) {
                target = addAnimated(copy, node, *animation,
                                     copy.transform * shape.nodeTransforms[index]);
            } else {
                target.transform = target.transform * node.transform;
            }
            targets.push_back(target);
            for (std::size_t at = 0; target.isNew && at < node.primitives.size(); ++at) {
                const Primitive& primitive = node.primitives[at];
                meshes_[target.mesh].pieces.push_back(
                    {&primitive, &shape.model.materials[primitive.material], target.transform});
            }
        }
    }

    InstancedLevel finish() {
        joinMeshes();
        std::size_t parts = 0;
        for (auto& [node, copy, mesh] : uses_) {
            for (const Primitive& whole : meshes_[mesh].primitives) {
                Primitive primitive = coarsened(whole, copy->coarsening);
                primitive.castsShadow = whole.castsShadow && copy->is("shadow");
                if (!primitive.indices.empty()) {
                    node.primitives.push_back(std::move(primitive));
                }
            }
            if ((parts += node.primitives.size()) > kMostParts) {
                copy->place->fail(fmt::format("'{}' takes the level over its limit of {} parts",
                                              copy->name, kMostParts));
            }
            result_.model.nodes.push_back(std::move(node));
        }
        return std::move(result_);
    }

  private:
    /// Where a shape's node goes, and the way from its space to that mesh's.
    struct Target {
        std::size_t mesh;
        bool isNew;
        mat4 transform;
    };

    struct Use {
        Node node;
        const Copy* copy;
        std::size_t mesh;
    };

    static const Shape& shapeOf(const Copy& copy) { return copy.posed ? *copy.posed : *copy.shape; }

    static Mover readMover(const Copy& copy, const Node& node) {
        return {.node = copy.name + "/" + node.name,
                .motion = readMotion(node.extras["motion"]),
                .axis = node.extras["axis"].vec3(),
                .angle = node.extras.has("angle") ? node.extras["angle"].number() : 0,
                .period = node.extras["period"].number(),
                .marker = (*copy.place)["marker"].text(),
                .distance = node.extras.has("distance") ? node.extras["distance"].number() : 0};
    }

    static Node nodeOf(const Copy& copy, const Node* part, NodeRole role) {
        const std::string suffix = part != nullptr ? "/" + part->name : "";
        return {.name = copy.name + suffix,
                .extras = nodeExtras(role),
                .mesh = copy.mesh + suffix,
                .livery = liveryOf(copy)};
    }

    /// `node` shows the shape from `part` down, or all of it, with `inner` in its vertices.
    Target place(Node node, const Copy& copy, const Node* part, const mat4& inner) {
        // In these, the parts that could move are joined with the rest.
        const bool isStiff = (copy.is("backdrop") || copy.is("afloat") || copy.performer) &&
                             std::ranges::any_of(shapeOf(copy).model.nodes, [](const Node& each) {
                                 return each.extras.has("motion");
                             });
        const auto [known, isNew] = meshOf_.try_emplace(
            {&shapeOf(copy), part, isStiff, std::bit_cast<std::array<float, 16>>(inner)},
            meshes_.size());
        SharedMesh& mesh = isNew ? meshes_.emplace_back() : meshes_[known->second];
        ++mesh.users;
        mesh.coarsening = std::min(mesh.coarsening, copy.coarsening);
        uses_.push_back({std::move(node), &copy, known->second});
        return {known->second, isNew, inner};
    }

    /// A stretch goes into its vertices, so that it keeps its shape as it turns.
    Target addMover(Mover mover, const Copy& copy, const Node* part, const mat4& inModel) {
        const mat4 pivot = copy.transform * inModel;
        Node node = nodeOf(copy, part, NodeRole::Mover);
        node.transform = pivot;
        mat4 inner(1);
        if (part != nullptr && isDoor(part->extras)) {
            // So does a scale within the mesh, as a door's colliders turn with it.
            node.transform = copy.transform * scaling(1.0F / copy.stretch());
            node.transform[3] = pivot[3];
            inner = mat4(mat3(scaling(copy.stretch()) * inModel));
        } else if (copy.stretch() != vec3(1)) {
            node.transform = copy.transform * scaling(1.0F / copy.stretch()) * inModel;
            node.transform[3] = pivot[3];
            const mat3 axes(inModel);
            inner = mat4(glm::inverse(axes) * mat3(scaling(copy.stretch())) * axes);
        }
        if (inner != mat4(1)) {
            const vec3 axis = transformDirection(inner, mover.axis);
            const bool slides = mover.motion == Motion::Slide;
            const float sense = slides ? 1 : glm::sign(glm::determinant(mat3(inner)));
            mover.axis = sense * glm::normalize(axis);
            mover.distance *= glm::length(axis);
        }
        result_.movers.push_back(std::move(mover));
        return place(std::move(node), copy, part, inner);
    }

    /// The shader that animates it takes its vertices in the world, and reads data from its UVs.
    Target addAnimated(const Copy& copy, const Node& part, const Value& animation,
                       const mat4& transform) {
        Node node = nodeOf(copy, &part, NodeRole::Backdrop);
        node.extras.set("animation", animation);
        node.livery.textureShift = 0;
        return place(std::move(node), copy, &part, animated(animation, transform));
    }

    Target addRoot(const Copy& copy) {
        if (copy.is("afloat") && !copy.performer) {
            return addMover({.node = copy.name, .motion = Motion::Float}, copy, nullptr, mat4(1));
        }
        Node node = nodeOf(copy, nullptr,
                           copy.performer        ? NodeRole::StandIn
                           : copy.is("backdrop") ? NodeRole::Backdrop
                                                 : NodeRole::Static);
        node.trs = partsOf(copy);
        node.transform = toMatrix(*node.trs);
        return place(std::move(node), copy, nullptr, mat4(1));
    }

    std::size_t materialOf(const Piece& piece) {
        const auto [known, isNew] = materials_.try_emplace(piece.material);
        if (isNew) {
            known->second = internMaterial(result_.model, *piece.material);
        }
        return known->second;
    }

    void joinMeshes() {
        struct Task {
            SharedMesh* mesh;
            std::size_t primitive;
            std::vector<Piece> pieces;
        };
        std::vector<Task> tasks;
        std::size_t sorted = 0;
        for (SharedMesh& mesh : meshes_) {
            std::map<std::tuple<std::size_t, bool, bool, bool, std::size_t>, std::vector<Piece>>
                groups;
            for (const Piece& piece : mesh.pieces) {
                const Primitive& source = *piece.source;
                if (indicesWithin(source, mesh.coarsening).empty()) {
                    continue;
                }
                const bool isApart = piece.material->imported &&
                                     piece.material->alphaMode == AlphaMode::Blend &&
                                     sorted + mesh.users <= kMostSorted;
                sorted += isApart ? mesh.users : 0;
                groups[{materialOf(piece), source.castsShadow, source.paintable,
                        source.tangents.empty(), isApart ? sorted : 0}]
                    .push_back(piece);
            }
            for (auto& [key, pieces] : groups) {
                tasks.push_back({&mesh, mesh.primitives.size(), std::move(pieces)});
                mesh.primitives.push_back({.material = std::get<0>(key)});
            }
        }
        parallelFor(tasks.size(), [&](std::size_t index) {
            const Task& task = tasks[index];
            Primitive& primitive = task.mesh->primitives[task.primitive];
            const std::size_t material = primitive.material;
            primitive = joined(task.pieces, task.mesh->coarsening);
            primitive.material = material;
        });
    }

    std::vector<Use> uses_;
    std::vector<SharedMesh> meshes_;
    // For look-up only, never iterated.
    std::map<std::tuple<const Shape*, const Node*, bool, std::array<float, 16>>, std::size_t>
        meshOf_;
    std::map<const Material*, std::size_t> materials_;
    InstancedLevel result_;
};

}  // namespace

std::size_t internMaterial(Model& model, const Material& material) {
    for (std::size_t index = 0; index < model.materials.size(); ++index) {
        const Material& known = model.materials[index];
        if (known.name == material.name && toValue(known) == toValue(material)) {
            return index;
        }
    }
    model.materials.push_back(material);
    return model.materials.size() - 1;
}

InstancedLevel instanceCopies(const std::vector<Copy>& copies) {
    Instancer instancer;
    for (const Copy& copy : copies) {
        instancer.add(copy);
    }
    return instancer.finish();
}

}  // namespace salt::kinds::level
