#include "baker/recipe/recipe.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "baker/recipe/merge.hpp"
#include "baker/recipe/recipe_files.hpp"
#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/core/toml.hpp"

namespace salt {
namespace {

constexpr int kMostMegabytes = 16;
constexpr std::size_t kDeepestInclude = 32;
constexpr std::size_t kMostFiles = 1024;
constexpr std::size_t kMostAssets = 10'000;
constexpr std::size_t kLongestName = 100;
constexpr std::string_view kLevel = "level";

/// Names become paths, so they may hold nothing that a path or a shell pattern gives meaning to.
void checkName(const std::string& name, const Value& where) {
    const auto isAllowed = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') || letter == '_' || letter == '-';
    };
    if (name.empty() || name.size() > kLongestName || !std::ranges::all_of(name, isAllowed)) {
        where.fail(
            fmt::format("the name '{}' becomes a file's name, so it must be 1 to {} letters, "
                        "digits, '_' or '-'",
                        name, kLongestName));
    }
}

void checkIsTable(const Value& value, const std::string& key, const std::string& example) {
    if (value.type() != Value::Type::Table) {
        value.fail(fmt::format("'{}' must be a table, such as [{}], not {}", key, example,
                               typeName(value.type())));
    }
}

class Loader {
  public:
    explicit Loader(const RecipeOptions& options) : options_(options) {
        recipe_.onRead = options.onRead;
    }

    Recipe load(const std::string& source) {
        for (const std::string& path : libraryPaths()) {
            merge(parseToml(asText(readRecipeFile(path, kMostMegabytes)), path));
        }
        recipe_.wanted.clear();
        recipe_.path = recipePath("", source);
        include(recipe_.path, nullptr);
        for (const std::string& assignment : options_.sets) {
            set(assignment);
        }
        readNameAndSeed();
        collectAssets();
        return std::move(recipe_);
    }

  private:
    bool isSection(const std::string& key) const {
        return key != kLevel && std::ranges::count(options_.sections, key) > 0;
    }

    void checkKeys(const Value& document) const {
        std::vector<std::string> known = {"format", "name", "seed", "include", "bake"};
        for (const std::string& section : options_.sections) {
            if (section.find('/') == std::string::npos) {
                known.push_back(section);
            }
        }
        for (const std::string& key : document.keys()) {
            const Value& value = document[key];
            if (std::ranges::count(known, key) == 0) {
                value.fail(fmt::format("unknown key '{}'{}", key, suggest(key, known)));
            } else if (key == kLevel) {
                checkIsTable(value, key, key);
            } else if (isSection(key)) {
                checkIsTable(value, key, key + ".NAME");
                for (const std::string& name : value.keys()) {
                    checkName(name, value[name]);
                    checkIsTable(value[name], name, key + ".NAME");
                }
            }
        }
    }

    /// Runs `action`, and lays an error that it throws at the door of `site`, if there is one.
    template <typename Action>
    static auto blaming(const Value* site, const Action& action) {
        try {
            return action();
        } catch (const Error& error) {
            if (site != nullptr) {
                site->fail(error.what());
            }
            throw;
        }
    }

    /// False if the file has been merged already: a second time would undo overrides.
    bool admit(const std::string& path) {
        const std::string identity = canonicalPath(path);
        if (std::ranges::any_of(open_,
                                [&](auto& other) { return canonicalPath(other) == identity; })) {
            fail("include cycle: {} -> {}", join(open_, " -> "), path);
        }
        if (open_.size() >= kDeepestInclude || merged_.size() >= kMostFiles) {
            fail("too many includes: the limits are {} deep and {} files", kDeepestInclude,
                 kMostFiles);
        }
        return merged_.insert(identity).second;
    }

    void include(const std::string& path, const Value* site) {
        if (!blaming(site, [&] { return admit(path); })) {
            return;
        }
        const Blob text = blaming(site, [&] { return recipe_.read(path, kMostMegabytes); });
        Value document = parseToml(asText(text), path);
        if (!document.has("format")) {
            fail("{}:1: 'format' is missing: begin the file with format = {}", path, kRecipeFormat);
        }
        checkFormat(document, kRecipeFormat);
        checkKeys(document);
        open_.push_back(path);
        for (const Value& entry : textsIn(document, "include")) {
            include(blaming(&entry, [&] { return recipePath(path, entry.text()); }), &entry);
        }
        open_.pop_back();
        if (site != nullptr) {
            document.erase("name");  // or the including recipe would bake over this one's cache
        }
        merge(document);
    }

    static std::vector<Value> textsIn(const Value& document, std::string_view key) {
        const Value* value = document.find(key);
        if (value == nullptr) {
            return {};
        }
        return value->type() == Value::Type::Text ? std::vector{*value} : value->items();
    }

    void merge(const Value& document) {
        for (const std::string& section : document.keys()) {
            if (!isSection(section)) {
                continue;
            }
            for (const std::string& name : document[section].keys()) {
                const Value& later = document[section][name];
                const bool onlyInLibrary = recipe_.wanted.insert(section + "/" + name).second;
                Value* earlier = root_.has(section) ? root_.find(section)->find(name) : nullptr;
                // A recipe's own asset must not change because the library gains one of that name.
                if (earlier != nullptr &&
                    (onlyInLibrary ? namesGenerator(later) : changesGenerator(*earlier, later))) {
                    *earlier = Value::table();
                }
            }
        }
        mergeInto(root_, document);
    }

    void set(const std::string& assignment) {
        const Value before = root_;
        const std::vector<std::string> keys = applySet(root_, assignment);
        checkKeys(Value::table({{keys[0], root_[keys[0]]}}));
        if (keys[0] == "format" || keys[0] == "include") {
            fail("--set {}: this cannot be set from the command line", keys[0]);
        }
        if (keys.size() == 2 && isSection(keys[0])) {
            recipe_.wanted.insert(keys[0] + "/" + keys[1]);
        }
        if (keys.size() < 3 || !isSection(keys[0]) ||
            (before.has(keys[0]) && before[keys[0]].has(keys[1]))) {
            return;
        }
        const Value& table = root_[keys[0]][keys[1]];
        if (!namesGenerator(table)) {
            table.fail(
                fmt::format("the recipe has no {} '{}'{}", keys[0], keys[1],
                            before.has(keys[0]) ? suggest(keys[1], before[keys[0]].keys()) : ""));
        }
        recipe_.wanted.insert(keys[0] + "/" + keys[1]);
    }

    void readNameAndSeed() {
        Value name = split(split(recipe_.path, '/').back(), '.').front();
        name.setPlace(Place::wholeFile(recipe_.path));
        if (root_.has("name")) {
            name = root_["name"];
        }
        checkName(name.text(), name);
        recipe_.name = name.text();
        const std::size_t written = root_.has("seed") ? root_["seed"].index(1ULL << 32) : 0;
        recipe_.seed = options_.seed.value_or(static_cast<std::uint32_t>(written));
    }

    void collectLevel(Value level) {
        for (const std::string& id : options_.sections) {
            if (!id.starts_with("level/")) {
                continue;
            }
            const std::string part = split(id, '/').back();
            Value table = Value::table();
            table.setPlace(level.place());
            if (level.has(part)) {
                checkIsTable(level[part], part, "level." + part);
                table = level[part];
                level.erase(part);
            }
            recipe_.tables[id] = std::move(table);
            recipe_.wanted.insert(id);
        }
        recipe_.tables.emplace(kLevel, std::move(level));
        recipe_.wanted.emplace(kLevel);
    }

    void collectAssets() {
        for (const std::string& section : root_.keys()) {
            if (section == kLevel) {
                collectLevel(root_[section]);
            } else if (isSection(section)) {
                for (const std::string& name : root_[section].keys()) {
                    recipe_.tables[section + "/" + name] = root_[section][name];
                }
            }
        }
        std::erase_if(recipe_.wanted, [&](auto& id) { return !recipe_.tables.contains(id); });
        for (const Value& pattern : textsIn(root_, "bake")) {
            const std::vector<std::string> ids = recipe_.matching(pattern.text());
            if (ids.empty()) {
                pattern.fail("no asset matches '" + pattern.text() + "'" +
                             recipe_.suggestId(pattern.text()));
            }
            recipe_.wanted.insert(ids.begin(), ids.end());
        }
        if (recipe_.wanted.size() > kMostAssets) {
            fail("{}: has {} assets, over the limit of {}", recipe_.path, recipe_.wanted.size(),
                 kMostAssets);
        }
    }

    const RecipeOptions& options_;
    Recipe recipe_;
    Value root_ = Value::table();
    std::vector<std::string> open_;
    std::set<std::string> merged_;
};

}  // namespace

Blob Recipe::read(const std::string& file, int mostMegabytes) const {
    if (onRead && !isBuiltInPath(file)) {
        onRead(file);
    }
    return readRecipeFile(file, mostMegabytes);
}

std::vector<std::string> Recipe::matching(const std::string& pattern) const {
    if (tables.contains(pattern)) {
        return {pattern};
    }
    std::vector<std::string> ids;
    for (const auto& [id, table] : tables) {
        if (fnmatch(pattern.c_str(), id.c_str(), 0) == 0) {
            ids.push_back(id);
        }
    }
    return ids;
}

std::string Recipe::suggestId(const std::string& id) const {
    const std::size_t nameAt = id.find('/') + 1;
    std::vector<std::string> names;
    for (const std::string& other : matching(id.substr(0, nameAt) + "*")) {
        names.push_back(other.substr(nameAt));
    }
    return names.empty() ? suggest(id, matching("*")) : suggest(id.substr(nameAt), names);
}

Recipe loadRecipe(const std::string& source, const RecipeOptions& options) {
    return Loader(options).load(source);
}

}  // namespace salt
