#include "baker/cli/commands.hpp"

#include <algorithm>
#include <array>

#include "baker/kinds/all/asset_kinds.hpp"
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

std::string_view typeOf(const Param& param) {
    constexpr std::array<std::string_view, 12> kNames = {"number", "integer", "flag",   "text",
                                                         "choice", "vector",  "colour", "any",
                                                         "table",  "variant", "list",   "map"};
    return kNames.at(static_cast<std::size_t>(param.type));
}

bool hasRange(const Param& param) {
    return param.type == Param::Type::Number || param.type == Param::Type::Integer ||
           param.type == Param::Type::Vector;
}

bool isCollection(const Param& param) {
    return param.type == Param::Type::List || param.type == Param::Type::Map;
}

Value schemaValue(const Schema& schema) {
    Value list = Value::list();
    for (const Param& param : schema) {
        Value value = Value::table({{"name", param.name},
                                    {"type", typeOf(param)},
                                    {"help", param.help},
                                    {"default", param.fallback},
                                    {"required", param.fallback.isNull() && !param.mayBeAbsent}});
        if (hasRange(param)) {
            value.set("min", param.min);
            value.set("max", param.max);
        }
        if (!param.choices.empty()) {
            value.set("choices", Value::listOf(param.choices));
        }
        if (!param.selector.empty()) {
            value.set("selector", param.selector);
        }
        if (!param.fields.empty()) {
            value.set("fields", schemaValue(param.fields));
        }
        list.push(value);
    }
    return list;
}

std::string accepts(const Param& param) {
    if (isCollection(param)) {
        return fmt::format("{} of: {}", typeOf(param), accepts(param.fields.front()));
    }
    if (hasRange(param)) {
        return fmt::format("{}, {} to {}", typeOf(param), param.min, param.max);
    }
    if (param.type == Param::Type::Variant) {
        return fmt::format("table, by its '{}'", param.selector);
    }
    return param.choices.empty() ? std::string(typeOf(param)) : join(param.choices, " | ");
}

void printSchema(const Schema& schema, int indent) {
    for (const Param& param : schema) {
        std::string fallback = param.mayBeAbsent ? "; optional" : "; required";
        if (!param.fallback.isNull()) {
            fallback = param.fields.empty() ? "; default " + toJson(param.fallback) : "";
        }
        fmt::print("{:{}}{:<20} {} ({}{})\n", "", indent, param.name, param.help, accepts(param),
                   fallback);
        const Param* inner = &param;
        while (isCollection(*inner)) {
            inner = &inner->fields.front();
        }
        printSchema(inner->fields, indent + 4);
    }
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
                                    {"params", schemaValue(generator.info.schema)}}));
        }
        fmt::print("{}", toIndentedJson(Value::table({{"generators", list}})));
        return kSuccess;
    }
    for (const Generator& generator : generators) {
        fmt::print("{:<19} {:<20} {}\n", generator.header, generator.info.name,
                   generator.info.summary);
        if (inDetail) {
            printSchema(generator.info.schema, 4);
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
