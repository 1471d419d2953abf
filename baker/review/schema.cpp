#include "baker/review/schema.hpp"

#include <array>

#include "common/core/error.hpp"
#include "common/core/json.hpp"
#include "common/core/text.hpp"

namespace salt::review {
namespace {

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

}  // namespace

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

std::string schemaText(const Schema& schema, int indent) {
    std::string text;
    for (const Param& param : schema) {
        std::string fallback = param.mayBeAbsent ? "; optional" : "; required";
        if (!param.fallback.isNull()) {
            fallback = param.fields.empty() ? "; default " + toJson(param.fallback) : "";
        }
        text += fmt::format("{:{}}{:<20} {} ({}{})\n", "", indent, param.name, param.help,
                            accepts(param), fallback);
        const Param* inner = &param;
        while (isCollection(*inner)) {
            inner = &inner->fields.front();
        }
        text += schemaText(inner->fields, indent + 4);
    }
    return text;
}

}  // namespace salt::review
