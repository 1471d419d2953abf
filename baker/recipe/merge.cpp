#include "baker/recipe/merge.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/core/toml.hpp"

namespace salt {
namespace {

constexpr std::array<std::string_view, 10> kGeneratorKeys = {
    "family", "shader", "prop",      "model",   "parts",
    "layers", "image",  "generator", "texture", "sprite"};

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

/// `node` with `value` at the path of `keys`.
Value withValue(const Value& node, std::span<const std::string> keys, const Value& value) {
    if (keys.empty()) {
        return value;
    }
    const std::string& key = keys.front();
    Value changed = node;
    if (node.type() == Value::Type::List) {
        std::size_t chosen = node.items().size();
        const char* end = key.data() + key.size();
        if (std::from_chars(key.data(), end, chosen).ptr != end || chosen >= node.items().size()) {
            value.fail(fmt::format("'{}' is not an index into a list of {}, counting from 0", key,
                                   node.items().size()));
        }
        changed = Value::list();
        changed.setPlace(node.place());
        for (const Value& item : node.items()) {
            const bool isChosen = changed.items().size() == chosen;
            changed.push(isChosen ? withValue(item, keys.subspan(1), value) : item);
        }
        return changed;
    }
    if (!isTable(node)) {
        value.fail(fmt::format("'{}' is inside {}, not a table", key, typeName(node.type())));
    }
    Value fresh = Value::table();
    fresh.setPlace(value.place());
    changed.set(key, withValue(node.has(key) ? node[key] : fresh, keys.subspan(1), value));
    return changed;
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
    earlier.setPlace(later.place());
    for (const std::string& key : later.keys()) {
        const Value& member = later[key];
        if (isTable(member) && isSet(member, "remove")) {
            if (!earlier.has(key)) {
                member.fail("there is no '" + key + "' to remove" + suggest(key, earlier.keys()));
            }
            earlier.erase(key);
        } else if (key != "replace" && key != "remove") {
            mergeInto(earlier.has(key) ? *earlier.find(key) : earlier.set(key, {}), member);
        }
    }
}

bool namesGenerator(const Value& table) {
    return std::ranges::any_of(kGeneratorKeys, [&](auto key) { return table.has(key); });
}

bool changesGenerator(const Value& earlier, const Value& later) {
    return namesGenerator(earlier) && std::ranges::any_of(kGeneratorKeys, [&](auto key) {
               return later.has(key) &&
                      (!earlier.has(key) ||
                       (later[key].type() == Value::Type::Text && later[key] != earlier[key]));
           });
}

std::vector<std::string> applySet(Value& root, const std::string& assignment) {
    constexpr std::size_t kMostKeys = 32;
    const std::size_t equals = assignment.find('=');
    std::string key = assignment.substr(0, equals);
    const std::string origin = "--set " + key;
    std::erase(key, ' ');
    std::vector<std::string> keys = split(key, '.');
    if (equals == std::string::npos || keys.size() > kMostKeys ||
        std::ranges::count(keys, "") > 0) {
        fail("{}: expected KEY=VALUE, such as texture.hull.rust=0.6", origin);
    }
    Value value = parseSetValue(assignment.substr(equals + 1), origin);
    value.setPlace(Place::wholeFile(origin));
    root = withValue(root, keys, value);
    return keys;
}

}  // namespace salt
