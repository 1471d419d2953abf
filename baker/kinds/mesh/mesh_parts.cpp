#include "baker/kinds/mesh/mesh_parts.hpp"

#include <algorithm>

#include "baker/kinds/mesh/pieces.hpp"
#include "baker/kit/geometry/rooms.hpp"
#include "common/cache/collision/shapes.hpp"
#include "common/cache/model/fittings.hpp"
#include "common/core/error.hpp"

namespace salt::kinds::mesh {
namespace {

/// Meshes within meshes multiply.
constexpr std::size_t kMostItems = 20'000;

bool bends(const Node& node) {
    return node.skin >= 0 || std::ranges::any_of(node.primitives, [](const Primitive& primitive) {
               return !primitive.bones.empty();
           });
}

template <typename Fitting>
void addFittings(Value& extras, const char* key, const std::vector<Fitting>& fittings,
                 const mat4& frame) {
    for (const Fitting& fitting : fittings) {
        Value& list = extras.has(key) ? *extras.find(key) : extras.set(key, Value::list());
        if (list.items().size() == kMostItems) {
            fail("it brings the mesh over {} {}, which is the limit", kMostItems, key);
        }
        list.push(toValue(transformed(fitting, frame)));
    }
}

}  // namespace

Param meshPartTable() {
    constexpr std::array kPlacing = {"at",   "turn",     "scale",  "count",
                                     "step", "step_yaw", "mirror", "solid"};
    Schema fields = pieceSchema();
    std::erase_if(
        fields, [&](const Param& field) { return std::ranges::count(kPlacing, field.name) == 0; });
    return param::table("mesh", joined({param::text("mesh", "", "its name").required()}, fields),
                        "another [mesh], as it is");
}

void addMeshPart(Model& model, const std::string& name, const Value& part, const Model& other) {
    if (std::ranges::any_of(other.nodes, bends)) {
        fail("'{}' has a skin, so only a level can place it", part["mesh"].text());
    }
    const std::size_t firstMaterial = model.materials.size();
    model.materials.insert(model.materials.end(), other.materials.begin(), other.materials.end());
    int number = 0;
    for (const mat4& copy : copiesOf(part)) {
        const mat4 frame = copy * scaling(part["scale"].vec3());
        const int root = static_cast<int>(model.nodes.size());
        const std::string label = fmt::format("{}.{}", name, ++number);
        model.nodes.push_back({.name = label, .parent = 0, .transform = frame});
        for (Node node : other.nodes) {
            node.name = label + "." + node.name;
            node.parent += root + 1;
            for (Primitive& primitive : node.primitives) {
                primitive.material += firstMaterial;
            }
            model.nodes.push_back(std::move(node));
        }
        for (const Collider& collider : other.colliders) {
            if (part["solid"].flag()) {
                Collider& placed = model.colliders.emplace_back(transformed(collider, frame));
                placed.owner = placed.owner.empty() ? "" : label + "." + placed.owner;
            }
        }
        const Value* rooms = model.extras.find("indoors");
        if (std::max({model.nodes.size(), model.colliders.size(),
                      rooms != nullptr ? rooms->items().size() : 0}) > kMostItems) {
            fail("it brings the mesh over {} nodes, colliders or rooms, which is the limit",
                 kMostItems);
        }
        for (const Room& room : geometry::roomsOf(other.extras)) {
            geometry::addRoom(model.extras, geometry::transformed(room, frame));
        }
        for (const Bounds& column : geometry::roofHolesOf(other.extras)) {
            geometry::addRoofHole(model.extras, transformBounds(frame, column));
        }
        addFittings(model.extras, "lamps", readLamps(other.extras), frame);
        addFittings(model.extras, "labels", readLabelSlots(other.extras), frame);
    }
}

}  // namespace salt::kinds::mesh
