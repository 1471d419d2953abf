#include "runtime/engine/render/scene.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <optional>
#include <tuple>

#include "common/cache/level/waves.hpp"
#include "common/core/error.hpp"
#include "runtime/engine/device/context.hpp"

namespace salt::inline engine::render {
namespace {

/// Over which what floats feels the waves.
constexpr float kHullLength = 6;  // metres
/// How far the vertex shader may carry an animated part.
constexpr float kAnimationReach = 40;  // metres
constexpr float kUsualCellSize = 12;   // metres
// Enough for the most machines that a game can have, so that no frame allocates.
constexpr std::size_t kMovingParts = 1024;

bool mirrors(const mat4& matrix) {
    return glm::determinant(mat3(matrix)) < 0;
}

mat4 floated(const mat4& rest, double time) {
    const vec3 origin = rest[3];
    return translation(origin) * rideWaves(wavesAt(time), {origin.x, origin.z}, kHullLength) *
           translation(-origin) * rest;
}

/// From the node's space to the world.
mat4 placeMover(const Mover& mover, const mat4& rest, double time, float thrown) {
    const float cycle = kTau * static_cast<float>(std::fmod(time / mover.period, 1));
    switch (mover.motion) {
        case Motion::Spin:
            return rest * rotation(mover.axis, cycle);
        case Motion::Sway:
            return rest * rotation(mover.axis, mover.angle * std::sin(cycle));
        case Motion::Lever:
        case Motion::Swing:
        case Motion::Slide:
            return rest * mover.thrown(thrown);
        case Motion::Float:
            break;
    }
    return floated(rest, time);
}

int readAnimation(const Value& extras) {
    const Value* name = extras.find("animation");
    if (name == nullptr) {
        return kAnimationNone;
    }
    if (name->text() != "birds" && name->text() != "blink") {
        name->fail("unknown animation '" + name->text() + "'");
    }
    return name->text() == "birds" ? kAnimationBirds : kAnimationBlink;
}

}  // namespace

Scene::Scene(assets::TextureReader& textures, const Level& level, const LevelModels& levelModels,
             int textureSide)
    : level_(level), isSoftware_(device::capabilities().isSoftware), maps_(textures, textureSide) {
    // Bank 0 always exists, for the draws that read no map.
    maps_.add(std::vector<Material>(1));
    for (const Model& model : levelModels.fixed) {
        upload(model);
        sortLevel(model);
    }
    const Value* cellSize = levelModels.fixed.front().extras.find("cell_size");
    formCells(cellSize != nullptr ? std::max(cellSize->number(), 1.0F) : kUsualCellSize);
    poses_.keep();
    addPerformers(levelModels.performers);
    list_.reserve(fixed_.size() + kMovingParts);
    seen_.reserve(fixed_.size() + kMovingParts);
    moving_.reserve(kMovingParts);
    movingCasters_.reserve(kMovingParts);
    wasCast_.reserve(kMovingParts);
    addScatter(levelModels.scatter, levelModels.scattered);
    dissolving_.reserve(techniques_.contains(Technique::Foliage) ? kMovingParts : 0);
}

Scene::Uploaded& Scene::upload(const Model& model) {
    maps_.add(model.materials);
    Uploaded& uploaded =
        models_.emplace_back(Uploaded{assets::Mesh(model, isSoftware_), {}, restPose(model)});
    list_.prepare(uploaded.mesh);
    for (const Material& material : model.materials) {
        uploaded.looks.emplace_back(material, maps_);
    }
    for (const mat4& rest : uploaded.restPose) {
        uploaded.inverseRestPose.push_back(glm::inverse(rest));
    }
    return uploaded;
}

ModelId Scene::add(const Model& model) {
    Uploaded& uploaded = upload(model);
    if (isPosable(model)) {
        for (Node& node : uploaded.rig.emplace(model).nodes) {
            node.primitives.clear();
        }
    }
    for (const assets::Mesh::Part& part : uploaded.mesh.parts()) {
        need(uploaded.looks[part.material].moving(uploaded.rig.has_value()), true);
    }
    return ModelId{models_.size() - 1};
}

void Scene::need(const Look& look, bool moves) {
    techniques_.insert({look.technique, look.caster(moves).value_or(look.technique)});
    if (look.emissionApart != vec3(0)) {
        techniques_.insert(Technique::Emission);
    }
}

void Scene::addPerformers(const std::map<std::string, Model>& models) {
    std::map<std::string, ModelId> ids;
    for (const auto& [path, model] : models) {
        ids[path] = add(model);
    }
    for (const Performer& performer : level_.performers) {
        const ModelId id = ids.at(performer.model);
        const std::vector<AnimationClip>& clips = models_[static_cast<std::size_t>(id)].rig->clips;
        const AnimationClip& clip = *std::ranges::find(clips, performer.clip, &AnimationClip::name);
        playing_.push_back({&performer, id, &clip, clip.duration()});
    }
}

void Scene::sortLevel(const Model& model) {
    const Uploaded& uploaded = models_.back();
    const float firstPose = poses_.next();
    for (const mat4& matrix : uploaded.restPose) {
        poses_.add(matrix);
    }
    for (const assets::Mesh::Part& part : uploaded.mesh.parts()) {
        const Node& node = model.nodes[part.node];
        const NodeRole role = readNodeRole(node.extras);
        if (part.skinned || node.skin >= 0 || !node.weights.empty()) {
            node.extras.fail("a level cannot hold a skinned or morphed node");
        }
        Look look = uploaded.looks[part.material].inLivery(node.livery, part.paintable);
        if (role == NodeRole::Mover && models_.size() == 1) {
            const auto named = [&](const Mover& mover) { return mover.node == node.name; };
            const auto mover = std::find_if(level_.movers.begin(), level_.movers.end(), named);
            if (mover == level_.movers.end()) {
                node.extras.fail(fmt::format("the level has no mover named '{}'", node.name));
            }
            movingParts_.push_back(
                {static_cast<std::size_t>(mover - level_.movers.begin()), &part, look});
            need(look.moving(false), true);
            continue;
        }
        if (role == NodeRole::Ground && look.technique == Technique::Solid) {
            look.technique = Technique::Ground;
        }
        if (role == NodeRole::Terrain && level_.hasTerrain) {
            look.technique = Technique::Terrain;
        }
        const mat4& matrix = uploaded.restPose[part.node];
        look.record.firstPose = firstPose + static_cast<float>(part.node);
        Bounds bounds = transformBounds(matrix, part.bounds);
        if (const int animation = readAnimation(node.extras); animation != kAnimationNone) {
            look.record.animation = static_cast<float>(animation);
            look.technique = Technique::Posed;
            bounds = {bounds.min - kAnimationReach, bounds.max + kAnimationReach};
        }
        if (look.isPlant() && level_.isIndoors(bounds.centre())) {
            look.shelter();
        }
        need(look, false);
        fixed_.push_back({&uploaded.mesh, &part, look, bounds, largestScale(matrix),
                          mirrors(matrix), part.castsShadow});
    }
}

/// A part much larger than a cell would keep its neighbours from being culled, so it goes alone.
void Scene::formCells(float size) {
    std::map<std::tuple<float, float, std::size_t>, std::size_t> numbers;
    for (std::size_t index = 0; index < fixed_.size(); ++index) {
        const Bounds& bounds = fixed_[index].bounds;
        const vec3 place = glm::floor(bounds.centre() / size);
        const bool isLarge = std::max(bounds.size().x, bounds.size().z) > 2 * size;
        const auto [known, isNew] =
            numbers.try_emplace({place.x, place.z, isLarge ? index + 1 : 0}, cells_.size());
        Cell& cell = isNew ? cells_.emplace_back() : cells_[known->second];
        cell.bounds.add(bounds);
        cell.parts.push_back(&fixed_[index]);
    }
}

Scene::Shown& Scene::showMoving(const Uploaded& model, const assets::Mesh::Part& part, Look look,
                                const mat4& matrix) {
    look = look.moving(model.rig.has_value());
    look.record.firstPose = poses_.add(matrix);
    return moving_.emplace_back(
        Shown{&model.mesh, &part, look, transformBounds(matrix, part.bounds),
              glm::length(vec3(matrix[0])), mirrors(matrix), part.castsShadow});
}

void Scene::deform(Shown& shown, std::span<const float> weights, int skin) {
    DrawRecord& record = shown.look.record;
    poses_.addWeights(weights, record);
    if (skin >= 0) {
        record.firstPose = firstJoints_[skin];
        record.jointsPerVertex = 4;
    }
    shown.bounds = poses_.boundsOf(*shown.part, weights, record.firstPose);
}

void Scene::show(const Instance& instance, const mat4& transform, bool inHand,
                 std::span<const std::vector<float>> weights) {
    const Uploaded& model = models_.at(static_cast<std::size_t>(instance.model));
    const std::span<const mat4> pose = instance.pose.empty() ? model.restPose : instance.pose;
    if (pose.size() != model.restPose.size()) {
        fail("a pose has {} matrices for a model of {} nodes", pose.size(), model.restPose.size());
    }
    firstJoints_.clear();
    for (const Skin& skin : model.rig ? std::span(model.rig->skins) : std::span<const Skin>()) {
        firstJoints_.push_back(poses_.next());
        for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
            poses_.add(transform * pose[skin.joints[joint]] * skin.inverseBinds[joint]);
        }
    }
    const std::size_t firstPart = moving_.size();
    float firstBone = 0;
    Bounds joints;
    Bounds whole;
    for (const assets::Mesh::Part& part : model.mesh.parts()) {
        if (!part.skinned && pose[part.node] == mat4(0)) {
            continue;
        }
        Shown& shown =
            showMoving(model, part, model.looks[part.material], transform * pose[part.node]);
        if (part.skinned && joints.empty()) {
            firstBone = shown.look.record.firstPose + 1;
            for (std::size_t node = 0; node < pose.size(); ++node) {
                poses_.add(transform * pose[node] * model.inverseRestPose[node]);
                joints.add(transformPoint(transform, pose[node][3]));
            }
        }
        if (part.skinned) {
            // No vertex is further from its joint than the part is across.
            const float reach = glm::length(part.bounds.size()) * shown.scale;
            shown.bounds = {joints.min - reach, joints.max + reach};
            shown.look.record.firstPose = firstBone;
        }
        if (model.rig && !part.skinned) {
            const Node& node = model.rig->nodes[part.node];
            deform(shown, weights.empty() ? node.weights : weights[part.node], node.skin);
        }
        shown.look.record.emission *= instance.glow;
        shown.look.emissionApart *= instance.glow;
        shown.look.record.flash = instance.flash;
        shown.look.record.scorch = instance.scorch;
        shown.look.record.inHand = inHand ? 1 : 0;
        whole.add(shown.bounds);
    }
    if (!inHand && !whole.empty()) {
        movingCasters_.push_back({whole, firstPart, moving_.size()});
    }
}

void Scene::play(const Playing& playing, double time) {
    const Performer& performer = *playing.performer;
    Uploaded& model = models_[static_cast<std::size_t>(playing.model)];
    model.pose.set(*model.rig, *playing.clip, performer.clipTime(playing.duration, time));
    const std::size_t first = moving_.size();
    show({.model = playing.model, .pose = model.pose.nodes},
         performer.afloat ? floated(performer.transform, time) : performer.transform, false,
         model.pose.weights);
    for (Shown& shown : std::span(moving_).subspan(first)) {
        shown.castsShadow = shown.castsShadow && performer.castsShadow;
    }
}

void Scene::pose(const Frame& frame, const mat4& worldFromEye) {
    moving_.clear();
    movingCasters_.clear();
    poses_.clear();

    const Uploaded& level = models_.front();
    for (const auto& [mover, part, look] : movingParts_) {
        const float thrown = mover < frame.levers.size() ? frame.levers[mover] : 0;
        const mat4 matrix =
            placeMover(level_.movers[mover], level.restPose[part->node], frame.time, thrown);
        const Bounds bounds = showMoving(level, *part, look, matrix).bounds;
        movingCasters_.push_back({bounds, moving_.size() - 1, moving_.size()});
    }
    for (const Playing& playing : playing_) {
        play(playing, frame.time);
    }
    for (const Instance& instance : frame.instances) {
        show(instance, instance.transform, false);
    }
    for (const Instance& instance : frame.firstPerson) {
        show(instance, worldFromEye * instance.transform, true);
    }
    poses_.bind();
}

}  // namespace salt::inline engine::render
