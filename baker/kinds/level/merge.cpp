#include "baker/kinds/level/merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/matrix.hpp>
#include <tuple>

#include "baker/base/parallel.hpp"
#include "baker/kit/geometry/lod.hpp"
#include "common/cache/level/animation.hpp"
#include "common/math/random.hpp"

namespace salt::kinds::level {
namespace {

using namespace geometry;

constexpr float kLargestInCell = 1.5F;  // cells
constexpr float kTextureShift = 16;     // metres
/// Any more blended parts are merged, and so drawn in no particular order.
constexpr std::size_t kMostSorted = 2000;

/// A prop's primitive on its way into a merged one.
struct Piece {
    const Primitive* source;
    const Copy* copy;
    mat4 transform;
    bool keepsUv = false;
};

struct Group {
    Node node;
    /// By material, shadow flag and whether they have tangents.
    std::map<std::tuple<std::size_t, bool, bool>, std::vector<Piece>> pieces;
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

/// Copies of one prop show different stretches of a tiling texture, so they rust differently.
Primitive withShiftedTexture(const Piece& piece, const Material& material) {
    Primitive shifted = coarsened(*piece.source, piece.copy->coarsening);
    if (!piece.keepsUv && !material.imported && material.alphaMode == AlphaMode::Opaque &&
        material.maps.starts_with("textures/")) {
        const float shift = Random(piece.copy->seed).range(0, kTextureShift);
        std::vector<Vertex> vertices(shifted.vertices.begin(), shifted.vertices.end());
        for (Vertex& vertex : vertices) {
            vertex.uv.x += shift;
        }
        shifted.vertices = std::move(vertices);
    }
    return shifted;
}

void fill(Primitive& primitive, const std::vector<Piece>& pieces, const Material& material) {
    PrimitiveMerger merger;
    for (const Piece& piece : pieces) {
        const std::optional<vec3>& paint = piece.copy->paint;
        merger.add(withShiftedTexture(piece, material), piece.transform, paint ? &*paint : nullptr);
    }
    Primitive merged = merger.merged();
    merged.material = primitive.material;
    merged.castsShadow = primitive.castsShadow;
    primitive = std::move(merged);
}

class Merger {
  public:
    explicit Merger(float cellSize) : cellSize_(cellSize) {}

    void add(const Copy& copy) {
        const Shape& shape = copy.posed ? *copy.posed : *copy.shape;
        std::vector<Target> targets;
        const Target root = rootTarget(copy);
        for (std::size_t index = 0; index < shape.model.nodes.size(); ++index) {
            const Node& node = shape.model.nodes[index];
            Target target = node.parent < 0 ? root : targets[node.parent];
            if (node.extras.has("motion") && !copy.is("backdrop") && !copy.is("afloat")) {
                target = addMover(readMover(copy, node), copy, shape.nodeTransforms[index]);
            } else if (const Value* animation = node.extras.find("animation")) {
                target = {groupNamed(copy.name + "/" + node.name, NodeRole::Backdrop),
                          animated(*animation, target.transform * node.transform)};
                target.group->node.extras.set("animation", *animation);
            } else {
                target.transform = target.transform * node.transform;
            }
            targets.push_back(target);
            for (const Primitive& primitive : node.primitives) {
                addPiece(*target.group, shape.model.materials[primitive.material],
                         {&primitive, &copy, target.transform, node.extras.has("animation")});
            }
        }
    }

    MergedLevel finish() {
        struct Task {
            std::size_t node;
            std::size_t primitive;
            const std::vector<Piece>* pieces;
        };
        std::vector<Task> tasks;
        Model& model = result_.model;
        for (auto& [name, group] : groups_) {
            for (const auto& [key, pieces] : group.pieces) {
                tasks.push_back({model.nodes.size(), group.node.primitives.size(), &pieces});
                group.node.primitives.push_back(
                    {.material = std::get<0>(key), .castsShadow = std::get<1>(key)});
            }
            model.nodes.push_back(std::move(group.node));
        }
        parallelFor(tasks.size(), [&](std::size_t index) {
            Primitive& merged = model.nodes[tasks[index].node].primitives[tasks[index].primitive];
            fill(merged, *tasks[index].pieces, model.materials[merged.material]);
        });
        return std::move(result_);
    }

  private:
    /// Where a prop's node goes, and the way from its space to that group's.
    struct Target {
        Group* group;
        mat4 transform;
    };

    static Mover readMover(const Copy& copy, const Node& node) {
        return {.node = copy.name + "/" + node.name,
                .motion = readMotion(node.extras["motion"]),
                .axis = node.extras["axis"].vec3(),
                .angle = node.extras.has("angle") ? node.extras["angle"].number() : 0,
                .period = node.extras["period"].number(),
                .marker = (*copy.place)["marker"].text()};
    }

    Group* groupNamed(const std::string& name, NodeRole role) {
        Group& group = groups_[name];
        group.node.name = name;
        group.node.extras = nodeExtras(role);
        return &group;
    }

    /// A stretch goes into its vertices, so that it keeps its shape as it turns.
    Target addMover(Mover mover, const Copy& copy, const std::optional<mat4>& inModel) {
        const mat4 pivot = inModel ? copy.transform * *inModel : copy.transform;
        Target target{groupNamed(mover.node, NodeRole::Mover), mat4(1)};
        mat4& transform = target.group->node.transform;
        transform = pivot;
        if (copy.stretch() != vec3(1)) {
            transform = copy.transform * scaling(1.0F / copy.stretch()) * inModel.value_or(mat4(1));
            transform[3] = pivot[3];
            target.transform = glm::inverse(transform) * pivot;
            const float sense = glm::sign(glm::determinant(mat3(target.transform)));
            mover.axis = sense * glm::normalize(transformDirection(target.transform, mover.axis));
        }
        result_.movers.push_back(std::move(mover));
        return target;
    }

    Target rootTarget(const Copy& copy) {
        if (copy.performer) {
            return {groupNamed(copy.name, NodeRole::StandIn), copy.transform};
        }
        if (copy.is("afloat")) {
            return addMover({.node = copy.name, .motion = Motion::Float}, copy, std::nullopt);
        }
        const bool backdrop = copy.is("backdrop");
        const NodeRole role = backdrop ? NodeRole::Backdrop : NodeRole::Static;
        const Bounds bounds = copy.bounds();
        if (std::max(bounds.size().x, bounds.size().z) > cellSize_ * kLargestInCell) {
            return {groupNamed(copy.name, role), copy.transform};
        }
        const ivec3 cell(glm::floor(bounds.centre() / cellSize_));
        const std::string name =
            fmt::format("{}({},{})", backdrop ? "backdrop" : "cell", cell.x, cell.z);
        return {groupNamed(name, role), copy.transform};
    }

    Group& groupFor(const Material& material, Group& shared) {
        const NodeRole role = readNodeRole(shared.node.extras);
        if (!material.imported || material.alphaMode != AlphaMode::Blend ||
            sorted_ == kMostSorted || role == NodeRole::Mover || role == NodeRole::StandIn) {
            return shared;
        }
        return *groupNamed(fmt::format("{}/blended.{}", shared.node.name, ++sorted_), role);
    }

    void addPiece(Group& group, const Material& material, const Piece& piece) {
        if (indicesWithin(*piece.source, piece.copy->coarsening).empty()) {
            return;
        }
        const auto [known, isNew] = materials_.try_emplace(&material);
        if (isNew) {
            known->second = internMaterial(result_.model, material);
        }
        const bool shadow = piece.source->castsShadow && piece.copy->is("shadow");
        groupFor(material, group)
            .pieces[{known->second, shadow, piece.source->tangents.empty()}]
            .push_back(piece);
    }

    float cellSize_;
    std::size_t sorted_ = 0;
    std::map<std::string, Group> groups_;
    std::map<const Material*, std::size_t> materials_;  ///< for look-up only, never iterated
    MergedLevel result_;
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

MergedLevel mergeCopies(const std::vector<Copy>& copies, float cellSize) {
    Merger merger(cellSize);
    for (const Copy& copy : copies) {
        merger.add(copy);
    }
    return merger.finish();
}

}  // namespace salt::kinds::level
