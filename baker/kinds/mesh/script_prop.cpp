#include "baker/kinds/mesh/script_prop.hpp"

#include <algorithm>

#include "baker/base/packing.hpp"
#include "baker/kinds/mesh/mesh_plan.hpp"
#include "baker/kinds/mesh/script_parts.hpp"
#include "baker/kinds/mesh/script_shapes.hpp"
#include "baker/kinds/shared/materials.hpp"
#include "common/cache/model/glb.hpp"

namespace salt::kinds::mesh {
namespace {

using namespace pipeline;

constexpr double kGrime = 0.4;
constexpr std::array kReservedKeys = {"seed", "prop", "model", "part", "sprite", "solid"};

Value ownParameters(const lua::Script& script, const Value& params) {
    Value own = Value::table();
    for (const Param& declared : script.parameters()) {
        own.set(declared.name, params[declared.name]);
    }
    return own;
}

/// In the child, which cannot ask for materials: they have only their names, and beside each goes
/// where the script named it.
Bytes build(lua::Session& session, const lua::Source& source, const Value& given, const Job& job) {
    const geometry::PartList parts = partListOf(job);
    Tally tally;
    session.call(source, given, job.seed(), {partsObject(parts, tally)});
    const Model model =
        parts.toModel([](const std::string& name) { return Material{.name = name}; });
    if (model.materials.empty()) {
        fail("{}: 'build' added no shape", source.path);
    }
    Packer packer;
    packer.put(writeGlb(model));
    for (const Material& material : model.materials) {
        packer.put(tally.materials[material.name].describe(""));
    }
    return packer.take();
}

Output bakeScript(Job& job, const std::string& name, const lua::Script& script,
                  const lua::Dialect& dialect) {
    const Value given = ownParameters(script, job.params());
    lua::Script::Result result =
        script.run(dialect, [&](lua::Session& session, const lua::Source& source) {
            return build(session, source, given, job);
        });
    Unpacker unpacker(result.bytes);
    Model model = readGlb(unpacker.get<Bytes>(), script.path());
    for (Material& material : model.materials) {
        const auto namedAt = unpacker.get<std::string>();
        try {
            const std::optional<Sway> sway = material.sway;
            material = loadMaterial(job, material.name);
            material.sway = sway;
        } catch (const Error& error) {
            throw Error(namedAt + error.what());
        }
    }
    return bakeModel(job, name, std::move(model), std::move(result.printed));
}

}  // namespace

Schema scriptSchema(const Schema& parameters) {
    const Param script =
        param::text("script", "", "a Lua file, whose parameters are further keys").required();
    return meshSchema(joined({script}, parameters), kGrime);
}

lua::Dialect propDialect(const std::vector<Prop>& props) {
    surfaceTypeNames();  // a child must not find another thread filling this table
    return {"build", [&props](lua::Session* session) {
                lua::Functions functions = shapeFunctions(session);
                std::ranges::move(partsFunctions(session, props), std::back_inserter(functions));
                return functions;
            }};
}

Plan planScript(Request& request, const std::vector<Prop>& props) {
    const Value& table = request.table();
    const Value file =
        resolve(scriptSchema({}), Value::table({{"script", table["script"]}}))["script"];
    const lua::ScriptFiles files = {
        .read =
            [&](const Value& name) {
                const SourceFile source = request.textFile(name);
                return lua::Source{source.path, std::string(asText(source.contents))};
            },
        .builtIn = [&](std::string_view path) { return request.builtInFile(path); }};
    const lua::Dialect dialect = propDialect(props);
    const lua::Script script(files, file, dialect, table, request.seed());
    for (const Param& declared : script.parameters()) {
        if (std::ranges::count(kReservedKeys, declared.name) > 0 ||
            std::ranges::count(scriptSchema({}), declared.name, &Param::name) > 0) {
            fail("{}: '{}' is a key of meshes already, so no parameter can have that name",
                 script.path(), declared.name);
        }
    }
    Plan plan{.generator = "script",
              .params = resolve(scriptSchema(script.parameters()), table),
              .generate = [script, dialect, name = request.name()](Job& job) {
                  return bakeScript(job, name, script, dialect);
              }};
    for (const std::string& used : script.notes()) {
        plan.code.push_back(findProp(props, used).declaredAt);
    }
    return plan;
}

}  // namespace salt::kinds::mesh
