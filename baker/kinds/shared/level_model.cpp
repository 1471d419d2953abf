#include "baker/kinds/shared/level_model.hpp"

#include <algorithm>
#include <limits>

#include "baker/kinds/shared/materials.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/level/scatter.hpp"
#include "common/cache/level/triggers.hpp"
#include "common/cache/model/glb.hpp"
#include "common/core/json.hpp"

namespace salt::kinds {

Model levelWithLargeScatter(const std::vector<pipeline::OutputFile>& files) {
    constexpr float kLeastSize = 2;  // metres
    const auto read = [&](const char* path) { return findFile(files, path).contents; };
    Model model = readGlb(read(kLevelModelPath), kLevelModelPath);
    if (std::ranges::count(files, kScatterPath, &pipeline::OutputFile::path) > 0) {
        const Scatter scatter = readScatter(read(kScatterPath), kScatterPath);
        addScatterNodes(model, scatter,
                        readScatterModel(read(kScatterModelPath), kScatterModelPath, scatter),
                        kLeastSize);
    }
    return model;
}

void leaveOutDoors(Model& model, const Level& level,
                   const std::vector<pipeline::OutputFile>& files) {
    const auto file = std::ranges::find(files, kTriggersPath, &pipeline::OutputFile::path);
    if (file == files.end()) {
        return;
    }
    constexpr std::size_t kAnySpot = std::numeric_limits<SpotId>::max();
    const Triggers triggers =
        readTriggers(parseJson(asText(file->contents), file->path), level, kAnySpot);
    for (const Door& door : triggers.doors) {
        for (Node& node : model.nodes) {
            if (node.name == door.motion.node) {
                node.primitives.clear();
            }
        }
    }
}

}  // namespace salt::kinds
