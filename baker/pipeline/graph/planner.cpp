#include "baker/pipeline/graph/planner.hpp"

#include "baker/base/built_in_files.hpp"
#include "baker/base/comments.hpp"
#include "baker/pipeline/graph/libraries.hpp"
#include "baker/pipeline/graph/plan_notes.hpp"
#include "baker/pipeline/store/store.hpp"
#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/core/text.hpp"
#include "common/math/random.hpp"

namespace salt::pipeline {
namespace {

constexpr int kMostTextMegabytes = 16;
constexpr int kMostFileMegabytes = 512;

const AssetKind& kindOf(const std::vector<AssetKind>& kinds, const std::string& id) {
    for (const AssetKind& kind : kinds) {
        if (kind.single ? id == kind.section : id.starts_with(kind.section + "/")) {
            return kind;
        }
    }
    fail("{}: no such kind of asset", id);
}

std::vector<std::string> codeOf(const Plan& plan) {
    std::vector<std::string> files = {plan.plannedAt.file_name()};
    for (const std::source_location& location : plan.code) {
        files.emplace_back(location.file_name());
    }
    return files;
}

/// Its params are equal to those of the job that it stands for, but know where they were written.
class PlacedJob final : public Job {
  public:
    PlacedJob(Job& job, const Value& params) : job_(job), params_(params) {}

    const Value& params() const override { return params_; }
    std::uint32_t seed() const override { return job_.seed(); }
    const std::vector<OutputFile>& input(const std::string& id) override { return job_.input(id); }

  private:
    Job& job_;
    const Value& params_;
};

}  // namespace

/// Answers a planner, and notes each file that it reads, for the key.
class Planner::AssetRequest final : public Request {
  public:
    AssetRequest(Planner& planner, const std::string& id)
        : planner_(planner),
          recipe_(planner.recipe_),
          name_(split(id, '/').back()),
          table_(recipe_.tables.at(id)),
          seed_(deriveSeed(recipe_.seed, id)) {
        if (table_.has("seed")) {
            seed_ = static_cast<std::uint32_t>(table_["seed"].index(1ULL << 32));
            table_.erase("seed");
        }
    }

    const std::string& name() const override { return name_; }
    const Value& table() const override { return table_; }
    std::uint32_t seed() const override { return seed_; }
    Quality quality() const override { return planner_.quality_; }

    /// Adds what the plan was made from.
    PlannedAsset completed(PlannedAsset planned) const {
        planned.entry.seed = planned.plan.ignoresSeed ? 0 : seed_;
        planned.entry.sources = sources_;
        planned.keyedSources = keyedSources_;
        planned.place = table_.place();
        return planned;
    }

    SourceFile file(const Value& path) override {
        SourceFile source = read(path, kMostFileMegabytes);
        note(path.text(), hashesOf(asText(source.contents), false));
        return source;
    }

    SourceFile textFile(const Value& path) override { return readText(path, false); }
    SourceFile shaderFile(const Value& path) override { return readText(path, true); }

    std::string_view builtInFile(std::string_view path) override {
        const std::string_view contents = builtInFiles().read(path);
        const std::scoped_lock lock(planner_.mutex_);
        const auto [known, isNew] = planner_.builtInFiles_.try_emplace(std::string(path));
        if (isNew) {
            known->second = hashesOf(contents, path.ends_with(".glsl"));
        }
        note(fmt::format("<built-in>/{}", path), known->second);
        return contents;
    }

    std::string reference(std::string_view section, const Value& name) const override {
        std::string id = fmt::format("{}/{}", section, name.text());
        if (!recipe_.tables.contains(id)) {
            name.fail(
                fmt::format("there is no {} '{}'{}", section, name.text(), recipe_.suggestId(id)));
        }
        return id;
    }

    bool says(const std::string& id, std::string_view key) const override {
        return recipe_.tables.contains(id) && recipe_.tables.at(id).has(key);
    }

    Value written(const std::string& id, std::string_view key) const override {
        return says(id, key) ? recipe_.tables.at(id)[key] : Value();
    }

  private:
    /// Once, so that a plan which is made later from this request meets the same contents.
    SourceFile read(const Value& path, int mostMegabytes) {
        const std::pair key(path.place().file ? *path.place().file : "", path.text());
        if (const auto known = read_.find(key); known != read_.end()) {
            return known->second;
        }
        const std::scoped_lock lock(planner_.mutex_);
        auto [found, contents] = recipe_.readNamed(path, mostMegabytes);
        return read_[key] = {std::move(found), std::move(contents)};
    }

    SourceFile readText(const Value& path, bool isShader) {
        SourceFile source = read(path, kMostTextMegabytes);
        source.contents = toBlob(normaliseText(asText(source.contents)));
        note(path.text(), hashesOf(asText(source.contents), isShader));
        return source;
    }

    static Hashes hashesOf(std::string_view contents, bool isShader) {
        const std::string whole = sha256(asBytes(contents));
        return {whole, isShader ? sha256(asBytes(withoutComments(contents))) : whole};
    }

    /// Under the name as written, which does not depend on where the recipe lies.
    void note(const std::string& name, const Hashes& hashes) {
        for (auto [table, hash] :
             {std::pair(&sources_, hashes.whole), std::pair(&keyedSources_, hashes.keyed)}) {
            if (const Value* other = table->find(name); other && other->text() != hash) {
                hash = sha256(asBytes(other->text() + hash));  // one name, written in two folders
            }
            table->set(name, hash);
        }
    }

    Planner& planner_;
    const Recipe& recipe_;
    std::string name_;
    Value table_;
    std::uint32_t seed_;
    std::map<std::pair<std::string, std::string>, SourceFile> read_;
    Value sources_ = Value::table();
    Value keyedSources_ = Value::table();
};

Planner::Planner(const std::vector<AssetKind>& kinds, const Recipe& recipe, Quality quality,
                 Target target, std::span<const SourceRow> code)
    : kinds_(kinds),
      recipe_(recipe),
      quality_(quality),
      target_(std::move(target)),
      hasher_(code) {}

PlannedAsset Planner::keyed(const std::string& id, Plan plan) {
    const std::vector<std::string> files = codeOf(plan);
    return keyed(id, std::move(plan), files);
}

PlannedAsset Planner::keyed(const std::string& id, Plan plan,
                            const std::vector<std::string>& files) {
    const std::scoped_lock lock(mutex_);
    const SourceHasher::Code& code = hasher_.hash(files);
    AssetEntry entry{
        .id = id, .generator = plan.generator, .generatorHash = code.sha256, .params = plan.params};
    for (const std::string& name : code.libraries) {
        std::string& identity = libraries_[name];
        identity = identity.empty() ? libraryIdentity(name) : identity;
        entry.libraries.set(name, identity);
    }
    return {std::move(plan), std::move(entry)};
}

PlannedAsset Planner::plan(const std::string& id) {
    if (!recipe_.tables.contains(id)) {
        std::optional<Plan> plan = target_.derive ? target_.derive(id, quality_) : std::nullopt;
        if (!plan) {
            fail("the recipe has no {}{}", id, recipe_.suggestId(id));
        }
        PlannedAsset planned = keyed(id, std::move(*plan));
        planned.derived = true;
        return planned;
    }
    AssetRequest request(*this, id);
    return request.completed(keyed(id, kindOf(kinds_, id).plan(request)));
}

PlannedAsset Planner::plan(const std::string& id, const Store& store, bool leavesNote) {
    const AssetKind* kind = recipe_.tables.contains(id) ? &kindOf(kinds_, id) : nullptr;
    if (kind == nullptr || !kind->notedUnder) {
        return plan(id);
    }
    AssetRequest request(*this, id);
    const std::string key = keyOfNote(request, Value::list({id, *kind->notedUnder}));
    if (const std::optional<Value> note = store.findNote(key)) {
        if (std::optional<PlannedAsset> recalled = recall(id, *note)) {
            return *std::move(recalled);
        }
    }
    NotingRequest noting(request);
    PlannedAsset planned = request.completed(keyed(id, kind->plan(noting)));
    if (leavesNote && !planned.plan.foreseeNeeds) {
        Value note = noting.noteOf(planned.plan);
        note.set("code", Value::listOf(codeOf(planned.plan)));
        note.set("libraries", planned.entry.libraries);
        store.putNote(key, note);
    }
    return planned;
}

std::optional<PlannedAsset> Planner::recall(const std::string& id, const Value& note) {
    const auto request = std::make_shared<AssetRequest>(*this, id);
    std::optional<Plan> noted = NotingRequest(*request).recall(note);
    if (!noted) {
        return std::nullopt;
    }
    std::vector<std::string> code;
    for (const Value& file : note["code"].items()) {
        code.push_back(file.text());
    }
    PlannedAsset planned = request->completed(keyed(id, *std::move(noted), code));
    planned.plan.generate = [&kind = kindOf(kinds_, id), request](Job& job) {
        const Plan whole = kind.plan(*request);
        PlacedJob placed(job, whole.params);
        return whole.generate(placed);
    };
    return planned.entry.libraries == note["libraries"] ? std::optional(std::move(planned))
                                                        : std::nullopt;
}

std::optional<PlannedAsset> Planner::planEncoding(const PlannedAsset& asset, bool chosen) {
    const std::string& id = asset.entry.id;
    std::optional<Plan> plan =
        target_.encode && !asset.derived
            ? target_.encode({asset.entry, quality_, chosen || recipe_.wanted.contains(id)})
            : std::nullopt;
    if (!plan) {
        return std::nullopt;
    }
    plan->inputs.insert(plan->inputs.begin(), id);
    PlannedAsset planned = keyed(id, std::move(*plan));
    planned.place = asset.place;
    return planned;
}

std::vector<Section> sectionsOf(const std::vector<AssetKind>& kinds) {
    std::vector<Section> sections;
    for (const AssetKind& kind : kinds) {
        sections.push_back({kind.section, kind.madeBy, kind.optional});
    }
    return sections;
}

}  // namespace salt::pipeline
