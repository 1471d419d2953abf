#pragma once

#include <string>
#include <vector>

#include "common/core/value.hpp"

// How a later part of a recipe changes an earlier one. See docs/recipes.md.
namespace salt::pipeline {

/// Tables merge key by key; everything else is replaced. A table with `replace = true` forgets the
/// earlier one, and one with `remove = true` deletes it.
void mergeInto(Value& earlier, const Value& later);

/// Whether an asset's table says what makes it, by one of its kind's `madeBy` keys, instead of only
/// adjusting an earlier definition.
bool namesGenerator(const Value& table, const std::vector<std::string>& madeBy);
/// Whether `later` names another generator than `earlier`, whose parameters then no longer apply.
bool changesGenerator(const Value& earlier, const Value& later,
                      const std::vector<std::string>& madeBy);

/// A --set, such as "texture.hull.rust=0.6".
struct Assignment {
    /// The value is TOML, or else plain text.
    explicit Assignment(const std::string& text);

    /// A number among the keys picks an entry of a list.
    void applyTo(Value& root) const;

    /// Whether it is `TABLE.remove=true`, which is then applied by removeFrom.
    bool isRemoval() const;
    void removeFrom(Value& root) const;

    std::vector<std::string> keys;
    Value value;
};

}  // namespace salt::pipeline
