#include "baker/base/toml.hpp"

#include <toml++/toml.h>

#include "baker/base/toml_limits.hpp"
#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace salt::inline base {
namespace {

Value fromToml(const toml::node& node, Place place, int depth) {
    if (node.source().begin.line > 0) {
        place.line = static_cast<int>(node.source().begin.line);
    }
    if (depth > kDeepestToml) {
        throw Error(place.describe(fmt::format("nested deeper than {}", kDeepestToml)));
    }
    Value value;
    if (const toml::table* table = node.as_table()) {
        value = Value::table();
        for (const auto& [key, member] : *table) {
            value.set(key.str(), fromToml(member, place, depth + 1));
        }
    } else if (const toml::array* array = node.as_array()) {
        value = Value::list();
        for (const toml::node& item : *array) {
            value.push(fromToml(item, place, depth + 1));
        }
    } else if (node.is_string()) {
        value = node.as_string()->get();
    } else if (node.is_boolean()) {
        value = node.as_boolean()->get();
    } else if (node.is_integer()) {
        value = node.as_integer()->get();
    } else if (node.is_floating_point()) {
        value = node.as_floating_point()->get();
    } else {
        throw Error(place.describe("a date or time means nothing here; put it in quotes"));
    }
    value.setPlace(place);
    return value;
}

}  // namespace

Value parseToml(std::string_view text, const std::string& file) {
    const std::string clean = normaliseText(text);
    const Place place = Place::wholeFile(file);
    checkTomlLimits(clean, place);
    try {
        return fromToml(toml::parse(clean), place, 0);
    } catch (const toml::parse_error& error) {
        fail("{}:{}: {}", file, error.source().begin.line, error.description());
    }
}

}  // namespace salt::inline base
