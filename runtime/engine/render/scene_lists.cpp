// The half of Scene that chooses what to draw.
#include "runtime/engine/render/scene.hpp"

#include <algorithm>
#include <glm/matrix.hpp>
#include <optional>
#include <tuple>

#include "runtime/engine/render/occlusion.hpp"

namespace salt::inline engine::render {
namespace {

/// A part smaller than this many pixels is not drawn, unless it shines.
constexpr float kSmallestPart = 1.5F;
/// At which the first-person model's detail is chosen.
constexpr float kFirstPersonDistance = 0.3F;  // metres
/// How far from a shadow its soft edge may be felt.
constexpr float kShadowBlur = 0.5F;          // metres
constexpr float kLargestCaster = 256 * 256;  // texels
constexpr float kCasterDepthScale = 0.5F;
/// Covers how much nearer mesh.vert.glsl draws a decal.
constexpr float kDecalNearness = 1.002F;

/// What is blended goes back to front, decals in the order they were made, the rest front to back.
float orderOf(Technique technique, const Bounds& bounds, const Camera& camera) {
    switch (technique) {
        case Technique::ImportedBlend:
            return -glm::distance(bounds.centre(), camera.uniforms.eye);
        case Technique::Glass:
        case Technique::DeformedGlass:
            return -camera.distanceTo(bounds);
        case Technique::Decal:
            return 0;
        default:
            return camera.distanceTo(bounds);
    }
}

bool suits(const Look& look, bool castsShadow, Purpose purpose) {
    if (look.record.inHand > 0 || purpose == Purpose::Eye) {
        return purpose == Purpose::Eye;
    }
    if (purpose == Purpose::Mirror) {
        return look.technique != Technique::Ground;
    }
    if (look.record.animation != kAnimationNone) {
        return false;
    }
    if (purpose == Purpose::RainCover) {
        return look.keepsRainOff();
    }
    const bool moves = purpose == Purpose::MovingShadows;
    const std::optional<Technique> caster = look.caster(moves);
    const bool isBaked = look.isBaked && caster == Technique::Solid;
    return castsShadow && caster && (moves || isBaked != (purpose == Purpose::CutoutShadows));
}

/// Whether only matrices move its vertices, so that the CPU knows where they go.
bool canSift(const Look& look) {
    return look.record.animation == kAnimationNone && look.record.jointsPerVertex == 1 &&
           look.record.weightCount == 0 && !look.isPlant();
}

bool isOpaque(Technique technique) {
    return technique <= Technique::Ground || technique == Technique::Imported ||
           technique == Technique::Deformed;
}

/// As clipOf in frame.glsl.
mat4 firstPersonClipFromWorld(const ViewUniforms& view) {
    const mat4 rows = glm::transpose(view.clipFromWorld);
    const float zoom = view.lens / view.firstPersonLens;
    const vec4 near(0, 0, 0, (1 - kFirstPersonDepth) * kFirstPersonNear);
    return glm::transpose(
        mat4(rows[0] * zoom, rows[1] * zoom, rows[3] * kFirstPersonDepth + near, rows[3]));
}

float magnitudeOf(vec3 point) {
    return glm::dot(glm::abs(point), vec3(1));
}

}  // namespace

void Scene::list(const Shown& shown, const assets::Mesh::Detail& detail, float order, bool sifted) {
    const Look& look = shown.look;
    DrawList::Item item{look.technique,          shown.mesh,     look.maps,
                        look.doubleSided,        shown.mirrored, order,
                        shown.part->firstVertex, detail,         sifted};
    if (look.technique == Technique::ImportedBlend && look.doubleSided) {
        // Its far side first.
        item.doubleSided = false;
        DrawList::Item far = item;
        far.mirrored = !item.mirrored;
        DrawRecord insideOut = look.record;
        insideOut.surface.w = 1;
        list_.add(far, insideOut);
    }
    DrawRecord record = look.record;
    if (look.technique == Technique::Solid || look.technique == Technique::Imported) {
        const float ribs = detail.faceWidth * shown.scale / kRibWidth;
        record.detail = ribs >= 27 ? 3 : ribs >= 9 ? 2 : ribs >= 3 ? 1 : 0;
    }
    list_.add(item, record);
    if (look.emissionApart != vec3(0)) {
        item.technique = Technique::Emission;
        list_.add(item, look.emissionRecord());
    }
}

const DrawList& Scene::collectSamples() {
    std::set<std::tuple<Technique, assets::MaterialMaps::Binding, bool>> kinds;
    list_.clear();
    for (const std::vector<Shown>* parts : {&fixed_, &moving_, &scatterSamples_}) {
        for (const Shown& shown : *parts) {
            const Look& look = shown.look;
            if (kinds.emplace(look.technique, look.maps, look.emissionApart == vec3(0)).second) {
                const assets::Mesh::Detail& finest = shown.part->details.front();
                list(shown, {finest.firstIndex, std::min(finest.indexCount, 3U)}, 0, false);
            }
        }
    }
    list_.close();
    return list_;
}

void Scene::look(const Camera& camera, Purpose purpose, float pixelError) {
    std::optional<Occlusion> occlusion;
    if (purpose < Purpose::StaticShadow) {
        occlusion.emplace(level_.occluders, camera);
    }
    const auto isHidden = [&](const Bounds& box) { return occlusion && occlusion->hides(box); };
    const auto consider = [&](const Shown& shown) {
        const Look& look = shown.look;
        const bool inHand = look.record.inHand > 0;
        if (!suits(look, shown.castsShadow, purpose) || (!inHand && !camera.sees(shown.bounds))) {
            return;
        }
        const float pixel = inHand ? camera.uniforms.pixelAngle * kFirstPersonDistance
                                   : camera.pixelSize(shown.bounds);
        const auto& detail = shown.part->detailWithin(pixel * pixelError / shown.scale);
        const bool tiny = glm::length(shown.bounds.size()) < pixel * kSmallestPart &&
                          look.record.emission + look.emissionApart == vec3(0);
        // The sieve is the better judge of single parts.
        const bool judgesLater = sifts_ && purpose == Purpose::Eye && canSift(look);
        if (detail.indexCount > 0 && !tiny && (inHand || judgesLater || !isHidden(shown.bounds))) {
            shown.part->faceWidthOf(detail);
            seen_.push_back({&shown, detail, inHand ? -1 : camera.distanceTo(shown.bounds),
                             static_cast<std::uint32_t>(seen_.size())});
        }
    };
    seen_.clear();
    for (const Cell& cell : cells_) {
        if (purpose != Purpose::MovingShadows && camera.sees(cell.bounds) &&
            !isHidden(cell.bounds)) {
            for (const Shown* shown : cell.parts) {
                consider(*shown);
            }
        }
    }
    if (occlusion || purpose == Purpose::MovingShadows) {
        std::ranges::for_each(moving_, consider);
    }
    gatherScatter(camera, purpose, occlusion ? &*occlusion : nullptr);
    std::ranges::for_each(scattered_, consider);
    if (purpose == Purpose::Eye) {
        dissolveFoliage(camera, pixelError);
    }
}

Sieve::Batch Scene::batchOf(const Seen& seen, const Camera& camera, std::vector<vec3>& room) const {
    const Shown& shown = *seen.shown;
    const Look& look = shown.look;
    const ViewUniforms& view = camera.uniforms;
    Sieve::Batch batch{.positions = shown.part->positions,
                       .indices = {seen.detail.indices, seen.detail.indexCount},
                       .clipFromMesh = look.record.inHand > 0 ? firstPersonClipFromWorld(view)
                                                              : view.clipFromWorld,
                       .front = look.doubleSided ? Sieve::Front::Both
                                : shown.mirrored ? Sieve::Front::Clockwise
                                                 : Sieve::Front::Anticlockwise,
                       .isOpaque = isOpaque(look.technique),
                       .magnitude = magnitudeOf(view.eye) + magnitudeOf(shown.bounds.size())};
    if (look.technique == Technique::Decal) {
        batch.clipFromMesh = scaling({1, 1, kDecalNearness}) * batch.clipFromMesh;
    }
    const auto firstPose = static_cast<std::size_t>(look.record.firstPose);
    if (!shown.part->skinned) {
        const mat4 pose = poses_.matrix(firstPose);
        batch.clipFromMesh *= pose;
        batch.magnitude += magnitudeOf(vec3(pose[3]) - shown.bounds.centre());
        return batch;
    }
    room.resize(std::max(room.size(), batch.positions.size() + 1));
    mat4 pose(1);
    for (std::size_t at = 0; at < batch.positions.size(); ++at) {
        const std::uint8_t bone = shown.part->bones[at];
        if (at == 0 || bone != shown.part->bones[at - 1]) {
            pose = poses_.matrix(firstPose + bone);
        }
        room[at] = transformPoint(pose, batch.positions[at]);
    }
    batch.positions = std::span(room).first(batch.positions.size());
    return batch;
}

/// Each in a picture of its own: the few texels of the sun's map that it may cover.
void Scene::siftCasters(const Camera& sun) {
    const vec2 size = sun.uniforms.size;
    const mat4 texelFromWorld = scaling(vec3(size, 1)) * sun.textureFromWorld();
    for (Seen& seen : seen_) {
        if (!canSift(seen.shown->look)) {
            continue;
        }
        Sieve::Batch batch = batchOf(seen, sun, posed_);
        // A skinned part's own bounds allow for any pose.
        Bounds bounds = seen.shown->part->skinned ? Bounds() : seen.shown->bounds;
        for (std::size_t at = 0; seen.shown->part->skinned && at < batch.positions.size(); ++at) {
            bounds.add(batch.positions[at]);
        }
        const Bounds texels = transformBounds(texelFromWorld, bounds);
        const vec2 low = glm::floor(vec2(texels.min)) - 1.0F;
        const vec2 sides = glm::ceil(vec2(texels.max)) + 1.0F - low;
        if (!(sides.x * sides.y <= kLargestCaster) || texels.size().z > 1) {
            continue;
        }
        // The near plane cuts off no caster, so its depths are brought well within the range.
        const mat4 windowFromClip = translation({(size - 2.0F * low) / sides - 1.0F,
                                                 0.5F - texels.centre().z * kCasterDepthScale}) *
                                    scaling({size / sides, kCasterDepthScale});
        batch.clipFromMesh = windowFromClip * batch.clipFromMesh;
        batch.front = Sieve::Front::Both;
        batch.magnitude += magnitudeOf(bounds.centre()) + magnitudeOf(sun.span());
        const auto [first, count] =
            sieves_.siftAlone(batch, sides, size.x / std::min(sun.span().x, sun.span().y));
        seen.detail = {first, count};
        seen.sifted = true;
    }
}

void Scene::siftView(const Camera& camera) {
    const ViewUniforms& view = camera.uniforms;
    std::ranges::sort(seen_, {}, [](const Seen& seen) {
        return std::tuple(!isOpaque(seen.shown->look.technique), seen.distance, seen.turn);
    });
    const auto source = [&](std::size_t number, const Sieve& sieve, std::vector<vec3>& room) {
        const Shown& shown = *seen_[number].shown;
        std::optional<Sieve::Batch> batch;
        if (shown.look.record.inHand > 0 || sieve.mayShow(shown.bounds, view.clipFromWorld)) {
            batch = canSift(shown.look) ? batchOf(seen_[number], camera, room) : Sieve::Batch();
        }
        return batch;
    };
    const std::span outcomes =
        sieves_.siftView(seen_.size(), std::cref(source), view.size,
                         view.size.y / 2 / std::min(view.lens, view.firstPersonLens));
    for (std::size_t number = 0; number < seen_.size(); ++number) {
        Seen& seen = seen_[number];
        if (const std::optional<Sieves::Range> range = outcomes[number]; !range) {
            seen.detail.indexCount = 0;
        } else if (canSift(seen.shown->look)) {
            seen.detail.firstIndex = range->first;
            seen.detail.indexCount = range->count;
            seen.sifted = true;
        }
    }
    std::ranges::sort(seen_, {}, &Seen::turn);
}

bool Scene::dropUnseenShadows(const Camera& eye, vec3 toSun) {
    const Occlusion occlusion(level_.occluders, eye);
    const float floor = std::min(level_.ground.max.y, level_.sea ? level_.sea->level : 1e30F);
    const float longest = glm::length(level_.extent.size());
    std::size_t kept = 0;
    bool hasNew = false;
    wasCast_.resize(std::max(wasCast_.size(), movingCasters_.size()));
    for (std::size_t index = 0; index < movingCasters_.size(); ++index) {
        const Caster caster = movingCasters_[index];
        const float fall = std::max(caster.bounds.max.y - floor, 0.0F) + kShadowBlur;
        const vec3 reach = -toSun * (fall < longest * toSun.y ? fall / toSun.y : longest);
        const Bounds shade{caster.bounds.min + glm::min(reach, 0.0F) - kShadowBlur,
                           caster.bounds.max + glm::max(reach, 0.0F) + kShadowBlur};
        const bool shows = eye.sees(shade) && !occlusion.hides(shade);
        hasNew = hasNew || (shows && !wasCast_[index]);
        wasCast_[index] = shows;
        if (shows) {
            movingCasters_[kept++] = caster;
            continue;
        }
        for (std::size_t part = caster.firstPart; part < caster.endPart; ++part) {
            moving_[part].castsShadow = false;
        }
    }
    movingCasters_.resize(kept);
    return hasNew;
}

const DrawList& Scene::collect(const Camera& camera, Purpose purpose, float pixelError) {
    look(camera, purpose, pixelError);
    const bool sifts = sifts_ && (purpose == Purpose::Eye || purpose == Purpose::MovingShadows);
    if (sifts) {
        sieves_.clear();
        purpose == Purpose::Eye ? siftView(camera) : siftCasters(camera);
        std::erase_if(seen_, [](const Seen& seen) { return seen.detail.indexCount == 0; });
    }
    list_.clear(purpose == Purpose::Mirror);
    for (const Seen& seen : seen_) {
        const Shown& shown = *seen.shown;
        const Look& look = shown.look;
        if (purpose < Purpose::StaticShadow) {
            list(shown, seen.detail, orderOf(look.technique, shown.bounds, camera), seen.sifted);
            continue;
        }
        DrawList::Item item{
            .technique = look.caster(purpose == Purpose::MovingShadows).value_or(Technique::Solid),
            .mesh = shown.mesh,
            .doubleSided = true,
            .firstVertex = shown.part->firstVertex,
            .detail = seen.detail,
            .sifted = seen.sifted};
        const bool hasHoles =
            item.technique == Technique::CutoutCaster || item.technique == Technique::FoliageCaster;
        item.maps = hasHoles ? look.maps : item.maps;
        list_.add(item, look.record);
    }
    list_.close(sifts ? &sieves_ : nullptr);
    return list_;
}

}  // namespace salt::inline engine::render
