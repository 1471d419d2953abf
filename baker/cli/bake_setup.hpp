#pragma once

#include <string>
#include <vector>

#include "baker/graph/bake.hpp"
#include "common/core/arguments.hpp"

// The flags that every command which bakes has in common.
namespace salt {

/// --seed, --set, --only, --quality and -j, followed by `others`.
std::vector<Flag> bakeFlags(const std::vector<Flag>& others);
Flag storeFlag();

/// A recipe, loaded as the flags say and ready to bake.
class BakeSetup {
  public:
    /// Where `like` is given, its seed and quality stand in for absent flags.
    BakeSetup(const std::string& recipe, const Arguments& arguments, const Manifest* like = nullptr,
              FileObserver onRead = {});

    Planner& planner() { return planner_; }
    BakeOptions& options() { return options_; }

  private:
    std::vector<AssetKind> kinds_;
    Recipe recipe_;
    Planner planner_;
    BakeOptions options_;
};

Store storeFrom(const Arguments& arguments, std::shared_ptr<Remote> remote = nullptr);

}  // namespace salt
