#include "baker/cli/commands.hpp"

#include <algorithm>

#include "baker/kinds/all/asset_kinds.hpp"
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

int runDescribe(const Arguments& arguments) {
    const bool inDetail = !arguments.operands().empty();
    const std::vector<Generator> generators =
        inDetail ? choose(allGenerators(), arguments.operands()[0]) : allGenerators();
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
             "List the generators, or one's parameters, ranges and defaults",
             {{"json", "", "Print the result as JSON"}},
             "  saltbake describe\n  saltbake describe painted_steel\n"
             "  saltbake describe mesh/container --json\n"},
            runDescribe};
}

}  // namespace salt::cli
