#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "baker/pipeline/graph/planner.hpp"
#include "baker/pipeline/graph/shares.hpp"
#include "baker/pipeline/store/store.hpp"

namespace salt::pipeline {

enum class Outcome {
    Reused,
    Built,
    Encoded,   ///< from masters that the store had
    Repaired,  ///< built because the store's copy was damaged or partly gone
    Pending,   ///< in a dry run: would be built, and has no files
};

struct BakedAsset {
    AssetEntry entry;
    Outcome outcome = Outcome::Built;
    double seconds = 0;
    std::vector<std::string> warnings;
    std::vector<OutputFile> files;
};

struct BakeOptions {
    /// Null generates everything and keeps it in memory.
    const Store* store = nullptr;
    int threads = 1;
    /// Only looks in the store.
    bool dryRun = false;
    Shard shard;
    /// Patterns of the ids to bake, with what they need; if empty, all that the recipe asks for.
    std::vector<std::string> only;
    /// Called once what the recipe asks for is planned. It may throw, and nothing is generated.
    std::function<void()> beforeWork;
    /// Called for one asset at a time. The total grows as generators name what they need.
    std::function<void(const BakedAsset& asset, std::size_t done, std::size_t total)> onFinished;
};

struct Bake {
    Manifest manifest;
    std::vector<BakedAsset> assets;  ///< sorted by id
    std::map<std::string, Blob> files;
};

/// Plans the recipe, then reuses, or generates and encodes, each asset, inputs first. Stops at the
/// first failure.
Bake bake(Planner& planner, const BakeOptions& options);

}  // namespace salt::pipeline
