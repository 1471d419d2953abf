#pragma once

#include <string>
#include <vector>

#include "baker/pipeline/graph/asset.hpp"
#include "baker/pipeline/graph/source_hash.hpp"
#include "baker/pipeline/recipe/recipe.hpp"
#include "common/cache/manifest.hpp"

namespace salt::pipeline {

struct PlannedAsset {
    Plan plan;
    /// Complete but for its inputs and files.
    AssetEntry entry;
    /// The entry's sources as the key has them: a shader's comments do not count.
    Value keyedSources;
    Place place;
};

/// Turns the tables of a recipe into plans, one asset at a time.
class Planner {
  public:
    /// `kinds` and `recipe` must outlive it.
    Planner(const std::vector<AssetKind>& kinds, const Recipe& recipe, Quality quality,
            std::span<const SourceRow> code = sourceTable());

    const Recipe& recipe() const { return recipe_; }
    Quality quality() const { return quality_; }
    PlannedAsset plan(const std::string& id);

  private:
    class AssetRequest;
    struct Hashes {
        std::string whole;
        std::string keyed;
    };

    const std::vector<AssetKind>& kinds_;
    const Recipe& recipe_;
    Quality quality_;
    SourceHasher hasher_;
    /// Many assets share these, so each is hashed once.
    std::map<std::string, std::string> libraries_;
    std::map<std::string, Hashes, std::less<>> builtInFiles_;
};

/// For RecipeOptions::sections.
std::vector<Section> sectionsOf(const std::vector<AssetKind>& kinds);

}  // namespace salt::pipeline
