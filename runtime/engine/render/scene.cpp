#include "runtime/engine/render/scene.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <optional>
#include <set>

#include "common/cache/cache.hpp"
#include "common/cache/level/waves.hpp"
#include "common/cache/model/glb.hpp"
#include "common/core/error.hpp"
#include "runtime/engine/render/occlusion.hpp"

namespace salt::inline engine::render {
namespace {

constexpr const char* kDecalsPath = "level/decals.glb";
/// A part smaller than this many pixels is not drawn, unless it shines.
constexpr float kSmallestPart = 1.5F;
/// At which the first-person model's detail is chosen.
constexpr float kFirstPersonDistance = 0.3F;  // metres
/// Over which what floats feels the waves.
constexpr float kHullLength = 6;  // metres
/// How far the vertex shader may carry an animated part.
constexpr float kAnimationReach = 40;  // metres
// Enough for the most machines that a game can have, so that no frame allocates.
constexpr std::size_t kMovingParts = 1024;
constexpr std::size_t kPoseRows = 8192;

Technique techniqueOf(AlphaMode mode) {
    switch (mode) {
        case AlphaMode::Cutout:
            return Technique::Cutout;
        case AlphaMode::Blend:
            return Technique::Glass;
        case AlphaMode::Decal:
            return Technique::Decal;
        case AlphaMode::Opaque:
            break;
    }
    return Technique::Solid;
}

bool isOpaque(Technique technique) {
    return technique <= Technique::Ground;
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
            return rest * rotation(mover.axis, mover.angle * glm::smoothstep(0.0F, 1.0F, thrown));
        case Motion::Float:
            break;
    }
    const vec3 origin = rest[3];
    return translation(origin) * rideWaves(wavesAt(time), {origin.x, origin.z}, kHullLength) *
           translation(-origin) * rest;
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

std::vector<Model> readLevelModels(const Cache& cache) {
    std::vector<Model> models;
    models.push_back(readGlb(cache.read(kLevelModelPath), cache.shownPath(kLevelModelPath)));
    if (cache.has(kDecalsPath)) {
        models.push_back(readGlb(cache.read(kDecalsPath), cache.shownPath(kDecalsPath)));
    }
    return models;
}

Scene::Scene(const Cache& cache, const Level& level, const std::vector<Model>& levelModels,
             int textureSide)
    : level_(level), maps_(cache, textureSide), poses_(Format::Rgba32F, kPoseRows * sizeof(vec4)) {
    // Bank 0 always exists, for the draws that read no map.
    maps_.add(std::vector<std::string>(1));
    for (const Model& model : levelModels) {
        add(model);
        sortLevel(model);
    }
    list_.reserve(fixed_.size() + kMovingParts);
    moving_.reserve(kMovingParts);
    movingCasters_.reserve(kMovingParts);
    poseRows_.reserve(kPoseRows);
}

ModelId Scene::add(const Model& model) {
    std::vector<std::string> folders;
    for (const Material& material : model.materials) {
        folders.push_back(material.maps);
    }
    maps_.add(folders);

    Uploaded& uploaded = models_.emplace_back(Uploaded{assets::Mesh(model), {}, restPose(model)});
    list_.prepare(uploaded.mesh);
    for (const Material& material : model.materials) {
        uploaded.looks.push_back(lookOf(material));
    }
    for (const mat4& rest : uploaded.restPose) {
        uploaded.inverseRestPose.push_back(glm::inverse(rest));
    }
    return ModelId{models_.size() - 1};
}

Scene::Look Scene::lookOf(const Material& material) const {
    const assets::MaterialMaps::Slot& slot = maps_.slot(material.maps);
    const bool plain = material.maps.empty();
    const bool hasMask = !plain && material.alphaMode == AlphaMode::Opaque;
    const DrawRecord record{
        .tint = plain ? material.colour : material.tint,
        .tintsBase = hasMask && material.tintMode == TintMode::Mask ? 0.0F : 1.0F,
        .layer = static_cast<float>(slot.layer),
        .roughness = material.roughness,
        .metalness = material.metalness,
        .normalStrength = material.normalStrength,
        .emission = material.emission,
        .repeatsPerMetre = material.uvScale / slot.tileSize,
        .variation = material.variation,
        .wetness = material.wetness,
        .porosity = material.porosity,
        .alphaTints = hasMask ? 1.0F : 0.0F,
        .triplanar = material.triplanar ? 1.0F : 0.0F,
        .detail = static_cast<float>(material.detail),
    };
    return {record, techniqueOf(material.alphaMode), slot.bank, material.doubleSided};
}

void Scene::sortLevel(const Model& model) {
    const Uploaded& uploaded = models_.back();
    for (const assets::Mesh::Part& part : uploaded.mesh.parts()) {
        const Node& node = model.nodes[part.node];
        const NodeRole role = readNodeRole(node.extras);
        if (part.skinned) {
            node.extras.fail("a level cannot hold a skinned node");
        }
        if (role == NodeRole::Mover && models_.size() == 1) {
            const auto named = [&](const Mover& mover) { return mover.node == node.name; };
            const auto mover = std::find_if(level_.movers.begin(), level_.movers.end(), named);
            if (mover == level_.movers.end()) {
                node.extras.fail(fmt::format("the level has no mover named '{}'", node.name));
            }
            movingParts_.push_back(
                {static_cast<std::size_t>(mover - level_.movers.begin()), &part});
            continue;
        }
        Look look = uploaded.looks[part.material];
        if (role == NodeRole::Ground && look.technique == Technique::Solid) {
            look.technique = Technique::Ground;
        }
        Bounds bounds = part.bounds;
        if (const int animation = readAnimation(node.extras); animation != kAnimationNone) {
            look.record.animation = static_cast<float>(animation);
            look.technique = Technique::Posed;
            bounds = {bounds.min - kAnimationReach, bounds.max + kAnimationReach};
        }
        fixed_.push_back({&uploaded.mesh, &part, look, bounds});
    }
}

float Scene::addMatrix(const mat4& matrix) {
    const std::size_t index = poseRows_.size() / 3;
    const mat4 rows = glm::transpose(matrix);
    poseRows_.insert(poseRows_.end(), {rows[0], rows[1], rows[2]});
    return static_cast<float>(index);
}

Scene::Shown& Scene::showMoving(const Uploaded& model, const assets::Mesh::Part& part,
                                const mat4& matrix) {
    Look look = model.looks[part.material];
    look.record.firstPose = addMatrix(matrix);
    if (look.technique == Technique::Solid) {
        look.technique = Technique::Posed;
    }
    return moving_.emplace_back(Shown{&model.mesh, &part, look,
                                      transformBounds(matrix, part.bounds),
                                      glm::length(vec3(matrix[0]))});
}

void Scene::show(const Instance& instance, const mat4& transform, bool inHand) {
    const Uploaded& model = models_.at(static_cast<std::size_t>(instance.model));
    const std::span<const mat4> pose = instance.pose.empty() ? model.restPose : instance.pose;
    if (pose.size() != model.restPose.size()) {
        fail("a pose has {} matrices for a model of {} nodes", pose.size(), model.restPose.size());
    }
    float firstBone = 0;
    Bounds joints;
    Bounds whole;
    for (const assets::Mesh::Part& part : model.mesh.parts()) {
        if (!part.skinned && pose[part.node] == mat4(0)) {
            continue;
        }
        Shown& shown = showMoving(model, part, transform * pose[part.node]);
        if (part.skinned && joints.empty()) {
            firstBone = shown.look.record.firstPose + 1;
            for (std::size_t node = 0; node < pose.size(); ++node) {
                addMatrix(transform * pose[node] * model.inverseRestPose[node]);
                joints.add(transformPoint(transform, pose[node][3]));
            }
        }
        if (part.skinned) {
            // No vertex is further from its joint than the part is across.
            const float reach = glm::length(part.bounds.size()) * shown.scale;
            shown.bounds = {joints.min - reach, joints.max + reach};
            shown.look.record.firstPose = firstBone;
        }
        shown.look.record.emission *= instance.glow;
        shown.look.record.flash = instance.flash;
        shown.look.record.scorch = instance.scorch;
        shown.look.record.inHand = inHand ? 1 : 0;
        whole.add(shown.bounds);
    }
    if (!inHand && !whole.empty()) {
        movingCasters_.push_back(whole);
    }
}

void Scene::pose(const Frame& frame, const mat4& worldFromEye) {
    moving_.clear();
    movingCasters_.clear();
    poseRows_.clear();
    addMatrix(mat4(1));  // for what is fixed, but drawn by a program that poses

    const Uploaded& level = models_.front();
    for (const auto& [mover, part] : movingParts_) {
        const float thrown = mover < frame.levers.size() ? frame.levers[mover] : 0;
        const mat4 matrix =
            placeMover(level_.movers[mover], level.restPose[part->node], frame.time, thrown);
        movingCasters_.push_back(showMoving(level, *part, matrix).bounds);
    }
    for (const Instance& instance : frame.instances) {
        show(instance, instance.transform, false);
    }
    for (const Instance& instance : frame.firstPerson) {
        show(instance, worldFromEye * instance.transform, true);
    }
    poses_.set(poseRows_.data(), poseRows_.size() * sizeof(vec4));
    poses_.bind(kPoseUnit);
}

const DrawList& Scene::collectSamples() {
    std::set<std::pair<Technique, std::size_t>> kinds;
    list_.clear();
    for (const std::vector<Shown>* parts : {&fixed_, &moving_}) {
        for (const auto& [mesh, part, look, bounds, scale] : *parts) {
            if (kinds.emplace(look.technique, look.bank).second) {
                const assets::Mesh::Detail& finest = part->details.front();
                list_.add({look.technique,
                           mesh,
                           look.bank,
                           look.doubleSided,
                           0,
                           part->firstVertex,
                           {finest.firstIndex, std::min(finest.indexCount, 3U)}},
                          look.record);
            }
        }
    }
    list_.close();
    return list_;
}

const DrawList& Scene::collect(const Camera& camera, Purpose purpose, float pixelError) {
    const bool depthOnly = purpose >= Purpose::StaticShadow;
    std::optional<Occlusion> occlusion;
    if (!depthOnly) {
        occlusion.emplace(level_.occluders, camera);
    }
    const auto wanted = [&](const Shown& shown) {
        const Technique technique = shown.look.technique;
        if (shown.look.record.inHand > 0) {
            return purpose == Purpose::Eye;
        }
        if (shown.look.record.animation != kAnimationNone && depthOnly) {
            return false;
        }
        const bool keepsRainOff = isOpaque(technique) || technique == Technique::Glass;
        const bool casts = shown.part->castsShadow && technique < Technique::Ground;
        const bool suits = purpose == Purpose::Mirror      ? technique != Technique::Ground
                           : purpose == Purpose::RainCover ? keepsRainOff
                                                           : !depthOnly || casts;
        return suits && camera.sees(shown.bounds) && !(occlusion && occlusion->hides(shown.bounds));
    };
    const auto consider = [&](const Shown& shown, Technique depthTechnique) {
        if (!wanted(shown)) {
            return;
        }
        const Look& look = shown.look;
        const float pixel = look.record.inHand > 0
                                ? camera.uniforms.pixelAngle * kFirstPersonDistance
                                : camera.pixelSize(shown.bounds);
        const auto& detail = shown.part->detailWithin(pixel * pixelError / shown.scale);
        const bool tiny = glm::length(shown.bounds.size()) < pixel * kSmallestPart;
        if (detail.indexCount == 0 || (tiny && look.record.emission == vec3(0))) {
            return;
        }
        if (depthOnly) {
            list_.add({depthTechnique, shown.mesh, 0, true, 0, shown.part->firstVertex, detail},
                      look.record);
            return;
        }
        // Glass goes back to front, decals in the order they were made, the rest front to back.
        const float distance = camera.distanceTo(shown.bounds);
        const float order = look.technique == Technique::Glass   ? -distance
                            : look.technique == Technique::Decal ? 0
                                                                 : distance;
        list_.add({look.technique, shown.mesh, look.bank, look.doubleSided, order,
                   shown.part->firstVertex, detail},
                  look.record);
    };

    list_.clear();
    if (purpose != Purpose::MovingShadows) {
        for (const Shown& shown : fixed_) {
            consider(shown, Technique::Solid);
        }
    }
    if (!depthOnly || purpose == Purpose::MovingShadows) {
        for (const Shown& shown : moving_) {
            consider(shown, Technique::Posed);
        }
    }
    list_.close();
    return list_;
}

}  // namespace salt::inline engine::render
