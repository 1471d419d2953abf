#include "baker/pipeline/graph/bake.hpp"

#include <oneapi/tbb/global_control.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include "baker/pipeline/graph/produce.hpp"
#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/core/json.hpp"

namespace salt::pipeline {
namespace {

/// Each file stays mapped until the cache is published, and Linux allows some 65,000 mappings.
constexpr std::size_t kMostFiles = 50'000;
constexpr int kLongestInputChain = 64;

struct Asset;

struct Step {
    enum class State { Planned, Visiting, Wanted, Running, Done };

    Asset* asset = nullptr;
    State state = State::Planned;
    /// Its cost plus that of what waits for it, so that long chains start early.
    float priority = 0;
    int unfinishedInputs = 0;
    std::vector<Step*> dependents;
    std::thread::id runner;
    double seconds = 0;
};

struct Asset {
    PlannedAsset planned;
    std::optional<PlannedAsset> encoding;
    Step generating;
    /// Gives the cache's files: the encoding's, or else the masters.
    Step finishing;
    /// Guards `master`, which a later reader may find damaged and make again.
    std::mutex mutex;
    Product master;
    BakedAsset result;

    const std::string& id() const { return planned.entry.id; }
};

/// An error that already says which asset it arose in.
class AssetError : public Error {
  public:
    using Error::Error;
};

/// The entry tells how the masters were made, and lists the encoding's files.
void addEncoding(BakedAsset& asset, const Product& encoded) {
    const AssetEntry& step = encoded.entry;
    asset.entry.files = step.files;
    asset.entry.encoderHash =
        sha256(asBytes(toJson(Value::list({step.generator, step.generatorHash, step.params}))));
    for (const std::string& name : step.libraries.keys()) {
        asset.entry.libraries.set(name, step.libraries[name]);
    }
    for (const std::string& id : step.inputs.keys()) {
        if (id != step.id) {
            asset.entry.inputs.set(id, step.inputs[id]);
        }
    }
    asset.warnings.insert(asset.warnings.end(), encoded.warnings.begin(), encoded.warnings.end());
    if (asset.outcome == Outcome::Reused && encoded.outcome != Outcome::Reused) {
        asset.outcome = encoded.outcome == Outcome::Repaired ? Outcome::Repaired : Outcome::Encoded;
    }
}

/// Workers are plain threads, not TBB tasks: a generator may block on a late input, and owns a GL
/// context that must stay on its thread. One mutex guards everything but the steps' own work.
class Scheduler final : private Inputs {
  public:
    Scheduler(Planner& planner, const BakeOptions& options)
        : planner_(planner), options_(options), chosen_(planner.recipe().chosen(options.only)) {}

    Bake run() {
        const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                        options_.threads);
        // All that the recipe asks for is planned, so that no mistake in it waits for a later bake.
        for (const std::string& id : planner_.recipe().wanted) {
            assetOf(id);
        }
        std::set<std::string> ids = chosen_;
        if (options_.shard.count > 1) {
            ids = findShare(ids);
        }
        for (const std::string& id : ids) {
            want(assetOf(id));
        }
        if (options_.beforeWork) {
            options_.beforeWork();
        }
        drain();
        return collect();
    }

  private:
    using Lock = std::unique_lock<std::mutex>;

    /// Planning is most of a bake in which nothing changed, so it goes on without the lock if that
    /// is given. Two threads may then plan one asset, and the first to finish counts.
    Asset& assetOf(const std::string& id, Lock* lock = nullptr) {
        if (const auto found = assets_.find(id); found != assets_.end()) {
            return found->second;
        }
        if (lock != nullptr) {
            lock->unlock();
        }
        PlannedAsset planned = options_.store != nullptr
                                   ? planner_.plan(id, *options_.store, !options_.dryRun)
                                   : planner_.plan(id);
        std::optional<PlannedAsset> encoding = planner_.planEncoding(planned, chosen_.contains(id));
        if (lock != nullptr) {
            lock->lock();
        }
        const auto [at, isNew] = assets_.try_emplace(id);
        Asset& asset = at->second;
        if (isNew) {
            asset.planned = std::move(planned);
            asset.encoding = std::move(encoding);
            asset.generating.asset = asset.finishing.asset = &asset;
        }
        return asset;
    }

    std::vector<std::string> idsOf(const std::vector<std::string>& patterns) const {
        std::vector<std::string> ids;
        for (const std::string& pattern : patterns) {
            const bool isId = pattern.find_first_of("*?[") == std::string::npos;
            std::ranges::move(isId ? std::vector{pattern} : planner_.recipe().matching(pattern),
                              std::back_inserter(ids));
        }
        return ids;
    }

    /// Adds to the work that the shards divide these assets, and all that their plans name.
    void learnOf(std::vector<std::string> ids) {
        while (!ids.empty()) {
            const Asset& asset = assetOf(ids.back());
            ids.pop_back();
            const Plan& plan = asset.planned.plan;
            const float encoding = asset.encoding ? asset.encoding->plan.cost : 0;
            if (others_.try_emplace(asset.id(), Work{plan.cost, encoding, plan.inputs}).second) {
                std::ranges::copy(plan.inputs, std::back_inserter(ids));
                std::ranges::move(idsOf(plan.needs), std::back_inserter(ids));
            }
        }
    }

    /// What comes to light only later is made by the shard that finds it.
    std::set<std::string> findShare(const std::set<std::string>& roots) {
        learnOf({roots.begin(), roots.end()});
        // One asset of each generator, or a thousand like props would be listed by every shard.
        std::map<std::string, const PlannedAsset*> samples;
        for (const auto& [id, work] : others_) {
            const PlannedAsset& planned = assetOf(id).planned;
            if (planned.plan.foreseeNeeds) {
                samples.try_emplace(planned.plan.generator, &planned);
            }
        }
        for (const auto& [generator, planned] : samples) {
            learnOf(planned->plan.foreseeNeeds(planned->entry.seed));
        }
        std::set<std::string> own = shareOf(options_.shard, others_);
        std::erase_if(others_, [&](const auto& entry) { return own.contains(entry.first); });
        return own;
    }

    /// Its masters at least; and its files for the cache, unless another shard sees to those.
    void want(Asset& asset, float waitingCost = 0, int depth = 0) {
        const Plan& plan = asset.planned.plan;
        const float encodingCost = asset.encoding ? asset.encoding->plan.cost : 0;
        if (asset.generating.state == Step::State::Visiting || depth > kLongestInputChain) {
            throw Error(asset.planned.place.describe(
                fmt::format("{} is made from itself, or from a chain of over {} assets", asset.id(),
                            kLongestInputChain)));
        }
        schedule(asset.generating, plan.inputs, std::max(waitingCost, encodingCost) + plan.cost,
                 depth);
        if (!others_.contains(asset.id()) && asset.finishing.state == Step::State::Planned) {
            ++assetsWanted_;
            // What else an encoding reads may be made from this asset, so that is asked for late.
            schedule(asset.finishing, {asset.id()}, encodingCost, depth);
        }
    }

    void schedule(Step& step, const std::vector<std::string>& inputs, float priority, int depth) {
        if (step.state != Step::State::Planned) {
            return;
        }
        step.state = Step::State::Visiting;
        step.priority = priority;
        for (const std::string& id : inputs) {
            Asset& input = assetOf(id);
            want(input, priority, depth + 1);
            if (input.generating.state != Step::State::Done) {
                ++step.unfinishedInputs;
                input.generating.dependents.push_back(&step);
            }
        }
        step.state = Step::State::Wanted;
        ++stepsLeft_;
        if (step.unfinishedInputs == 0) {
            ready_.emplace(-step.priority, &step);
        }
    }

    void wantNeeds(const std::vector<std::string>& patterns, Lock& lock) {
        for (const std::string& id : idsOf(patterns)) {
            Asset& asset = assetOf(id, &lock);
            if (!others_.contains(id)) {
                want(asset);
            }
        }
    }

    void drain() {
        std::vector<std::jthread> workers;
        for (int index = 0; index < options_.threads; ++index) {
            workers.emplace_back([this] { work(); });
        }
        workers.clear();
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

    void work() {
        Lock lock(mutex_);
        while (true) {
            changed_.wait(lock, [&] { return failure_ || stepsLeft_ == 0 || !ready_.empty(); });
            if (failure_ || stepsLeft_ == 0) {
                return;
            }
            Step& step = *ready_.extract(ready_.begin()).mapped();
            try {
                if (step.state == Step::State::Wanted) {
                    take(step, lock);
                }
            } catch (const AssetError&) {
                return;  // take() has noted it
            }
        }
    }

    /// Called with the lock held, which it lets go of while the step works.
    void take(Step& step, Lock& lock) {
        step.state = Step::State::Running;
        step.runner = std::this_thread::get_id();
        Asset& asset = *step.asset;
        const bool generates = &step == &asset.generating;
        try {
            if (generates || asset.encoding) {
                wantNeeds((generates ? asset.planned : *asset.encoding).plan.needs, lock);
            }
            changed_.notify_all();
            lock.unlock();
            const auto start = std::chrono::steady_clock::now();
            const std::vector<std::string> needs = generates ? generate(asset) : finish(asset);
            const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
            lock.lock();
            step.seconds = elapsed.count();
            wantNeeds(needs, lock);
            if (!generates) {
                announce(asset);
            }
            release(step);
        } catch (const std::exception& error) {
            if (!lock.owns_lock()) {
                lock.lock();
            }
            if (!failure_) {
                failure_ = std::make_exception_ptr(AssetError(
                    fmt::format("{}\n{}", error.what(),
                                asset.planned.place.describe("while baking " + asset.id()))));
            }
            changed_.notify_all();
            std::rethrow_exception(failure_);
        }
    }

    /// Both steps return what else the cache needs.
    std::vector<std::string> generate(Asset& asset) {
        asset.master = produce(asset.planned, options_, *this);
        if (asset.encoding && options_.store != nullptr && !options_.dryRun) {
            asset.master.files.reset();  // masters are large, and the store has them
        }
        return asset.master.needs;
    }

    std::vector<std::string> finish(Asset& asset) {
        std::optional<Product> encoded;
        std::vector<OutputFile> cached;
        if (asset.encoding) {
            encoded = produce(*asset.encoding, options_, *this);
            cached = filesOf(*encoded, *asset.encoding, options_, *this);
        } else {
            cached = files(asset.id());
        }
        const std::scoped_lock lock(asset.mutex);
        const Product& master = asset.master;
        const bool isEncoding = asset.planned.derived && master.outcome != Outcome::Reused;
        asset.result = {master.entry, isEncoding ? Outcome::Encoded : master.outcome, 0,
                        master.warnings, std::move(cached)};
        if (!encoded) {
            return {};
        }
        addEncoding(asset.result, *encoded);
        return encoded->needs;
    }

    void announce(Asset& asset) {
        fileCount_ += asset.result.files.size();
        if (fileCount_ > kMostFiles) {
            fail("the cache would hold more than the limit of {} files", kMostFiles);
        }
        asset.result.seconds = asset.generating.seconds + asset.finishing.seconds;
        ++assetsDone_;
        if (options_.onFinished) {
            options_.onFinished(asset.result, assetsDone_, assetsWanted_);
        }
    }

    void release(Step& step) {
        step.state = Step::State::Done;
        --stepsLeft_;
        for (Step* dependent : step.dependents) {
            if (--dependent->unfinishedInputs == 0) {
                ready_.emplace(-dependent->priority, dependent);
            }
        }
        changed_.notify_all();
    }

    Asset& generated(const std::string& id) {
        Lock lock(mutex_);
        Asset& asset = assetOf(id);
        want(asset);
        Step& step = asset.generating;
        if (step.state == Step::State::Wanted) {
            take(step, lock);
        } else if (step.state == Step::State::Running &&
                   step.runner == std::this_thread::get_id()) {
            fail("{} is made from itself", id);
        }
        changed_.wait(lock, [&] { return failure_ || step.state == Step::State::Done; });
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        return asset;
    }

    std::vector<FileEntry> listing(const std::string& id) override {
        Asset& asset = generated(id);
        const std::scoped_lock lock(asset.mutex);
        return asset.master.entry.files;
    }

    std::vector<OutputFile> files(const std::string& id) override {
        Asset& asset = generated(id);
        const std::scoped_lock lock(asset.mutex);
        return filesOf(asset.master, asset.planned, options_, *this);
    }

    Bake collect() {
        const Recipe& recipe = planner_.recipe();
        Bake baked{{recipe.name, recipe.seed, planner_.quality(), planner_.target().name}};
        for (auto& [id, asset] : assets_) {
            if (asset.generating.state != Step::State::Done) {
                continue;
            }
            if (asset.finishing.state != Step::State::Done) {  // another shard's
                asset.result = {asset.master.entry, asset.master.outcome, asset.generating.seconds};
            } else if (asset.master.outcome == Outcome::Repaired) {
                asset.result.outcome = Outcome::Repaired;
            }
            for (const OutputFile& file : asset.result.files) {
                // Models that share an image each write its texture.
                const auto [known, isNew] = baked.files.emplace(file.path, file.contents);
                if (!isNew && !std::ranges::equal(known->second, file.contents)) {
                    throw Error(asset.planned.place.describe(
                        fmt::format("{} and another asset both write {}", id, file.path)));
                }
            }
            baked.manifest.assets.push_back(asset.result.entry);
            baked.assets.push_back(std::move(asset.result));
        }
        return baked;
    }

    Planner& planner_;
    const BakeOptions& options_;
    const std::set<std::string> chosen_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::map<std::string, Asset> assets_;
    /// What other shards make.
    std::map<std::string, Work> others_;
    std::multimap<float, Step*> ready_;
    std::size_t stepsLeft_ = 0;
    std::size_t assetsWanted_ = 0;
    std::size_t assetsDone_ = 0;
    std::size_t fileCount_ = 0;
    std::exception_ptr failure_;
};

}  // namespace

Bake bake(Planner& planner, const BakeOptions& options) {
    return Scheduler(planner, options).run();
}

}  // namespace salt::pipeline
