#include "baker/review/json_schema.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "baker/pipeline/recipe/recipe.hpp"
#include "common/core/json.hpp"
#include "common/core/text.hpp"

namespace salt::review {
namespace {

using namespace pipeline;

Value typed(const char* type) {
    return Value::table({{"type", type}});
}

Value either(const Value& first, const Value& second) {
    return Value::table({{"anyOf", Value::list({first, second})}});
}

Value ranged(const char* type, const Param& declared) {
    return Value::table({{"type", type}, {"minimum", declared.min}, {"maximum", declared.max}});
}

/// The list is what editors offer. The pattern lets any letter case pass, as the baker does.
Value oneOf(const std::vector<std::string>& choices) {
    std::string pattern;
    for (const char letter : join(choices, "|")) {
        const auto upper = static_cast<char>(std::toupper(letter));
        pattern += upper != letter ? fmt::format("[{}{}]", letter, upper) : std::string(1, letter);
    }
    return either(Value::table({{"enum", Value::listOf(choices)}}),
                  Value::table({{"type", "string"}, {"pattern", "^(" + pattern + ")$"}}));
}

Value numbers(const Param& declared) {
    return Value::table({{"type", "array"},
                         {"items", ranged("number", declared)},
                         {"minItems", declared.size},
                         {"maxItems", declared.size}});
}

Value schemaOf(const Param& declared);

/// `others` is the schema of further keys, or a flag.
Value tableOf(const Schema& fields, const Value& others = false) {
    const Schema merging = {param::flag("remove", false, "deletes the earlier table"),
                            param::flag("replace", false, "forgets the earlier table")};
    Value properties = Value::table();
    for (const Param& field : joined(merging, fields)) {
        Value& property = properties.set(field.name, schemaOf(field));
        property.set("description", field.help);
        if (!field.fallback.isNull() && field.fields.empty()) {
            property.set("default", field.fallback);
        }
    }
    return Value::table(
        {{"type", "object"}, {"properties", properties}, {"additionalProperties", others}});
}

/// Applies `then` to a table that has `key`, with this `value` unless that is empty.
Value when(const std::string& key, const std::string& value, const Value& then) {
    Value condition = Value::table({{"required", Value::list({key})}});
    if (!value.empty()) {
        condition.set("properties", Value::table({{key, oneOf({value})}}));
    }
    return Value::table({{"if", condition}, {"then", then}});
}

Value variantOf(const Param& declared) {
    std::vector<std::string> names;
    Value cases = Value::list();
    for (const Param& table : declared.fields) {
        names.push_back(table.name);
        const Param selector = param::text(declared.selector, "", table.help).required();
        cases.push(when(declared.selector, table.name, tableOf(joined({selector}, table.fields))));
    }
    Value schema =
        tableOf({param::choice(declared.selector, names, declared.help).required()}, true);
    schema.set("allOf", cases);
    return schema;
}

Value schemaOf(const Param& declared) {
    switch (declared.type) {
        case Param::Type::Number:
            return ranged("number", declared);
        case Param::Type::Integer:
            return ranged("integer", declared);
        case Param::Type::Flag:
            return typed("boolean");
        case Param::Type::Text:
            return typed("string");
        case Param::Type::Choice:
            return oneOf(declared.choices);
        case Param::Type::Vector:
            return numbers(declared);
        case Param::Type::Colour:
            return either(
                Value::table({{"type", "string"}, {"pattern", "^#?([0-9a-fA-F]{3}){1,2}$"}}),
                numbers(declared));
        case Param::Type::Table:
            return tableOf(declared.fields);
        case Param::Type::Variant:
            return variantOf(declared);
        case Param::Type::Map:
            return tableOf({}, schemaOf(declared.fields.front()));
        case Param::Type::List: {
            const Param& element = declared.fields.front();
            const Value list = Value::table({{"type", "array"}, {"items", schemaOf(element)}});
            // One mesh, height or colour often stands for a list of it.
            return element.fields.empty() ? either(list, schemaOf(element)) : list;
        }
        case Param::Type::Any:
            break;
    }
    return Value::table();
}

Param seedParam() {
    return param::integer("seed", 0, 0, UINT32_MAX, "of all that is random in it").optional();
}

Schema keysOf(const GeneratorInfo& generator) {
    return joined({seedParam()},
                  generator.unabridged.empty() ? generator.schema : generator.unabridged);
}

/// A generator is chosen by the key of its own that makes assets of its kind; one that has none, by
/// its name as the first such key's value.
Value assetOf(const AssetKind& kind) {
    std::vector<GeneratorInfo> generators = kind.describe();
    std::erase_if(generators, [](const GeneratorInfo& generator) { return generator.isPiece; });
    if (generators.size() == 1) {
        return tableOf(keysOf(generators.front()), generators.front().takesMore);
    }
    std::map<std::string, std::vector<std::string>> choices;
    Schema selectors;
    Value cases = Value::list();
    for (const GeneratorInfo& generator : generators) {
        Schema keys = keysOf(generator);
        const auto own = std::ranges::find_first_of(keys, kind.madeBy, {}, &Param::name);
        const Param selector =
            own != keys.end()
                ? *own
                : keys.emplace_back(param::choice(kind.madeBy.front(), {generator.name}, ""));
        const std::string value = selector.choices.empty() ? "" : selector.choices.front();
        if (value.empty()) {
            selectors.push_back(param::any(selector.name, generator.summary));
        } else {
            choices[selector.name].push_back(value);
        }
        cases.push(when(selector.name, value, tableOf(keys, generator.takesMore)));
    }
    for (const auto& [key, values] : choices) {
        selectors.push_back(param::choice(key, values, "what makes it").optional());
    }
    Value schema = tableOf(selectors, true);
    schema.set("allOf", cases);
    return schema;
}

/// Gives each schema that comes more than once a place under $defs, and refers to that.
class Definitions {
  public:
    Value shareWithin(const Value& root) {
        mapParts(root, "", [&](const Value& part, const std::string&) { return counted(part); });
        Value shared = mapParts(root, "", [&](const Value& part, const std::string& name) {
            return referred(part, name);
        });
        shared.set("$defs", std::move(definitions_));
        return shared;
    }

  private:
    static constexpr std::size_t kShortestShared = 48;  // characters; a reference takes about 30

    /// With `change(part, name)` for each schema directly inside it.
    static Value mapParts(Value schema, const std::string& name,
                          const std::function<Value(const Value&, const std::string&)>& change) {
        for (const char* key : {"items", "additionalProperties", "if", "then"}) {
            if (Value* part = schema.find(key);
                part != nullptr && part->type() == Value::Type::Table) {
                *part = change(*part, name);
            }
        }
        for (const char* key : {"anyOf", "allOf"}) {
            if (Value* parts = schema.find(key)) {
                Value changed = Value::list();
                for (const Value& part : parts->items()) {
                    changed.push(change(part, name));
                }
                *parts = std::move(changed);
            }
        }
        if (Value* properties = schema.find("properties")) {
            for (const std::string& key : properties->keys()) {
                *properties->find(key) = change((*properties)[key], key);
            }
        }
        return schema;
    }

    /// What lies in a schema that is shared counts once.
    Value counted(const Value& schema) {
        if (++uses_[toJson(schema)] == 1) {
            mapParts(schema, "",
                     [&](const Value& part, const std::string&) { return counted(part); });
        }
        return {};
    }

    Value referred(const Value& schema, const std::string& name) {
        const auto inner = [&] {
            return mapParts(schema, name, [&](const Value& part, const std::string& own) {
                return referred(part, own);
            });
        };
        const std::string text = toJson(schema);
        if (uses_[text] < 2 || text.size() < kShortestShared) {
            return inner();
        }
        if (!names_.contains(text)) {
            const int number = ++numbers_[name];
            names_[text] = number == 1 ? name : fmt::format("{}.{}", name, number);
            Value definition = inner();
            definitions_.set(names_[text], std::move(definition));
        }
        return Value::table({{"$ref", "#/$defs/" + names_[text]}});
    }

    std::map<std::string, int> uses_;           ///< by a schema's text
    std::map<std::string, std::string> names_;  ///< likewise
    std::map<std::string, int> numbers_;        ///< of the definitions named after each key
    Value definitions_ = Value::table();
};

}  // namespace

Value recipeSchema(const std::vector<AssetKind>& kinds, const Schema& levelKeys) {
    Value root = tableOf(
        {param::integer("format", kRecipeFormat, 1, kRecipeFormat, "of this file"),
         param::text("name", "", "of the cache; by default, the file's").optional(), seedParam(),
         param::listOf(param::text("include", "", "recipes to merge first")),
         param::listOf(param::text("bake", "", "patterns of the library's assets to bake too"))});
    root.find("properties")->set("budget", tableOf({}, either(typed("string"), typed("object"))));
    Value& sections = *root.find("properties");
    Value level = tableOf(levelKeys);
    for (const AssetKind& kind : kinds) {
        const Value asset = assetOf(kind);
        Value& inLevel = *level.find("properties");
        if (!kind.single) {
            sections.set(kind.section, tableOf({}, asset));
        } else if (kind.section.starts_with("level/")) {
            inLevel.set(split(kind.section, '/').back(), asset);
        } else {
            for (const std::string& key : asset["properties"].keys()) {
                inLevel.set(key, asset["properties"][key]);
            }
        }
    }
    sections.set("level", level);
    root.set("$schema", "http://json-schema.org/draft-07/schema#");
    root.set("title", "A Saltworks recipe");
    root.set("required", Value::list({"format"}));
    return Definitions().shareWithin(root);
}

}  // namespace salt::review
