#include "baker/pipeline/recipe/recipe.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>

#include "baker/base/toml.hpp"
#include "baker/base/toml_limits.hpp"
#include "baker/pipeline/recipe/merge.hpp"
#include "baker/pipeline/recipe/preamble.hpp"
#include "baker/pipeline/recipe/recipe_files.hpp"
#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace salt::pipeline {
namespace {

constexpr int kMostMegabytes = 16;
constexpr std::size_t kDeepestInclude = 32;
constexpr std::size_t kMostFiles = 1024;
constexpr std::size_t kMostAssets = 10'000;
constexpr std::size_t kMostSets = 10'000;
constexpr std::size_t kMostPatterns = 1000;
constexpr std::size_t kLongestName = 100;
constexpr std::string_view kLevel = "level";
constexpr const char* kBudget = "budget";

/// Names become paths, so they may hold nothing that a path or a shell pattern gives meaning to.
bool suitsName(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '_' || letter == '-';
}

bool isName(const std::string& text) {
    return !text.empty() && text.size() <= kLongestName && std::ranges::all_of(text, suitsName);
}

/// The file's name up to its first dot, if that is a name. Otherwise all of it but the extension,
/// with '_' for spaces and punctuation. Letters outside ASCII stay, to keep such files apart.
std::string nameOfFile(const std::filesystem::path& path) {
    std::string name = split(path.filename().string(), '.').front();
    if (isName(name)) {
        return name;
    }
    name = path.stem();
    const auto isOdd = [](char letter) { return (letter & 0x80) == 0 && !suitsName(letter); };
    std::ranges::replace_if(name, isOdd, '_');
    std::size_t length = std::min(name.size(), kLongestName);
    while (length > 1 && (name[length] & 0xC0) == 0x80) {  // within a letter of UTF-8
        --length;
    }
    return name.substr(0, length);
}

void checkName(const std::string& name, const Value& where) {
    if (!isName(name)) {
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
        if (options_.sets.size() > kMostSets) {
            fail("--set is given {} times, over the limit of {}", options_.sets.size(), kMostSets);
        }
        const std::vector<Assignment> assignments(options_.sets.begin(), options_.sets.end());
        runScript(findPreamble(documents_, assignments));
        for (const Value& document : documents_) {
            merge(document);
        }
        applySets(assignments);
        readName();
        collectAssets();
        if (const Value* budget = root_.find(kBudget)) {
            recipe_.budget = *budget;
        }
        return std::move(recipe_);
    }

  private:
    bool isSection(const std::string& key) const {
        return key != kLevel && std::ranges::count(options_.sections, key, &Section::name) > 0;
    }

    const std::vector<std::string>& madeBy(const std::string& section) const {
        return std::ranges::find(options_.sections, section, &Section::name)->madeBy;
    }

    Value* findAsset(const std::string& section, const std::string& name) {
        Value* assets = isSection(section) ? root_.find(section) : nullptr;
        return assets != nullptr ? assets->find(name) : nullptr;
    }

    void checkKeys(const Value& document) const {
        std::vector<std::string> known = {"format", "name", "seed", "include", "bake", kBudget};
        for (const Section& section : options_.sections) {
            if (section.name.find('/') == std::string::npos) {
                known.push_back(section.name);
            }
        }
        for (const std::string& key : document.keys()) {
            const Value& value = document[key];
            if (std::ranges::count(known, key) == 0) {
                value.fail(fmt::format("unknown key '{}'{}", key, suggest(key, known)));
            } else if (key == kLevel || key == kBudget) {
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

    std::string pathOfInclude(const std::string& from, const std::string& name) const {
        try {
            return recipePath(from, name);
        } catch (const Error&) {
            if (options_.onRead) {
                options_.onRead(pathBeside(from, name));  // it may yet be created
            }
            throw;
        }
    }

    void include(const std::string& path, const Value* site) {
        if (!blaming(site, [&] { return admit(path); })) {
            return;
        }
        const Blob text = blaming(site, [&] { return recipe_.read(path, kMostMegabytes); });
        Value document = parseToml(asText(text), path);
        values_ += countValues(document);
        if (values_ > kMostTomlValues) {
            fail("{}: takes the recipe over its limit of {} values", path, kMostTomlValues);
        }
        if (!document.has("format")) {
            fail("{}:1: 'format' is missing: begin the file with format = {}", path, kRecipeFormat);
        }
        checkFormat(document, kRecipeFormat);
        checkKeys(document);
        open_.push_back(path);
        for (const Value& entry : textsIn(document, "include")) {
            include(blaming(&entry, [&] { return pathOfInclude(path, entry.text()); }), &entry);
        }
        open_.pop_back();
        if (site != nullptr) {
            document.erase("name");  // or the including recipe would bake over this one's cache
        }
        documents_.push_back(std::move(document));
    }

    /// What the level's script writes counts as one more include of the file that names it.
    void runScript(const Preamble& preamble) {
        recipe_.seed = options_.seed.value_or(preamble.seed);
        if (!preamble.script.isNull()) {
            const Value written = options_.layOut(recipe_, preamble.script, preamble.params);
            checkKeys(written);
            checkScriptWrote(written);
            documents_.insert(documents_.begin() + preamble.namedIn, written);
        }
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
                Value* earlier = findAsset(section, name);
                // A recipe's own asset must not change because the library gains one of that name.
                if (earlier != nullptr &&
                    (onlyInLibrary ? namesGenerator(later, madeBy(section))
                                   : changesGenerator(*earlier, later, madeBy(section)))) {
                    *earlier = Value::table();
                }
            }
        }
        mergeInto(root_, document);
    }

    void applySets(const std::vector<Assignment>& assignments) {
        // Beforehand, so that the asset's other assignments count wherever they stand.
        for (const Assignment& assignment : assignments) {
            restartIfMadeAnotherWay(assignment);
        }
        for (const Assignment& assignment : assignments) {
            set(assignment);
        }
    }

    /// Another value for the same key, such as another shader, keeps the parameters.
    void restartIfMadeAnotherWay(const Assignment& assignment) {
        const std::vector<std::string>& keys = assignment.keys;
        Value* asset = keys.size() > 2 ? findAsset(keys[0], keys[1]) : nullptr;
        if (asset != nullptr && !asset->has(keys[2]) && namesGenerator(*asset, madeBy(keys[0])) &&
            std::ranges::count(madeBy(keys[0]), keys[2]) > 0) {
            *asset = Value::table();
            asset->setPlace(assignment.value.place());
        }
    }

    void set(const Assignment& assignment) {
        const std::vector<std::string>& keys = assignment.keys;
        if (keys[0] == "format" || keys[0] == "include") {
            fail("--set {}: this cannot be set from the command line", keys[0]);
        }
        if (assignment.isRemoval()) {
            assignment.removeFrom(root_);
            return;
        }
        Value alone = Value::table();
        assignment.applyTo(alone);
        checkKeys(alone);
        if (keys.size() >= 2 && isSection(keys[0])) {
            const bool isNew = findAsset(keys[0], keys[1]) == nullptr;
            if (isNew && keys.size() > 2 &&
                !namesGenerator(alone[keys[0]][keys[1]], madeBy(keys[0]))) {
                assignment.value.fail(
                    fmt::format("the recipe has no {} '{}'{}", keys[0], keys[1],
                                root_.has(keys[0]) ? suggest(keys[1], root_[keys[0]].keys()) : ""));
            }
            if (isNew || keys.size() == 2) {
                recipe_.wanted.insert(keys[0] + "/" + keys[1]);
            }
        }
        assignment.applyTo(root_);
    }

    void readName() {
        recipe_.name = nameOfFile(recipe_.path);
        if (const Value* name = root_.find("name")) {
            checkName(name->text(), *name);
            recipe_.name = name->text();
        }
    }

    void collectLevel(Value level) {
        level.erase("script");
        level.erase("params");
        for (const Section& section : options_.sections) {
            const std::string& id = section.name;
            const std::string part = split(id, '/').back();
            if (!id.starts_with("level/") || (section.optional && !level.has(part))) {
                continue;
            }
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
        checkAssetCount();
        std::size_t wildcards = 0;
        for (const Value& pattern : textsIn(root_, "bake")) {
            // Each is tried on every asset.
            if (!recipe_.tables.contains(pattern.text()) && ++wildcards > kMostPatterns) {
                pattern.fail(fmt::format("'bake' is over the limit of {} patterns", kMostPatterns));
            }
            const std::vector<std::string> ids = recipe_.matching(pattern.text());
            if (ids.empty()) {
                pattern.fail("no asset matches '" + pattern.text() + "'" +
                             recipe_.suggestId(pattern.text()));
            }
            recipe_.wanted.insert(ids.begin(), ids.end());
        }
        checkAssetCount();
    }

    void checkAssetCount() const {
        if (recipe_.wanted.size() > kMostAssets) {
            fail("{}: has {} assets, over the limit of {}", recipe_.path, recipe_.wanted.size(),
                 kMostAssets);
        }
    }

    const RecipeOptions& options_;
    Recipe recipe_;
    std::vector<Value> documents_;  ///< in the order of merging
    Value root_ = Value::table();
    std::vector<std::string> open_;
    std::set<std::string> merged_;
    std::size_t values_ = 0;
};

}  // namespace

Blob Recipe::read(const std::string& file, int mostMegabytes) const {
    if (onRead && !isBuiltInPath(file)) {
        onRead(file);
    }
    return readRecipeFile(file, mostMegabytes);
}

std::pair<std::string, Blob> Recipe::readNamed(const Value& file, int mostMegabytes) const {
    const Place& place = file.place();
    const bool inFile = place.file && !place.file->starts_with("--set ");
    const std::string commandLineBase = isBuiltInPath(path) ? "" : path;
    try {
        const std::string found = foundBeside(inFile ? *place.file : commandLineBase, file.text());
        return {found, read(found, mostMegabytes)};
    } catch (const Error& error) {
        file.fail(error.what());
    }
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

std::set<std::string> Recipe::chosen(const std::vector<std::string>& patterns) const {
    std::set<std::string> ids = patterns.empty() ? wanted : std::set<std::string>();
    for (const std::string& pattern : patterns) {
        const std::vector<std::string> matches = matching(pattern);
        if (matches.empty()) {
            fail("--only {}: no asset matches{}", pattern, suggestId(pattern));
        }
        // The library answers only where the recipe's own assets do not.
        std::vector<std::string> own = matches;
        std::erase_if(own, [&](const std::string& id) { return !wanted.contains(id); });
        const std::vector<std::string>& answer = own.empty() ? matches : own;
        ids.insert(answer.begin(), answer.end());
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
    const std::string name = lowerCase(source);
    if (name.ends_with(".lua") || name.ends_with(".glsl")) {
        fail("{0}: is not a recipe; name it in one, as in [mesh.NAME] {1} = \"{0}\"", source,
             name.ends_with(".lua") ? "script" : "solid");
    }
    return Loader(options).load(source);
}

}  // namespace salt::pipeline
