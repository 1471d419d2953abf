#include "baker/graph/planner.hpp"

#include "baker/graph/built_in_files.hpp"
#include "baker/recipe/recipe_files.hpp"
#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/core/text.hpp"
#include "common/math/random.hpp"

namespace salt {
namespace {

constexpr int kMostTextMegabytes = 16;
constexpr int kMostFileMegabytes = 512;

/// Answers a planner, and notes each file that it reads, for the key.
class AssetRequest final : public Request {
  public:
    AssetRequest(const Recipe& recipe, const std::string& id, Quality quality)
        : recipe_(recipe),
          name_(split(id, '/').back()),
          table_(recipe.tables.at(id)),
          seed_(deriveSeed(recipe.seed, id)),
          quality_(quality) {
        if (table_.has("seed")) {
            seed_ = static_cast<std::uint32_t>(table_["seed"].index(1ULL << 32));
            table_.erase("seed");
        }
    }

    const std::string& name() const override { return name_; }
    const Value& table() const override { return table_; }
    std::uint32_t seed() const override { return seed_; }
    Quality quality() const override { return quality_; }
    const Value& sources() const { return sources_; }

    SourceFile file(const Value& path) override {
        return noted(path, read(path, kMostFileMegabytes));
    }

    SourceFile textFile(const Value& path) override {
        SourceFile source = read(path, kMostTextMegabytes);
        source.contents = toBlob(normaliseText(asText(source.contents)));
        return noted(path, source);
    }

    std::string_view builtInFile(std::string_view path) override {
        const std::string_view contents = builtInFiles().read(path);
        sources_.set(fmt::format("<built-in>/{}", path), sha256(asBytes(contents)));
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

    const Value* tableOf(const std::string& id) const override {
        const auto found = recipe_.tables.find(id);
        return found == recipe_.tables.end() ? nullptr : &found->second;
    }

  private:
    SourceFile read(const Value& path, int mostMegabytes) {
        const Place& place = path.place();
        const bool inFile = place.file && !place.file->starts_with("--set ");
        const std::string commandLineBase = isBuiltInPath(recipe_.path) ? "" : recipe_.path;
        const std::string found = pathBeside(inFile ? *place.file : commandLineBase, path.text());
        try {
            return {found, recipe_.read(found, mostMegabytes)};
        } catch (const Error& error) {
            path.fail(error.what());
        }
    }

    /// Under the name as written, which does not depend on where the recipe lies.
    SourceFile noted(const Value& path, const SourceFile& source) {
        std::string hash = sha256(source.contents);
        if (const Value* other = sources_.find(path.text()); other && other->text() != hash) {
            hash = sha256(asBytes(other->text() + hash));  // one name, written in two folders
        }
        sources_.set(path.text(), hash);
        return source;
    }

    const Recipe& recipe_;
    std::string name_;
    Value table_;
    std::uint32_t seed_;
    Quality quality_;
    Value sources_ = Value::table();
};

const AssetKind& kindOf(const std::vector<AssetKind>& kinds, const std::string& id) {
    for (const AssetKind& kind : kinds) {
        if (kind.single ? id == kind.section : id.starts_with(kind.section + "/")) {
            return kind;
        }
    }
    fail("{}: no such kind of asset", id);
}

}  // namespace

Planner::Planner(const std::vector<AssetKind>& kinds, const Recipe& recipe, Quality quality)
    : kinds_(kinds), recipe_(recipe), quality_(quality), hasher_(sourceTable()) {}

PlannedAsset Planner::plan(const std::string& id) {
    if (!recipe_.tables.contains(id)) {
        fail("the recipe has no {}{}", id, recipe_.suggestId(id));
    }
    AssetRequest request(recipe_, id, quality_);
    Plan plan = kindOf(kinds_, id).plan(request);
    std::vector<std::string> code = {plan.plannedAt.file_name()};
    for (const std::source_location& location : plan.code) {
        code.emplace_back(location.file_name());
    }
    AssetEntry entry{.id = id,
                     .generator = plan.generator,
                     .generatorHash = hasher_.hash(code),
                     .seed = plan.ignoresSeed ? 0 : request.seed(),
                     .params = plan.params,
                     .sources = request.sources()};
    return {std::move(plan), std::move(entry), request.table().place()};
}

std::vector<Section> sectionsOf(const std::vector<AssetKind>& kinds) {
    std::vector<Section> sections;
    for (const AssetKind& kind : kinds) {
        sections.push_back({kind.section, kind.madeBy});
    }
    return sections;
}

}  // namespace salt
