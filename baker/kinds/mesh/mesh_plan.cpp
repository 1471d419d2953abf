#include "baker/kinds/mesh/mesh_plan.hpp"

#include <algorithm>

#include "baker/kinds/mesh/mesh_colliders.hpp"
#include "baker/kinds/shared/materials.hpp"
#include "baker/kit/geometry/lod.hpp"
#include "common/cache/model/glb.hpp"

namespace salt::kinds::mesh {
namespace {

using namespace pipeline;

void repaint(Model& model, vec3 paint) {
    for (Node& node : model.nodes) {
        for (Primitive& primitive : node.primitives) {
            if (primitive.paintable) {
                geometry::PrimitiveMerger merger;
                merger.add(primitive, mat4(1), &paint);
                const std::size_t material = primitive.material;
                const bool castsShadow = primitive.castsShadow;
                primitive = merger.merged();
                primitive.material = material;
                primitive.castsShadow = castsShadow;
                primitive.paintable = true;
            }
        }
    }
}

/// Listing parts is quick; it is their levels of detail that take the time.
std::vector<std::string> materialsOf(const MeshBuilder& build, std::uint32_t seed) {
    const geometry::PartList parts;
    Random random(seed);
    build(parts, random);
    std::vector<std::string> ids;
    for (const std::string& name : parts.materials()) {
        ids.push_back("material/" + name);
    }
    return ids;
}

}  // namespace

std::string meshPath(const std::string& name) {
    return "meshes/" + name + ".glb";
}

geometry::PartList partListOf(const Job& job) {
    geometry::PartList parts(deriveSeed(job.seed(), "weathering"));
    const float grime = job.params()["grime"].number();
    parts.weather({.dirt = grime, .occlusion = grime, .groundBand = grime});
    return parts;
}

Output bakeParts(Job& job, const std::string& name, const MeshBuilder& build) {
    const geometry::PartList parts = partListOf(job);
    Random random(job.seed());
    std::vector<std::string> warnings = build(parts, random);
    Model model =
        parts.toModel([&](const std::string& material) { return loadMaterial(job, material); });
    return bakeModel(job, name, std::move(model), std::move(warnings));
}

Output bakeModel(const Job& job, const std::string& name, Model model,
                 std::vector<std::string> warnings) {
    if (const Value* paint = job.params().find("paint")) {
        repaint(model, paint->vec3());
    }
    std::ranges::move(finishColliders(model, job.params()), std::back_inserter(warnings));
    return {.files = {{meshPath(name), writeGlb(model)}}, .warnings = std::move(warnings)};
}

Schema meshSchema(const Schema& own, double grime) {
    const Schema common = {
        param::number("grime", grime, 0, 1, "dirt and shade baked into the vertex colours"),
        param::colour("paint", "#ffffff", "of its paintable parts, unless a placement gives one")
            .optional()};
    Schema schema = own;
    for (const Param& shared : joined(common, meshColliderSchema())) {
        if (std::ranges::count(own, shared.name, &Param::name) == 0) {
            schema.push_back(shared);
        }
    }
    return schema;
}

Plan meshPlan(const Request& request, std::string generator, const Value& params, MeshBuilder build,
              std::source_location builtAt) {
    return {.generator = std::move(generator),
            .params = params,
            .foreseeNeeds = [build](std::uint32_t seed) { return materialsOf(build, seed); },
            .generate = [name = request.name(), build = std::move(build)](
                            Job& job) { return bakeParts(job, name, build); },
            .code = {builtAt}};
}

}  // namespace salt::kinds::mesh
