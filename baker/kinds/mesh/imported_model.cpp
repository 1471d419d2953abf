#include "baker/kinds/mesh/imported_model.hpp"

#include <algorithm>

#include "baker/import/model.hpp"
#include "baker/kinds/mesh/mesh_plan.hpp"
#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace salt::kinds::mesh {
namespace {

using namespace importer;
using namespace pipeline;

constexpr std::size_t kMostMegabytes = 128;

/// The model and the .mtl or .bin files that it names. Also checks the materials in `params`.
ModelFiles gatherModel(Request& request, const Value& params) {
    const Value& written = params["model"];
    const std::vector<std::string> formats = {"obj", "fbx", "gltf", "glb", "dae", "ply", "stl"};
    if (std::ranges::count(formats, extensionOf(written.text())) == 0) {
        written.fail(fmt::format("'{}' is not a model; expected one of: .{}", written.text(),
                                 join(formats, ", .")));
    }
    if (params.has("material")) {
        request.reference("material", params["material"]);
    }
    for (const std::string& key : params["materials"].keys()) {
        request.reference("material", params["materials"][key]);
    }
    const SourceFile model = request.file(written);
    if (model.contents.size() > kMostMegabytes << 20) {
        written.fail(fmt::format("{} is over the limit of {} MB", model.path, kMostMegabytes));
    }
    const std::size_t nameStart = written.text().rfind('/') + 1;
    ModelFiles files{.path = model.path, .name = written.text().substr(nameStart)};
    files.contents[files.name] = model.contents;
    const bool isObj = extensionOf(files.name) == "obj";
    for (const std::string& companion : companionsOf(model.path, model.contents)) {
        const std::string name = isObj ? companion : withoutEscapes(companion);
        Value path = written.text().substr(0, nameStart) + name;
        path.setPlace(written.place());
        try {
            if (name.starts_with('/') || std::ranges::count(split(name, '/'), "..") > 0) {
                written.fail(
                    fmt::format("{} names '{}', which is outside its folder", files.name, name));
            }
            files.contents[companion] = request.file(path).contents;
        } catch (const Error&) {
            if (!isObj) {
                throw;
            }
            files.warnings.push_back(fmt::format(
                "{} has no colours: its folder has no readable '{}'", files.name, name));
        }
    }
    return files;
}

}  // namespace

Schema importSchema() {
    return meshSchema(
        {param::text("model", "", "an OBJ, FBX, glTF, GLB, DAE, PLY or STL file").required(),
         param::number("scale", 1, 1e-6, 1e6, "metres in one of its units"),
         param::choice("up", {"auto", "x", "y", "z"},
                       "its up axis; auto is what it declares, or y"),
         param::choice("origin", {"file", "base"}, "base stands it on the ground, centred"),
         param::text("material", "", "a [material] for all of it, instead of its colours")
             .optional(),
         param::mapOf(param::text("materials", "", "a [material] for each of its own, by name")),
         param::number("crease_angle", 35, 0, 180, "replaces its normals; sharper edges stay hard")
             .optional(),
         param::integer("collider_cells", 10, 0, 32,
                        "the colliders' grid: 1 for one box, 0 for none"),
         param::choice("surface", surfaceTypeNames(), "what its colliders sound like")},
        0);
}

Plan planImport(Request& request) {
    const Value params = resolve(importSchema(), request.table());
    Plan plan = meshPlan(
        request, "model", params,
        [params, files = gatherModel(request, params)](const geometry::PartList& parts, Random&) {
            return addImported(parts, files, params);
        });
    plan.ignoresSeed = params["grime"].number() == 0;
    return plan;
}

}  // namespace salt::kinds::mesh
