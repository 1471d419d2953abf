#include "baker/pipeline/recipe/merge.hpp"

#include <algorithm>
#include <charconv>
#include <span>

#include "baker/base/toml.hpp"
#include "baker/base/toml_limits.hpp"
#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace salt::pipeline {
namespace {

bool isTable(const Value& value) {
    return value.type() == Value::Type::Table;
}

bool isSet(const Value& table, std::string_view key) {
    return table.has(key) && table[key].flag();
}

Value parseSetValue(const std::string& text, const std::string& origin) {
    try {
        const Value document = parseToml("value = " + text, origin);
        if (document.keys().size() == 1) {
            return document["value"];
        }
    } catch (const Error&) {
        if (text.find_first_of("[{\"'") == 0) {
            throw;
        }
    }
    return text;
}

/// The entry or member that `key` names, which is a new table if there was none.
Value& stepInto(Value& node, const std::string& key, const Value& blamed) {
    if (node.type() == Value::Type::List) {
        std::size_t chosen = node.items().size();
        const char* end = key.data() + key.size();
        if (std::from_chars(key.data(), end, chosen).ptr != end || chosen >= node.items().size()) {
            blamed.fail(fmt::format("'{}' is not an index into a list of {}, counting from 0", key,
                                    node.items().size()));
        }
        return const_cast<Value&>(node.items()[chosen]);
    }
    if (!isTable(node)) {
        blamed.fail(fmt::format("'{}' is inside {}, not a table", key, typeName(node.type())));
    }
    if (!node.has(key)) {
        node.set(key, Value::table()).setPlace(blamed.place());
    }
    return *node.find(key);
}

bool removes(const Value& member) {
    return isTable(member) && isSet(member, "remove");
}

bool isInstruction(const std::string& key) {
    return key == "replace" || key == "remove";
}

/// Adds, as nothing, the keys that `later` brings, and drops those that it removes. A table is
/// sorted, so doing that key by key would take quadratic time.
void matchKeys(Value& earlier, const Value& later) {
    std::vector<std::string> changed;
    for (const std::string& key : later.keys()) {
        if (removes(later[key]) && !earlier.has(key)) {
            later[key].fail("there is no '" + key + "' to remove" + suggest(key, earlier.keys()));
        }
        if (removes(later[key]) || (!earlier.has(key) && !isInstruction(key))) {
            changed.push_back(key);
        }
    }
    if (changed.empty()) {
        return;
    }
    std::vector<std::string> keys;
    std::ranges::set_symmetric_difference(earlier.keys(), changed, std::back_inserter(keys));
    Value matched = Value::table();
    for (const std::string& key : keys) {
        Value* kept = earlier.find(key);
        matched.set(key, kept != nullptr ? std::move(*kept) : Value());
    }
    earlier = std::move(matched);
}

}  // namespace

void mergeInto(Value& earlier, const Value& later) {
    if (!isTable(later)) {
        earlier = later;
        return;
    }
    if (!isTable(earlier) || isSet(later, "replace")) {
        earlier = Value::table();
    }
    matchKeys(earlier, later);
    earlier.setPlace(later.place());
    for (const std::string& key : later.keys()) {
        if (!removes(later[key]) && !isInstruction(key)) {
            mergeInto(*earlier.find(key), later[key]);
        }
    }
}

bool namesGenerator(const Value& table, const std::vector<std::string>& madeBy) {
    return std::ranges::any_of(madeBy, [&](const std::string& key) { return table.has(key); });
}

bool changesGenerator(const Value& earlier, const Value& later,
                      const std::vector<std::string>& madeBy) {
    return namesGenerator(earlier, madeBy) &&
           std::ranges::any_of(madeBy, [&](const std::string& key) {
               return later.has(key) &&
                      (!earlier.has(key) ||
                       (later[key].type() == Value::Type::Text && later[key] != earlier[key]));
           });
}

Assignment::Assignment(const std::string& text) {
    constexpr std::size_t kLongestShown = 200;
    const std::size_t equals = text.find('=');
    std::string key = text.substr(0, equals);
    const std::string origin = "--set " + key.substr(0, kLongestShown);
    std::erase(key, ' ');
    keys = split(key, '.');
    if (equals == std::string::npos || std::ranges::count(keys, "") > 0) {
        fail("{}: expected KEY=VALUE, such as texture.hull.rust=0.6", origin);
    }
    if (keys.size() > kDeepestToml) {
        fail("{}: nested deeper than {}", origin, kDeepestToml);
    }
    value = parseSetValue(text.substr(equals + 1), origin);
    value.setPlace(Place::wholeFile(origin));
}

void Assignment::applyTo(Value& root) const {
    Value* node = &root;
    for (const std::string& key : keys) {
        node = &stepInto(*node, key, value);
    }
    *node = value;
}

bool Assignment::isRemoval() const {
    return keys.size() > 1 && keys.back() == "remove" && value == Value(true);
}

void Assignment::removeFrom(Value& root) const {
    Value* parent = &root;
    for (const std::string& key : std::span(keys).first(keys.size() - 2)) {
        parent = &stepInto(*parent, key, value);
    }
    if (!isTable(*parent)) {
        value.fail("only a table that has a name can be removed");
    }
    Value removal = Value::table({{"remove", value}});
    removal.setPlace(value.place());
    matchKeys(*parent, Value::table({{keys[keys.size() - 2], removal}}));
}

}  // namespace salt::pipeline
