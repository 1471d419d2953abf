#pragma once

#include <functional>
#include <string>

#include "baker/pipeline/graph/bake.hpp"

namespace salt::pipeline {

/// Gives a finished asset by id, making it first if need be.
using InputSource = std::function<const BakedAsset&(const std::string& id)>;

struct Product {
    BakedAsset asset;
    std::vector<std::string> needs;
};

/// Takes one asset from the store, or else generates it and puts it there.
///
/// A generator may ask for inputs that its plan does not list, so there are two keys. The first
/// covers the plan and its listed inputs, and its record names the late ones. The second adds their
/// contents, and its record is the answer.
Product produce(const PlannedAsset& planned, const BakeOptions& options, const InputSource& inputs);

}  // namespace salt::pipeline
