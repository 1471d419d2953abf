#include "runtime/engine/render/level_models.hpp"

#include <algorithm>

#include "common/cache/cache.hpp"
#include "common/cache/model/glb.hpp"
#include "common/core/error.hpp"

namespace salt::inline engine::render {
namespace {

constexpr const char* kDecalsPath = "level/decals.glb";

Model readModel(const Cache& cache, std::string_view path) {
    return readGlb(cache.read(path), cache.shownPath(path));
}

}  // namespace

LevelModels readLevelModels(const Cache& cache, const Level& level) {
    LevelModels models;
    for (Node& node : models.fixed.emplace_back(readModel(cache, kLevelModelPath)).nodes) {
        if (!node.primitives.empty() && readNodeRole(node.extras) == NodeRole::StandIn) {
            node.primitives.clear();
        }
    }
    if (cache.has(kDecalsPath)) {
        models.fixed.push_back(readModel(cache, kDecalsPath));
    }
    if (cache.has(kScatterPath)) {
        models.scatter = readScatter(cache.read(kScatterPath), cache.shownPath(kScatterPath));
        models.scattered = readScatterModel(cache.read(kScatterModelPath),
                                            cache.shownPath(kScatterModelPath), models.scatter);
    }
    for (const Performer& performer : level.performers) {
        const auto [known, isNew] = models.performers.try_emplace(performer.model);
        if (isNew) {
            known->second = readModel(cache, performer.model);
        }
        if (std::ranges::count(known->second.clips, performer.clip, &AnimationClip::name) == 0) {
            fail("{}: it has no clip '{}', which '{}' plays", cache.shownPath(performer.model),
                 performer.clip, performer.name);
        }
    }
    return models;
}

}  // namespace salt::inline engine::render
