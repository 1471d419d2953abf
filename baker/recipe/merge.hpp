#pragma once

#include <string>

#include "common/core/value.hpp"

// How a later part of a recipe changes an earlier one. See docs/recipes.md.
namespace salt {

/// Tables merge key by key; everything else is replaced. A table with `replace = true` forgets the
/// earlier one, and one with `remove = true` deletes it.
void mergeInto(Value& earlier, const Value& later);

/// Whether an asset's table says what makes it (a family, a shader, a prop...), instead of only
/// adjusting an earlier definition.
bool namesGenerator(const Value& table);
/// Whether `later` names another generator than `earlier`, whose parameters then no longer apply.
bool changesGenerator(const Value& earlier, const Value& later);

/// Applies "texture.hull.rust=0.6". The value is TOML, or else plain text; a number in the key
/// picks an entry of a list. Returns the key's parts.
std::vector<std::string> applySet(Value& root, const std::string& assignment);

}  // namespace salt
