#include "baker/pipeline/graph/produce.hpp"

#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/core/json.hpp"

namespace salt::pipeline {
namespace {

std::string contentHash(const AssetEntry& entry) {
    std::string listing;
    for (const FileEntry& file : entry.files) {
        listing += file.path + ' ' + file.sha256 + '\n';
    }
    return sha256(asBytes(listing));
}

/// Notes each input that it hands out, so that its key always covers what has been asked for.
class AssetJob final : public Job {
  public:
    AssetJob(const PlannedAsset& planned, const InputSource& source)
        : entry_(planned.entry), planned_(planned), source_(source) {
        for (const std::string& id : planned.plan.inputs) {
            input(id);
        }
        lateInputs_.clear();
    }

    const Value& params() const override { return planned_.plan.params; }
    std::uint32_t seed() const override { return entry_.seed; }

    const std::vector<OutputFile>& input(const std::string& id) override {
        const BakedAsset& asset = source_(id);
        if (!entry_.inputs.has(id)) {
            entry_.inputs.set(id, contentHash(asset.entry));
            lateInputs_.push_back(id);
        }
        return asset.files;
    }

    const AssetEntry& entry() const { return entry_; }
    const std::vector<std::string>& lateInputs() const { return lateInputs_; }

    std::string key() const {
        return sha256(asBytes(toJson(
            Value::list({entry_.id, entry_.generator, entry_.generatorHash, entry_.libraries,
                         entry_.seed, entry_.params, planned_.keyedSources, entry_.inputs}))));
    }

  private:
    AssetEntry entry_;
    const PlannedAsset& planned_;
    const InputSource& source_;
    std::vector<std::string> lateInputs_;
};

Product assemble(const AssetJob& job, const Record& record, std::vector<OutputFile> files,
                 Outcome outcome) {
    Product product{{job.entry(), outcome, 0, record.warnings, std::move(files)}, record.needs};
    product.asset.entry.files = record.files;
    return product;
}

std::optional<Record> lookUp(AssetJob& job, const Store& store) {
    std::optional<Record> record = store.findRecord(job.key());
    if (!record || record->lateInputs.empty()) {
        return record;
    }
    for (const std::string& id : record->lateInputs) {
        job.input(id);
    }
    return store.findRecord(job.key());
}

Product generate(const PlannedAsset& planned, const Store* store, const InputSource& inputs,
                 Outcome outcome) {
    AssetJob job(planned, inputs);
    const std::string firstKey = job.key();
    Output output = planned.plan.generate(job);
    Record record{{}, job.lateInputs(), std::move(output.needs), std::move(output.warnings)};
    for (OutputFile& file : output.files) {
        if (!isContainedPath(file.path)) {
            fail("'{}' would be written outside the cache", file.path);
        }
        record.files.push_back(describeFile(file.path, file.contents));
        if (store != nullptr) {
            file.contents = store->putFile(record.files.back(), file.contents);
        }
    }
    if (store != nullptr) {
        store->putRecord(job.key(), record);
        if (!record.lateInputs.empty()) {
            store->putRecord(firstKey, {.lateInputs = record.lateInputs});
        }
    }
    return assemble(job, record, std::move(output.files), outcome);
}

}  // namespace

Product produce(const PlannedAsset& planned, const BakeOptions& options,
                const InputSource& inputs) {
    const Store* store = options.store;
    AssetJob job(planned, inputs);
    const auto build = [&](Outcome outcome) {
        return options.dryRun ? assemble(job, {}, {}, Outcome::Pending)
                              : generate(planned, store, inputs, outcome);
    };
    const std::optional<Record> record = store != nullptr ? lookUp(job, *store) : std::nullopt;
    if (!record) {
        return build(Outcome::Built);
    }
    std::vector<OutputFile> files;
    for (const FileEntry& file : record->files) {
        const std::optional<Blob> contents = store->findFile(file);
        if (!contents) {
            return build(Outcome::Repaired);
        }
        files.push_back({file.path, *contents});
    }
    return assemble(job, *record, std::move(files), Outcome::Reused);
}

}  // namespace salt::pipeline
