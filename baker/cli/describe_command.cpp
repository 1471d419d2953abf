#include "baker/cli/commands.hpp"

#include <algorithm>

#include "baker/kinds/all/asset_kinds.hpp"
#include "baker/kinds/level/layout_script.hpp"
#include "baker/kinds/mesh/script_prop.hpp"
#include "baker/kit/glsl/exact_shader.hpp"
#include "baker/kit/lua/definitions.hpp"
#include "baker/review/json_schema.hpp"
#include "baker/review/schema.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"
#include "common/core/text.hpp"

namespace salt::cli {
namespace {

using namespace pipeline;

struct Generator {
    std::string section;
    std::string header;  ///< of its table in a recipe
    GeneratorInfo info;
};

std::vector<Generator> allGenerators() {
    std::vector<Generator> generators;
    for (const AssetKind& kind : kinds::assetKinds(kinds::builtInContent())) {
        const std::string header =
            fmt::format("[{}{}]", join(split(kind.section, '/'), "."), kind.single ? "" : ".NAME");
        for (GeneratorInfo& info : kind.describe()) {
            generators.push_back({split(kind.section, '/').front(), header, std::move(info)});
        }
    }
    return generators;
}

/// Those called `name` or "<section>/<name>", or else all of the section called so.
std::vector<Generator> choose(std::vector<Generator> generators, const std::string& name) {
    std::vector<std::string> names;
    for (const Generator& generator : generators) {
        names.push_back(generator.info.name);
    }
    const std::string wanted = lowerCase(name);
    const bool isName = std::ranges::count(names, wanted) > 0;
    std::erase_if(generators, [&](const Generator& generator) {
        return wanted != (isName ? generator.info.name : generator.section) &&
               wanted != generator.section + "/" + generator.info.name;
    });
    if (generators.empty()) {
        fail("unknown generator '{}'{}", name, suggest(name, names));
    }
    return generators;
}

/// What a script of either sort may call.
lua::Dialect everyDialect(const kinds::Content& content) {
    return {nullptr, [&content](lua::Session* session) {
                lua::Functions functions =
                    kinds::mesh::propDialect(content.props).functions(session);
                std::ranges::move(kinds::level::layoutDialect().functions(session),
                                  std::back_inserter(functions));
                return functions;
            }};
}

Generator scriptNamed(const std::string& path) {
    const kinds::Content content = kinds::builtInContent();
    const Recipe none;
    const lua::Script script(kinds::level::scriptFilesOf(none), path, everyDialect(content),
                             Value::table(), 0);
    return {"script", "script", {path, "Its parameters", script.parameters()}};
}

Generator shaderNamed(const std::string& path) {
    const Recipe none;
    glsl::ShaderFiles files = glsl::ShaderFiles::embedded();
    files.readOwn = [read = kinds::level::scriptFilesOf(none).read](const Value& name) {
        auto [file, text] = read(name);
        return glsl::File{std::move(file), std::move(text)};
    };
    const glsl::ExactShader shader(files, {files.readOwn(path)});
    return {"shader", "shader", {path, "Its parameters", shader.parameters()}};
}

std::string luaDefinitions() {
    const kinds::Content content = kinds::builtInContent();
    lua::Functions functions = lua::commonFunctions();
    std::ranges::move(everyDialect(content).functions(nullptr), std::back_inserter(functions));
    return lua::typeDefinitions(functions);
}

std::vector<Generator> generatorsCalled(const std::string& name) {
    if (lowerCase(name).ends_with(".glsl")) {
        return {shaderNamed(name)};
    }
    return lowerCase(name).ends_with(".lua") ? std::vector{scriptNamed(name)}
                                             : choose(allGenerators(), name);
}

int runDescribe(const Arguments& arguments) {
    const bool inDetail = !arguments.operands().empty();
    if (arguments.has("schema") || arguments.has("lua")) {
        if (inDetail || (arguments.has("schema") && arguments.has("lua"))) {
            fail("--schema and --lua each go alone");
        }
        fmt::print("{}", arguments.has("lua") ? luaDefinitions()
                                              : toJson(review::recipeSchema(
                                                    kinds::assetKinds(kinds::builtInContent()),
                                                    kinds::level::layoutSchema())) +
                                                    "\n");
        return kSuccess;
    }
    const std::vector<Generator> generators =
        inDetail ? generatorsCalled(arguments.operands()[0]) : allGenerators();
    if (arguments.has("json")) {
        Value list = Value::list();
        for (const Generator& generator : generators) {
            list.push(Value::table({{"section", generator.section},
                                    {"name", generator.info.name},
                                    {"summary", generator.info.summary},
                                    {"params", review::schemaValue(generator.info.schema)}}));
        }
        fmt::print("{}", toIndentedJson(Value::table({{"generators", list}})));
        return kSuccess;
    }
    for (const Generator& generator : generators) {
        fmt::print("{:<19} {:<20} {}\n", generator.header, generator.info.name,
                   generator.info.summary);
        if (inDetail) {
            fmt::print("{}", review::schemaText(generator.info.schema, 4));
        }
    }
    return kSuccess;
}

}  // namespace

Command describeCommand() {
    return {{"saltbake describe",
             "[GENERATOR]",
             "List the generators, or one's parameters, ranges and defaults\n"
             "GENERATOR may also be a Lua or GLSL file.",
             {{"json", "", "Print the result as JSON"},
              {"schema", "", "Print a JSON Schema of recipes, for editors"},
              {"lua", "", "Print type definitions for the Lua language server"}},
             "  saltbake describe\n  saltbake describe painted_steel\n"
             "  saltbake describe mesh/container --json\n"
             "  saltbake describe --schema > recipe.schema.json\n"},
            runDescribe};
}

}  // namespace salt::cli
