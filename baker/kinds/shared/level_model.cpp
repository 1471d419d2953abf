#include "baker/kinds/shared/level_model.hpp"

#include <algorithm>

#include "baker/kinds/shared/materials.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/level/scatter.hpp"
#include "common/cache/model/glb.hpp"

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

}  // namespace salt::kinds
