#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "baker/pipeline/graph/asset.hpp"
#include "baker/pipeline/graph/source_hash.hpp"
#include "baker/pipeline/graph/target.hpp"
#include "baker/pipeline/recipe/recipe.hpp"
#include "common/cache/manifest.hpp"

namespace salt::pipeline {

class Store;

struct PlannedAsset {
    Plan plan;
    /// Complete but for its inputs and files.
    AssetEntry entry;
    /// The entry's sources as the key has them: a shader's comments do not count.
    Value keyedSources;
    Place place;
    /// Whether it is the target's own, and in no recipe.
    bool derived = false;
};

/// Turns the tables of a recipe into plans, one asset at a time, on any thread.
class Planner {
  public:
    /// `kinds` and `recipe` must outlive it.
    Planner(const std::vector<AssetKind>& kinds, const Recipe& recipe, Quality quality,
            Target target = {}, std::span<const SourceRow> code = sourceTable());

    const Recipe& recipe() const { return recipe_; }
    Quality quality() const { return quality_; }
    const Target& target() const { return target_; }
    PlannedAsset plan(const std::string& id);
    /// The same, but for a kind that asks for notes it goes by the one in `store`, or else
    /// `leavesNote` there. A plan from a note must not outlive the planner.
    PlannedAsset plan(const std::string& id, const Store& store, bool leavesNote);
    /// Nothing, if the asset's masters go into the cache as they are. `chosen`: by --only.
    std::optional<PlannedAsset> planEncoding(const PlannedAsset& asset, bool chosen);

  private:
    class AssetRequest;
    struct Hashes {
        std::string whole;
        std::string keyed;
    };

    /// `files` hold its code.
    PlannedAsset keyed(const std::string& id, Plan plan, const std::vector<std::string>& files);
    PlannedAsset keyed(const std::string& id, Plan plan);
    std::optional<PlannedAsset> recall(const std::string& id, const Value& note);

    const std::vector<AssetKind>& kinds_;
    const Recipe& recipe_;
    Quality quality_;
    Target target_;
    /// Guards what follows, and the recipe's observer.
    std::mutex mutex_;
    SourceHasher hasher_;
    /// Many assets share these, so each is hashed once.
    std::map<std::string, std::string> libraries_;
    std::map<std::string, Hashes, std::less<>> builtInFiles_;
};

/// For RecipeOptions::sections.
std::vector<Section> sectionsOf(const std::vector<AssetKind>& kinds);

}  // namespace salt::pipeline
