#include "baker/kinds/mesh/imported_model.hpp"

#include <algorithm>
#include <array>

#include "baker/import/model.hpp"
#include "baker/kinds/mesh/mesh_plan.hpp"
#include "baker/kinds/mesh/model_maps.hpp"
#include "baker/kinds/mesh/model_nodes.hpp"
#include "baker/kinds/mesh/model_shape.hpp"
#include "baker/kinds/mesh/whole_model.hpp"
#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace salt::kinds::mesh {
namespace {

using namespace importer;
using namespace pipeline;

constexpr std::array<int, 4> kTextureSizeByQuality = {512, 1024, 2048, 4096};
constexpr float kSecondsPerByte = 2e-7F;

bool wantsShapeAlone(const Value& params) {
    return params["keep"].text() == "shape" ||
           (params["keep"].text() == "auto" && params.has("material") &&
            params["uvs"].text() != "own" && params["node"].keys().empty());
}

void checkMaterialNames(const Scene& scene, const Value& params) {
    std::vector<std::string> names;
    for (const SceneMaterial& material : scene.materials) {
        names.push_back(material.name);
    }
    for (const std::string& key : params["materials"].keys()) {
        if (std::ranges::count(names, key) == 0) {
            fail("it has no material '{}'{}", key, suggest(key, names));
        }
    }
}

Output bakeScene(Job& job, const std::string& name, Scene scene, const ModelSources& sources) {
    const Value& params = job.params();
    checkMaterialNames(scene, params);
    std::vector<std::string> warnings = sources.warnings;
    bool keeps = false;
    if (!wantsShapeAlone(params)) {
        std::ranges::copy(dropUnusableMaps(scene, sources, params), std::back_inserter(warnings));
        keeps = params["keep"].text() == "all" || params["uvs"].text() == "own" ||
                !params["node"].keys().empty() || needsKeeping(scene);
    }
    if (params.has("simplify")) {
        for (SceneMesh& mesh : scene.meshes) {
            mesh.streams.uvs.resize(keeps ? mesh.streams.uvs.size()
                                          : 0);  // their seams would hinder
        }
        simplifyScene(scene, params["simplify"].integer());
    }
    if (keeps) {
        Output output = bakeWhole(job, meshPath(name), scene, sources);
        output.warnings.insert(output.warnings.begin(), warnings.begin(), warnings.end());
        return output;
    }
    return bakeParts(job, name, [&](const geometry::PartList& parts, Random&) {
        addShape(parts, std::move(scene), params);
        return warnings;
    });
}

Output generate(Job& job, const std::string& name, const ModelSources& sources) {
    const Value& params = job.params();
    std::string within;
    try {
        Scene scene = readScene(sources.files, {.turnsUpright = params["up"].text() == "auto"});
        within = sources.files.path + ": ";
        return bakeScene(job, name, std::move(scene), sources);
    } catch (const Error& error) {
        params["model"].fail(fmt::format("cannot import {}{}", within, error.what()));
    }
}

}  // namespace

Schema importSchema(Quality quality) {
    return meshSchema(
        {param::text("model", "", "an OBJ, FBX, glTF, GLB, DAE, PLY or STL file").required(),
         param::number("scale", 1, 1e-6, 1e6,
                       "metres in one of its units, instead of what it declares")
             .optional(),
         param::choice("up", {"auto", "x", "y", "z"},
                       "its up axis; auto is what it declares, or y"),
         param::choice("origin", {"file", "base"}, "base stands it on the ground, centred"),
         param::choice(
             "keep", {"auto", "all", "shape"},
             "its UVs, materials, nodes and clips too; auto does if it has maps or motion"),
         param::integer("simplify", kMostTriangles, 4, kMostTriangles, "the most triangles to keep")
             .optional(),
         param::text("material", "", "a [material] for all of it, instead of its own").optional(),
         param::mapOf(param::text("materials", "", "a [material] for each of its own, by name")),
         movingNodesParam(),
         param::choice("uvs", {"projected", "own"},
                       "under a [material]; own suits a texture that is baked on it"),
         param::integer("texture_size", kTextureSizeByQuality[static_cast<int>(quality)], 4, 8192,
                        "the most texels a side of its maps; by default it follows --quality"),
         param::choice("compression", {"block", "none"},
                       "of its maps; a palette is never compressed"),
         param::number("crease_angle", 35, 0, 180, "replaces its normals; sharper edges stay hard")
             .optional(),
         param::integer("collider_cells", 10, 0, 32,
                        "1 is collider = 'box', 0 is 'none', and more is 'auto'")
             .optional(),
         param::choice("surface", surfaceTypeNames(), "what its colliders sound like")},
        0);
}

Plan planImport(Request& request) {
    Value params = resolve(importSchema(request.quality()), request.table());
    if (params["uvs"].text() == "own" && params["keep"].text() == "shape") {
        params["uvs"].fail("a model that keeps only its shape has no UVs of its own");
    }
    if (!params["node"].keys().empty() && params["keep"].text() == "shape") {
        params["keep"].fail("a model that keeps only its shape has no nodes to move");
    }
    if (params.has("material")) {
        request.reference("material", params["material"]);
    }
    for (const std::string& key : params["materials"].keys()) {
        request.reference("material", params["materials"][key]);
    }
    ModelSources sources =
        gatherModel(request, params["model"], !wantsShapeAlone(params) && !params.has("material"));
    std::size_t bytes = sources.files.model.size();
    for (const auto& [name, contents] : sources.files.companions) {
        bytes += contents.size();
    }
    return {.generator = "model",
            .params = params,
            .cost = 0.1F + kSecondsPerByte * static_cast<float>(bytes),
            .ignoresSeed = params["grime"].number() == 0,
            .generate = [name = request.name(), sources = std::move(sources)](Job& job) {
                return generate(job, name, sources);
            }};
}

}  // namespace salt::kinds::mesh
