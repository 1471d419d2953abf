#pragma once

#include <functional>
#include <source_location>
#include <string>
#include <vector>

#include "baker/kit/geometry/part_list.hpp"
#include "baker/pipeline/graph/asset.hpp"
#include "common/math/random.hpp"

// What the ways of making a mesh share. None of them is included here, so that the code and the
// libraries of each are in the keys of its own meshes only.
namespace salt::kinds::mesh {

/// Returns warnings.
using MeshBuilder =
    std::function<std::vector<std::string>(const geometry::PartList& parts, Random& random)>;

/// `own`, and what every mesh takes besides.
Schema meshSchema(const Schema& own, double grime);

/// In the cache.
std::string meshPath(const std::string& name);

/// Empty, and weathered as the job's params say.
geometry::PartList partListOf(const pipeline::Job& job);
/// Paints the model and settles its colliders as they say, and writes it.
pipeline::Output bakeModel(const pipeline::Job& job, const std::string& name, Model model,
                           std::vector<std::string> warnings);

/// Bakes the parts that `build` adds.
pipeline::Output bakeParts(pipeline::Job& job, const std::string& name, const MeshBuilder& build);

/// A plan to do that. The key covers the code of `builtAt`.
pipeline::Plan meshPlan(const pipeline::Request& request, std::string generator,
                        const Value& params, MeshBuilder build,
                        std::source_location builtAt = std::source_location::current());

}  // namespace salt::kinds::mesh
