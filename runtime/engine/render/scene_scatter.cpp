// The part of Scene that shows what is scattered, and foliage. Only the copies that a camera may
// see become parts, for one list at a time.
#include "runtime/engine/render/scene.hpp"

#include <algorithm>

#include "runtime/engine/render/occlusion.hpp"

namespace salt::inline engine::render {
namespace {

/// Enough for a usual view, so that no frame allocates.
constexpr std::size_t kUsualParts = 4096;
// Texels of height. The shadow of a smaller plant would be a blot.
constexpr float kSmallestCaster = 2;
constexpr float kSmallestLeafyCaster = 6;
/// So many casters are drawn at the start that their levels of detail may be this much coarser.
constexpr float kCasterCoarseness = 3;
/// Foliage has two levels of detail in one picture within this ratio of where they change.
constexpr float kDissolveRatio = 1.07F;
constexpr float kSmallestDissolved = 30;  // pixels

}  // namespace

struct Scene::Strewn {
    struct Patch {
        std::size_t kind = 0;
        Bounds bounds;
        std::vector<ScatterCopy> copies;
    };

    struct Kind {
        std::vector<Shown> parts;  ///< at the origin
        Bounds bounds;
        float distance = 1;
        bool painted = false;
        bool casts = false;
        bool isLeafy = false;
    };

    std::vector<Kind> kinds;
    std::vector<Patch> patches;
};

void Scene::addScatter(const Scatter& scatter, const Model& meshes) {
    if (scatter.empty()) {
        return;
    }
    strewn_ = std::make_shared<Strewn>();
    strewn_->kinds.resize(scatter.size());
    const Uploaded& uploaded = upload(meshes);
    for (const assets::Mesh::Part& part : uploaded.mesh.parts()) {
        Strewn::Kind& kind = strewn_->kinds[part.node];
        const Look& look = uploaded.looks[part.material];
        kind.parts.push_back(
            {&uploaded.mesh, &part, look, part.bounds, 1, false, part.castsShadow});
        kind.bounds.add(part.bounds);
        kind.casts = kind.casts || part.castsShadow;
        kind.isLeafy = kind.isLeafy || look.technique == Technique::Foliage;
        need(look, false);
        scatterSamples_.push_back(kind.parts.back());
    }
    for (std::size_t index = 0; index < scatter.size(); ++index) {
        Strewn::Kind& kind = strewn_->kinds[index];
        kind.distance = scatter[index].distance;
        kind.painted = scatter[index].painted;
        kind.bounds.add(vec3(0));
        for (const std::vector<ScatterCopy>& copies : scatter[index].patches) {
            Strewn::Patch& patch = strewn_->patches.emplace_back(Strewn::Patch{index, {}, copies});
            for (const ScatterCopy& copy : copies) {
                patch.bounds.add(transformBounds(toMatrix(copy.place()), kind.bounds));
            }
        }
    }
    scattered_.reserve(kUsualParts);
    seen_.reserve(fixed_.size() + 2 * kUsualParts);
    list_.reserve(fixed_.size() + 2 * kUsualParts);
}

void Scene::gatherScatter(const Camera& camera, Purpose purpose, const Occlusion* occlusion) {
    scattered_.clear();
    const bool casts = purpose == Purpose::CutoutShadows;
    if (!strewn_ || (purpose >= Purpose::StaticShadow && !casts)) {
        return;
    }
    for (const auto& [index, bounds, copies] : strewn_->patches) {
        const Strewn::Kind& kind = strewn_->kinds[index];
        const float nearest = casts ? 0 : camera.distanceTo(bounds) / kind.distance;
        if (nearest >= copies.front().reach() || (casts && !kind.casts) || !camera.sees(bounds) ||
            (occlusion != nullptr && occlusion->hides(bounds))) {
            continue;
        }
        const float radius = glm::length(glm::max(-kind.bounds.min, kind.bounds.max));
        const float least = casts ? (kind.isLeafy ? kSmallestLeafyCaster : kSmallestCaster) *
                                        camera.pixelSize(bounds) / kind.bounds.size().y
                                  : 0;
        for (const ScatterCopy& copy : copies) {
            if (nearest >= copy.reach()) {
                break;
            }
            const float away = glm::distance(copy.position, camera.uniforms.eye);
            const float scale = copy.scale * (casts ? 1 : copy.sizeAt(away / kind.distance));
            const float reach = radius * scale;
            if (scale <= least || !camera.sees({copy.position - reach, copy.position + reach})) {
                continue;
            }
            Trs place = copy.place();
            place.scale = vec3(scale);
            const mat4 matrix = toMatrix(place);
            const float pose = poses_.add(matrix);
            const Livery livery{kind.painted ? std::optional(copy.paint) : std::nullopt,
                                static_cast<float>(copy.rank) / 16};
            for (const Shown& part : kind.parts) {
                Shown& shown = scattered_.emplace_back(part);
                shown.look = part.look.inLivery(livery, part.part->paintable);
                shown.look.record.firstPose = pose;
                shown.look.isBaked = false;
                shown.bounds = transformBounds(matrix, part.bounds);
                shown.scale = casts ? scale / kCasterCoarseness : scale;
            }
        }
    }
    poses_.bind();
}

void Scene::dissolveFoliage(const Camera& camera, float pixelError) {
    dissolving_.clear();
    const std::size_t count = seen_.size();
    for (std::size_t index = 0; index < count; ++index) {
        const Shown& shown = *seen_[index].shown;
        if (shown.look.technique != Technique::Foliage ||
            dissolving_.size() + 2 > dissolving_.capacity()) {
            continue;
        }
        const float pixel = camera.pixelSize(shown.bounds);
        const float error = pixel * pixelError / shown.scale;
        const assets::Mesh::Detail& finer = shown.part->detailWithin(error / kDissolveRatio);
        const assets::Mesh::Detail& coarser = shown.part->detailWithin(error * kDissolveRatio);
        if (&finer == &coarser || glm::length(shown.bounds.size()) < kSmallestDissolved * pixel) {
            continue;
        }
        const float share =
            (error / coarser.error - 1 / kDissolveRatio) / (kDissolveRatio - 1 / kDissolveRatio);
        Seen second = seen_[index];
        const auto change = [&](Seen& seen, const assets::Mesh::Detail& detail, float dissolve) {
            seen.shown = &dissolving_.emplace_back(shown);
            dissolving_.back().look.record.dissolve = dissolve;
            seen.detail = detail;
        };
        change(seen_[index], finer, std::max(share, 1e-3F));
        change(second, coarser, -std::max(share, 1e-3F));
        second.turn = static_cast<std::uint32_t>(seen_.size());
        seen_.push_back(second);
    }
}

}  // namespace salt::inline engine::render
