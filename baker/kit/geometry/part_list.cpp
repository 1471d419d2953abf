#include "baker/kit/geometry/part_list.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <glm/matrix.hpp>
#include <map>
#include <tuple>

#include "baker/kit/geometry/lod.hpp"
#include "baker/kit/geometry/rooms.hpp"
#include "baker/kit/geometry/simplify.hpp"
#include "common/cache/collision/shapes.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/model/sway.hpp"
#include "common/core/error.hpp"
#include "common/image/colour.hpp"
#include "common/math/exact.hpp"
#include "common/math/random.hpp"

namespace salt::inline kit::geometry {
namespace {

constexpr int kMostBones = 256;
constexpr float kLargestUvShift = 4;  // metres

Vertex pack(const MeshVertex& vertex, Paint paint) {
    const float brightest = std::max({vertex.colour.r, vertex.colour.g, vertex.colour.b});
    const float boost = std::clamp(std::ceil((brightest - 1) * 85), 0.0F, 255.0F);
    const vec3 colour = vertex.colour / (1 + boost / 85);
    return {
        vertex.position,
        vertex.normal,
        vertex.uv,
        {toByte(colour.r), toByte(colour.g), toByte(colour.b), 255},
        {static_cast<std::uint8_t>(paint.srgb >> 16), static_cast<std::uint8_t>(paint.srgb >> 8),
         static_cast<std::uint8_t>(paint.srgb), static_cast<std::uint8_t>(boost)}};
}

/// glm's general inverse does not keep the last row exact, which glTF asks for.
mat4 affineInverse(const mat4& matrix) {
    mat4 inverse(glm::inverse(mat3(matrix)));
    inverse[3] = vec4(-transformDirection(inverse, matrix[3]), 1);
    return inverse;
}

/// A node's frame without scale or mirroring, which go into its vertices instead.
mat4 rigid(const mat4& frame) {
    const vec3 z = glm::normalize(vec3(frame[2]));
    const vec3 x = glm::normalize(glm::cross(vec3(frame[1]), z));
    return {vec4(x, 0), vec4(glm::cross(z, x), 0), vec4(z, 0), frame[3]};
}

/// The name of the door that carries a node, or none.
std::string doorOf(const Model& model, int node) {
    while (node >= 0 && !isDoor(model.nodes[node].extras)) {
        node = model.nodes[node].parent;
    }
    return node < 0 ? "" : model.nodes[node].name;
}

/// Its colliders and its triggers know a door by its name, so a second one is "leaf.2".
std::string unusedName(const Model& model, const std::string& wanted) {
    std::set<std::string_view> used;
    for (const Node& node : model.nodes) {
        used.insert(node.name);
    }
    std::string name = wanted;
    for (int number = 2; used.contains(name); ++number) {
        name = wanted + "." + std::to_string(number);
    }
    return name;
}

void appendTo(Value& extras, std::string_view key, Value item) {
    Value* list = extras.find(key);
    (list != nullptr ? *list : extras.set(key, Value::list())).push(std::move(item));
}

}  // namespace

Paint::Paint(vec3 linear) : srgb(0) {
    for (int channel = 0; channel < 3; ++channel) {
        srgb = srgb << 8 | toByte(linearToSrgb(linear[channel]));
    }
}

Part& Part::at(vec3 position) {
    position_ = position;
    return *this;
}

Part& Part::yawed(float angle) {
    turn_ = rotation({0, 1, 0}, angle) * turn_;
    return *this;
}

Part& Part::pitched(float angle) {
    turn_ = rotation({1, 0, 0}, angle) * turn_;
    return *this;
}

Part& Part::rolled(float angle) {
    turn_ = rotation({0, 0, 1}, angle) * turn_;
    return *this;
}

Part& Part::along(vec3 direction) {
    const vec3 axis = glm::cross({0, 1, 0}, direction);
    turn_ = rotation(unitOr(axis, {1, 0, 0}), exact::atan2(glm::length(axis), direction.y)) * turn_;
    return *this;
}

Part& Part::scaled(vec3 factors) {
    scale_ *= factors;
    return *this;
}

Part& Part::finish(const Finish& finish) {
    finish_ = finish;
    return material(finish.material);
}

Part& Part::material(std::string_view name) {
    material_ = name;
    return *this;
}

Part& Part::paint(Paint colour) {
    finish_.paint = colour;
    return *this;
}

Part& Part::paintable() {
    finish_.paintable = true;
    return *this;
}

Part& Part::shade(float factor) {
    return shade(vec3(factor));
}

Part& Part::shade(vec3 factors) {
    shade_ *= factors;
    return *this;
}

Part& Part::worn(float amount) {
    finish_.wear = amount;
    return *this;
}

Part& Part::noShadow() {
    finish_.castsShadow = false;
    return *this;
}

Part& Part::keepUv() {
    keepUv_ = true;
    return *this;
}

Part& Part::solid(SurfaceType surface, Fit fit) {
    fit_ = {fit, surface};
    return *this;
}

Part& Part::coarse(float error, Mesh standIn) {
    standIns_.push_back({error, std::move(standIn)});
    return *this;
}

Part& Part::goneAt(float error) {
    return coarse(error, {});
}

mat4 Part::placement() const {
    return frame_ * translation(position_) * turn_ * scaling(scale_);
}

Mesh Part::dressed(const Mesh& mesh, const Weathering& weathering, std::uint32_t seed) const {
    Mesh result = transformed(finish_.grained ? grainProjected(mesh) : mesh, placement());
    if (finish_.wear > 0) {
        result = wornEdges(result, finish_.wear, seed);
    }
    if (!finish_.clean && weathering.dirt + weathering.occlusion + weathering.groundBand > 0) {
        result = weathered(std::move(result), weathering, seed);
    }
    for (MeshVertex& vertex : result.vertices) {
        vertex.colour *= shade_ * finish_.shade;
    }
    return result;
}

Primitive Part::toPrimitive(const Weathering& weathering, std::uint32_t seed, vec2 uvShift,
                            int bone) const {
    Mesh mesh = dressed(mesh_, weathering, seed);
    Primitive primitive{.indices = mesh.indices};
    std::size_t fewest = mesh.indices.size();
    float sway = 0;
    for (const MeshVertex& vertex : mesh.vertices) {
        sway = swaying_ ? std::max(sway, swaying_->reach(vertex.position)) : 0;
    }
    for (const float error : kAllLodErrors) {
        const StandIn* standIn = nullptr;
        for (const StandIn& candidate : standIns_) {
            standIn = candidate.error <= error ? &candidate : standIn;
        }
        if (error > kLodErrors.back() && (standIn == nullptr || standIn->error != error)) {
            continue;
        }
        std::vector<std::uint32_t> indices;
        if (standIn != nullptr) {
            const Mesh coarse = dressed(standIn->mesh, weathering, seed);
            for (const std::uint32_t index : coarse.indices) {
                indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()) + index);
            }
            mesh.vertices.insert(mesh.vertices.end(), coarse.vertices.begin(),
                                 coarse.vertices.end());
        } else {
            // Vertices that only the wind needs stay until its bends are too small to see.
            indices = error < sway / 2 ? mesh.indices : simplify(mesh, error);
        }
        if (standIn != nullptr || indices.size() < fewest) {
            fewest = indices.size();
            primitive.lods.push_back({std::move(indices), error});
        }
    }
    std::vector<Vertex> vertices;
    for (MeshVertex vertex : mesh.vertices) {
        vertex.colour = swaying_ ? glm::min(vertex.colour, 1.0F) : vertex.colour;
        vertices.push_back(pack(vertex, finish_.paint));
        if (swaying_) {
            vertices.back().paint[3] = swayByte(swaying_->reach(vertex.position));
        }
        vertices.back().uv += keepUv_ ? vec2(0) : uvShift;
    }
    if (bone >= 0) {
        primitive.bones = Bytes(vertices.size(), static_cast<std::uint8_t>(bone));
    }
    primitive.vertices = std::move(vertices);
    return primitive;
}

struct PartList::Contents {
    std::uint32_t seed = 0;
    Weathering weathering;
    std::deque<Part> parts;  ///< a deque, so that add() can hand out references
    Model model{.nodes = {{.name = "root"}}};
    std::vector<mat4> pose = {mat4(1)};
    std::vector<bool> isBone = {false};
};

PartList::PartList(std::uint32_t seed) : contents_(std::make_shared<Contents>()) {
    contents_->seed = seed;
}

Part& PartList::add(Mesh mesh) const {
    Part& part = contents_->parts.emplace_back();
    part.mesh_ = std::move(mesh);
    part.node_ = node_;
    part.frame_ = frame_;
    part.finish_ = finish_;
    part.material_ = material_;
    part.swaying_ = swaying_;
    return part;
}

PartList PartList::within(const mat4& frame) const {
    PartList inner = *this;
    inner.frame_ = frame_ * frame;
    return inner;
}

PartList PartList::at(vec3 origin, float yaw, float pitch, float roll) const {
    return within(translation(origin) * orientation(yaw, pitch, roll));
}

std::vector<PartList> PartList::bothSides(int axis) const {
    vec3 mirror(1);
    mirror[axis] = -1;
    return {*this, within(scaling(mirror))};
}

PartList PartList::with(const Finish& finish) const {
    PartList inner = *this;
    inner.finish_ = finish;
    inner.material_ = finish.material;
    return inner;
}

PartList PartList::swaying(const Swaying& swaying) const {
    const auto reach = [own = swaying.reach, toFrame = affineInverse(frame_),
                        scale = largestScale(frame_)](vec3 point) {
        return scale * own(transformPoint(toFrame, point));
    };
    PartList inner = *this;
    inner.swaying_ = std::make_shared<const Swaying>(Swaying{reach, swaying.sway});
    return inner;
}

PartList PartList::node(std::string name, Value extras) const {
    if (isDoor(extras)) {
        name = unusedName(contents_->model, name);
        // rigid() reverses the X of a mirrored frame, and a mirror reverses a turn.
        if (glm::determinant(mat3(frame_)) < 0) {
            const vec3 flip = extras.has("distance") ? vec3(-1, 1, 1) : vec3(1, -1, -1);
            extras.set("axis", extras["axis"].vec3() * flip + 0.0F);
        }
    }
    PartList inner = *this;
    inner.node_ = static_cast<int>(contents_->pose.size());
    contents_->model.nodes.push_back(
        {.name = std::move(name),
         .parent = node_,
         .transform = affineInverse(contents_->pose[node_]) * rigid(frame_),
         .extras = std::move(extras)});
    contents_->pose.push_back(rigid(frame_));
    contents_->isBone.push_back(false);
    return inner;
}

PartList PartList::bone(std::string name, Value extras) const {
    if (contents_->pose.size() >= kMostBones) {
        fail("bone '{}' comes after {} nodes, which is the limit", name, kMostBones);
    }
    PartList inner = node(std::move(name), std::move(extras));
    contents_->isBone.back() = true;
    return inner;
}

void PartList::collider(vec3 centre, vec3 size, SurfaceType surface) const {
    collider(Collider{{centre - size / 2.0F, centre + size / 2.0F}, surface});
}

void PartList::collider(const Mesh& shape, SurfaceType surface) const {
    for (const Collider& fitted : fitColliders(shape, {.surface = surface}).colliders) {
        collider(fitted);
    }
}

void PartList::collider(const Collider& collider) const {
    contents_->model.colliders.push_back(transformed(collider, frame_));
    contents_->model.colliders.back().owner = doorOf(contents_->model, node_);
}

void PartList::indoors(const Bounds& room) const {
    addRoom(contents_->model.extras, transformed(Room{room}, frame_));
}

void PartList::roofHole(const Bounds& column) const {
    addRoofHole(contents_->model.extras, transformBounds(frame_, column));
}

void PartList::lamp(Lamp lamp) const {
    appendTo(contents_->model.extras, "lamps", toValue(transformed(lamp, frame_)));
}

void PartList::label(LabelSlot slot) const {
    appendTo(contents_->model.extras, "labels", toValue(transformed(std::move(slot), frame_)));
}

void PartList::weather(const Weathering& weathering) const {
    contents_->weathering = weathering;
}

std::set<std::string> PartList::materials() const {
    std::set<std::string> names;
    for (const Part& part : contents_->parts) {
        if (!part.mesh_.indices.empty() && !part.material_.empty()) {
            names.insert(part.material_);
        }
    }
    return names;
}

Model PartList::toModel(const MaterialLookup& lookUp) const {
    Model model = contents_->model;
    const int skin = static_cast<int>(model.nodes.size());
    std::vector<std::pair<std::string, std::optional<Sway>>> materials;
    // By node, material, casting a shadow and being paintable.
    std::map<std::tuple<int, std::size_t, bool, bool>, PrimitiveMerger> buckets;
    Random random(contents_->seed);
    for (const Part& part : contents_->parts) {
        const vec2 uvShift = random.inBox(vec3(0), vec3(kLargestUvShift));
        if (part.mesh_.indices.empty()) {
            continue;
        }
        if (part.material_.empty()) {
            fail("a part of node '{}' has no material", model.nodes[part.node_].name);
        }
        const std::pair wanted(part.material_,
                               part.swaying_ ? std::optional(part.swaying_->sway) : std::nullopt);
        const std::size_t material = std::ranges::find(materials, wanted) - materials.begin();
        if (material == materials.size()) {
            materials.push_back(wanted);
            model.materials.emplace_back(lookUp(part.material_)).sway = wanted.second;
        }
        const bool skinned = contents_->isBone[part.node_];
        buckets[{skinned ? skin : part.node_, material, part.finish_.castsShadow,
                 part.finish_.paintable}]
            .add(part.toPrimitive(contents_->weathering, contents_->seed, uvShift,
                                  skinned ? part.node_ : -1),
                 skinned ? mat4(1) : affineInverse(contents_->pose[part.node_]));
        if (part.fit_.fit != Fit::None) {
            const Mesh sized = transformed(part.mesh_, scaling(part.scale_));
            for (const Collider& fitted : fitColliders(sized, part.fit_).colliders) {
                model.colliders.push_back(
                    transformed(fitted, part.frame_ * translation(part.position_) * part.turn_));
                model.colliders.back().owner = doorOf(model, part.node_);
            }
        }
    }
    for (const auto& [key, merger] : buckets) {
        const auto [node, material, castsShadow, paintable] = key;
        if (node == std::ssize(model.nodes)) {
            model.nodes.push_back({.name = "skin"});
        }
        Primitive& primitive = model.nodes[node].primitives.emplace_back(merger.merged());
        primitive.material = material;
        primitive.castsShadow = castsShadow;
        primitive.paintable = paintable;
    }
    return model;
}

}  // namespace salt::inline kit::geometry
