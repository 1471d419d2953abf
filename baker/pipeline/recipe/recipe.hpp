#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "common/core/buffer.hpp"
#include "common/core/value.hpp"

namespace salt::pipeline {

constexpr int kRecipeFormat = 1;

/// Told of each file on disk just before it is read, be that a recipe or an asset's source.
using FileObserver = std::function<void(const std::string& path)>;

/// A section that holds assets.
struct Section {
    /// Such as "texture"; or, with a slash, one of the level's parts, such as "level/sky".
    std::string name;
    std::vector<std::string> madeBy;  ///< see AssetKind
    bool optional = false;            ///< as AssetKind::optional
};

struct Recipe;

struct RecipeOptions {
    std::vector<Section> sections;
    std::optional<std::uint32_t> seed;
    std::vector<std::string> sets;  ///< KEY=VALUE
    FileObserver onRead;
    /// Runs a level's `script` with its `params`, and gives the sections that it writes. The recipe
    /// has its path and seed, but no tables yet.
    std::function<Value(const Recipe&, const Value& script, const Value& params)> layOut;
};

/// A recipe with the library, its includes and the command line's changes merged into it.
struct Recipe {
    std::string path;
    std::string name;
    std::uint32_t seed = 0;
    /// Every asset that can be baked, by id.
    std::map<std::string, Value> tables;
    /// Those that the recipe itself asks for. The rest are the library's, baked on demand.
    std::set<std::string> wanted;
    Value budget = Value::table();  ///< as written; see Budget
    FileObserver onRead;

    /// Reads a file of the recipe's, and refuses one of more than `mostMegabytes`.
    Blob read(const std::string& file, int mostMegabytes) const;
    /// The same for the file that the text `file` names, relative to the file in which that stands;
    /// with its path. Fails at `file`.
    std::pair<std::string, Blob> readNamed(const Value& file, int mostMegabytes) const;
    /// The ids that match a shell pattern.
    std::vector<std::string> matching(const std::string& pattern) const;
    /// The ids that `--only` chooses by these patterns; with none, all that are wanted.
    std::set<std::string> chosen(const std::vector<std::string>& patterns) const;
    /// The end of a message about an unknown id; see suggest().
    std::string suggestId(const std::string& id) const;
};

/// `source` is a file, or the name of a built-in recipe.
Recipe loadRecipe(const std::string& source, const RecipeOptions& options);

}  // namespace salt::pipeline
