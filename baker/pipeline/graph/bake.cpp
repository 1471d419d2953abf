#include "baker/pipeline/graph/bake.hpp"

#include <oneapi/tbb/global_control.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "baker/pipeline/graph/produce.hpp"
#include "common/core/error.hpp"
#include "common/math/random.hpp"

namespace salt::pipeline {
namespace {

/// Each file stays mapped until the cache is published, and Linux allows some 65,000 mappings.
constexpr std::size_t kMostFiles = 50'000;
constexpr int kLongestInputChain = 64;

struct Node {
    enum class State { Planned, Visiting, Wanted, Running, Done };

    PlannedAsset planned;
    State state = State::Planned;
    /// Its cost plus that of what waits for it, so that long chains start early.
    float priority = 0;
    int unfinishedInputs = 0;
    bool knownToEveryShard = false;
    bool madeByEveryShard = false;
    std::vector<Node*> dependents;
    std::thread::id runner;
    BakedAsset result;
};

/// An error that already says which asset it arose in.
class AssetError : public Error {
  public:
    using Error::Error;
};

/// Workers are plain threads, not TBB tasks: a generator may block on a late input, and owns a GL
/// context that must stay on its thread. One mutex guards everything but the generators' work.
class Scheduler {
  public:
    Scheduler(Planner& planner, const BakeOptions& options)
        : planner_(planner), options_(options) {}

    Bake run() {
        // All that the recipe asks for is planned, so that no mistake in it waits for a later bake.
        for (const std::string& id : planner_.recipe().wanted) {
            nodeOf(id);
        }
        for (const std::string& id : roots()) {
            shareOut(nodeOf(id));
        }
        const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                        options_.threads);
        std::vector<std::jthread> workers;
        for (int index = 0; index < options_.threads; ++index) {
            workers.emplace_back([this] { work(); });
        }
        workers.clear();
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        return collect();
    }

  private:
    using Lock = std::unique_lock<std::mutex>;

    std::set<std::string> roots() const {
        const Recipe& recipe = planner_.recipe();
        std::set<std::string> ids = options_.only.empty() ? recipe.wanted : std::set<std::string>();
        for (const std::string& pattern : options_.only) {
            std::vector<std::string> matches = recipe.matching(pattern);
            if (matches.empty()) {
                fail("--only {}: no asset matches{}", pattern, recipe.suggestId(pattern));
            }
            // The library answers only where the recipe's own assets do not.
            std::vector<std::string> own = matches;
            std::erase_if(own, [&](const std::string& id) { return !recipe.wanted.contains(id); });
            ids.insert(own.begin(), own.end());
            if (own.empty()) {
                ids.insert(matches.begin(), matches.end());
            }
        }
        return ids;
    }

    Node& nodeOf(const std::string& id) {
        auto found = nodes_.find(id);
        if (found == nodes_.end()) {
            found = nodes_.emplace(id, Node{planner_.plan(id)}).first;
        }
        return found->second;
    }

    void want(Node& node, float waitingCost, int depth) {
        if (node.state == Node::State::Visiting || depth > kLongestInputChain) {
            throw Error(node.planned.place.describe(
                fmt::format("{} is made from itself, or from a chain of over {} assets",
                            node.planned.entry.id, kLongestInputChain)));
        }
        if (node.state != Node::State::Planned) {
            return;
        }
        node.state = Node::State::Visiting;
        node.priority = waitingCost + node.planned.plan.cost;
        for (const std::string& id : node.planned.plan.inputs) {
            Node& input = nodeOf(id);
            want(input, node.priority, depth + 1);
            if (input.state != Node::State::Done) {
                ++node.unfinishedInputs;
                input.dependents.push_back(&node);
            }
        }
        node.state = Node::State::Wanted;
        ++total_;
        if (node.unfinishedInputs == 0) {
            ready_.emplace(-node.priority, &node);
        }
    }

    /// For an asset that every shard comes to know of: one of them makes it.
    void shareOut(Node& node) {
        if (std::exchange(node.knownToEveryShard, true)) {
            return;
        }
        if (deriveSeed(0, node.planned.entry.id) % options_.shard.count == options_.shard.index) {
            want(node, 0, 0);
        }
        for (const std::string& id : node.planned.plan.inputs) {
            wantInEveryShard(nodeOf(id));
        }
        wantAll(node.planned.plan.needs, true);
    }

    void wantInEveryShard(Node& node) {
        want(node, 0, 0);
        shareOut(node);
        node.madeByEveryShard = true;
    }

    void wantAll(const std::vector<std::string>& patterns, bool knownToEveryShard) {
        for (const std::string& pattern : patterns) {
            const bool isId = pattern.find_first_of("*?[") == std::string::npos;
            for (const std::string& id :
                 isId ? std::vector{pattern} : planner_.recipe().matching(pattern)) {
                if (knownToEveryShard) {
                    shareOut(nodeOf(id));
                } else {
                    want(nodeOf(id), 0, 0);
                }
            }
        }
    }

    void work() {
        Lock lock(mutex_);
        while (true) {
            changed_.wait(lock, [&] { return failure_ || done_ == total_ || !ready_.empty(); });
            if (failure_ || done_ == total_) {
                return;
            }
            Node& node = *ready_.extract(ready_.begin()).mapped();
            try {
                if (node.state == Node::State::Wanted) {
                    make(node, lock);
                }
            } catch (const AssetError&) {
                return;  // make() has noted it
            }
        }
    }

    /// Called with the lock held, which it lets go of while generating.
    void make(Node& node, Lock& lock) {
        node.state = Node::State::Running;
        node.runner = std::this_thread::get_id();
        try {
            wantAll(node.planned.plan.needs, node.knownToEveryShard);
            changed_.notify_all();
            lock.unlock();
            const auto start = std::chrono::steady_clock::now();
            Product product = produce(node.planned, options_, [&](auto& id) -> const BakedAsset& {
                return input(id, node);
            });
            product.asset.seconds =
                std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
            lock.lock();
            wantAll(product.needs, node.madeByEveryShard);
            finish(node, std::move(product.asset));
        } catch (const std::exception& error) {
            if (!lock.owns_lock()) {
                lock.lock();
            }
            if (!failure_) {
                failure_ = std::make_exception_ptr(AssetError(fmt::format(
                    "{}\n{}", error.what(),
                    node.planned.place.describe("while baking " + node.planned.entry.id))));
            }
            changed_.notify_all();
            std::rethrow_exception(failure_);
        }
    }

    void finish(Node& node, BakedAsset result) {
        fileCount_ += result.files.size();
        if (fileCount_ > kMostFiles) {
            fail("the cache would hold more than the limit of {} files", kMostFiles);
        }
        node.result = std::move(result);
        node.state = Node::State::Done;
        ++done_;
        for (Node* dependent : node.dependents) {
            if (--dependent->unfinishedInputs == 0) {
                ready_.emplace(-dependent->priority, dependent);
            }
        }
        if (options_.onFinished) {
            options_.onFinished(node.result, done_, total_);
        }
        changed_.notify_all();
    }

    const BakedAsset& input(const std::string& id, const Node& asker) {
        Lock lock(mutex_);
        Node& node = nodeOf(id);
        want(node, 0, 0);
        if (asker.madeByEveryShard) {
            wantInEveryShard(node);
        }
        if (node.state == Node::State::Wanted) {
            make(node, lock);
        } else if (node.state == Node::State::Running &&
                   node.runner == std::this_thread::get_id()) {
            fail("{} is made from itself", id);
        }
        changed_.wait(lock, [&] { return failure_ || node.state == Node::State::Done; });
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        return node.result;
    }

    Bake collect() {
        Bake result{{planner_.recipe().name, planner_.recipe().seed, planner_.quality()}};
        for (auto& [id, node] : nodes_) {
            if (node.state != Node::State::Done) {
                continue;
            }
            for (const OutputFile& file : node.result.files) {
                // Models that share an image each write its texture.
                const auto [known, isNew] = result.files.emplace(file.path, file.contents);
                if (!isNew && !std::ranges::equal(known->second, file.contents)) {
                    throw Error(node.planned.place.describe(
                        fmt::format("{} and another asset both write {}", id, file.path)));
                }
            }
            result.manifest.assets.push_back(node.result.entry);
            result.assets.push_back(std::move(node.result));
        }
        return result;
    }

    Planner& planner_;
    const BakeOptions& options_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::map<std::string, Node> nodes_;
    std::multimap<float, Node*> ready_;
    std::size_t total_ = 0;
    std::size_t done_ = 0;
    std::size_t fileCount_ = 0;
    std::exception_ptr failure_;
};

}  // namespace

Bake bake(Planner& planner, const BakeOptions& options) {
    return Scheduler(planner, options).run();
}

}  // namespace salt::pipeline
