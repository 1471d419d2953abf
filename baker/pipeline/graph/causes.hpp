#pragma once

#include <string>
#include <vector>

#include "common/cache/manifest.hpp"

namespace salt::pipeline {

/// What differs in the making of two versions of an asset: "rust 0.4 -> 0.6", "mine.glsl edited",
/// "through mesh/box", "library assimp differs", "generator changed". Empty if they were made from
/// the same things.
std::vector<std::string> causesOfChange(const AssetEntry& before, const AssetEntry& after);

/// The same for any two tables: "rust 0.4 -> 0.6", "place.crate added".
std::vector<std::string> differencesOf(const Value& before, const Value& after);

}  // namespace salt::pipeline
