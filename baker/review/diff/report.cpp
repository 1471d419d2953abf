#include "baker/review/diff/report.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "baker/base/parallel.hpp"
#include "baker/import/file_type.hpp"
#include "baker/pipeline/graph/causes.hpp"
#include "baker/review/any_map.hpp"
#include "common/cache/cache.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/level/scatter.hpp"
#include "common/cache/terrain/terrain_data.hpp"
#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/json.hpp"
#include "common/core/text.hpp"

namespace salt::review::diff {
namespace {

using importer::FileType;
using importer::fileTypeOf;

namespace fs = std::filesystem;

constexpr std::size_t kMostListed = 8;
constexpr double kUnmeasuredVisibility = 0.1;

std::string listed(std::vector<std::string> items) {
    if (const std::size_t count = items.size(); count > kMostListed) {
        items.resize(kMostListed);
        items.push_back(fmt::format("and {} more", count - kMostListed));
    }
    return join(items, ", ");
}

Comparison compareFile(const FileChange& file, const Options& options) {
    if (!file.before || !file.after) {
        return {.measures = Value::table({{file.after ? "added" : "removed", true}}),
                .summary = file.after ? "added" : "removed",
                .visibility = kUnmeasuredVisibility};
    }
    const Version& before = *file.before;
    const Version& after = *file.after;
    if (file.path == kTerrainHeightsPath) {
        return compareTerrains(before, after, options);
    }
    switch (fileTypeOf(after.contents)) {
        case FileType::Glb:
            return compareMeshes(before, after, options);
        case FileType::Ktx2:
            return compareTextures(before, after, options);
        case FileType::Wav:
            return compareSounds(before, after, options);
        case FileType::Other:
            break;
    }
    if (isImageFile(after.contents)) {
        return compareTextures(before, after, options);
    }
    if (file.path == kLevelPath) {
        return compareLevels(before, after, options);
    }
    if (file.path == kScatterPath) {
        return compareScatters(before, after);
    }
    if (file.path.ends_with(".json")) {
        const std::vector<std::string> keys =
            pipeline::differencesOf(parseJson(asText(before.contents), before.path),
                                    parseJson(asText(after.contents), after.path));
        return {Value::table({{"keys", Value::listOf(keys)}}), listed(keys), kUnmeasuredVisibility};
    }
    return {
        .measures =
            Value::table({{"bytes", pairOf(before.contents.size(), after.contents.size())}}),
        .summary = fmt::format("{} -> {} bytes", before.contents.size(), after.contents.size())};
}

Version versionIn(const std::shared_ptr<const Cache>& cache, const std::string& path) {
    return {cache->shownPath(path), cache->read(path),
            [cache](auto& sibling) { return cache->read(sibling); }, fs::path(path).parent_path()};
}

/// The folders of a model's maps that `asset` has and `other` lacks.
std::set<std::string> ownMapFolders(const AssetEntry& asset, const AssetEntry& other) {
    std::set<std::string> folders;
    for (const FileEntry& file : asset.files) {
        if (file.path.starts_with("maps/") &&
            std::ranges::count(other.files, file.path, &FileEntry::path) == 0) {
            folders.insert(fs::path(file.path).parent_path());
        }
    }
    return folders;
}

/// Maps are named by their contents, so where one folder went and one came, they are compared.
std::string pathNow(const std::string& path, const std::set<std::string>& gone,
                    const std::set<std::string>& come) {
    const bool moved = gone.size() == 1 && come.size() == 1 && path.starts_with(*gone.begin());
    return moved ? *come.begin() + path.substr(gone.begin()->size()) : path;
}

void findChanges(Report& report) {
    const auto old = std::make_shared<const Cache>(report.before);
    const auto now = std::make_shared<const Cache>(report.after);
    for (const AssetEntry& asset : old->manifest().assets) {
        if (now->manifest().find(asset.id) == nullptr) {
            report.removed.push_back(asset.id);
        }
    }
    for (const AssetEntry& asset : now->manifest().assets) {
        const AssetEntry* was = old->manifest().find(asset.id);
        if (was == nullptr) {
            report.added.push_back(asset.id);
            continue;
        }
        // Every file is read, so that one edited by hand is an error and never passes for equal.
        std::map<std::string, FileChange> files;
        const std::set<std::string> gone = ownMapFolders(*was, asset);
        const std::set<std::string> come = ownMapFolders(asset, *was);
        for (const FileEntry& file : was->files) {
            files[pathNow(file.path, gone, come)] = {file.path, versionIn(old, file.path)};
        }
        for (const FileEntry& file : asset.files) {
            files[file.path].path = file.path;
            files[file.path].after = versionIn(now, file.path);
        }
        Change change{asset.id, pipeline::causesOfChange(*was, asset)};
        for (auto& [path, file] : files) {
            if (!file.before || !file.after ||
                asText(file.before->contents) != asText(file.after->contents)) {
                change.files.push_back(std::move(file));
            }
        }
        if (change.files.empty()) {
            ++report.unchanged;
        } else {
            report.changed.push_back(std::move(change));
        }
    }
}

void findChangeOfFile(Report& report) {
    const Version before{report.before, readFile(report.before)};
    const Version after{report.after, readFile(report.after)};
    if (fileTypeOf(before.contents) != fileTypeOf(after.contents) ||
        isImageFile(before.contents) != isImageFile(after.contents)) {
        fail("{} and {} are files of different formats", report.before, report.after);
    }
    if (asText(before.contents) == asText(after.contents)) {
        report.unchanged = 1;
        return;
    }
    const std::string name = fs::path(report.after).filename();
    report.changed.push_back(
        {.id = name, .files = {{name == "level.json" ? kLevelPath : name, before, after}}});
}

}  // namespace

bool Report::findsDifference() const {
    return !added.empty() || !removed.empty() ||
           !std::ranges::all_of(changed, &Change::isTolerated);
}

Report compare(const std::string& before, const std::string& after, const Tolerances& tolerances) {
    Report report{before, after};
    if (fs::is_directory(before) || fs::is_directory(after)) {
        if (fs::is_regular_file(before) || fs::is_regular_file(after)) {
            fail("{} and {}: give two caches, or two files", before, after);
        }
        findChanges(report);
    } else {
        findChangeOfFile(report);
    }
    parallelFor(report.changed.size(), [&](std::size_t index) {
        Change& change = report.changed[index];
        for (FileChange& file : change.files) {
            file.comparison = compareFile(file, {tolerances});
            change.visibility = std::max(change.visibility, file.comparison.visibility);
            change.isTolerated = change.isTolerated && file.comparison.isTolerated;
        }
        change.visibility /= 1 + change.visibility;
    });
    std::ranges::stable_sort(report.changed, std::greater(), &Change::visibility);
    return report;
}

std::vector<std::vector<Figure>> figuresOf(const Change& change) {
    std::vector<std::vector<Figure>> figures;
    for (const FileChange& file : change.files) {
        figures.push_back(compareFile(file, {.drawFigures = true}).figures);
    }
    if (const FileChange& first = change.files.front();
        change.id.starts_with("texture/") && first.before && first.after) {
        figures[0].insert(figures[0].begin(), litFigure(change.id, *first.before, *first.after));
    }
    return figures;
}

Value toValue(const Report& report) {
    Value changed = Value::list();
    for (const Change& change : report.changed) {
        Value measures = Value::table();
        for (const FileChange& file : change.files) {
            measures.set(file.path, file.comparison.measures)
                .set("summary", file.comparison.summary);
        }
        changed.push(Value::table({{"id", change.id},
                                   {"causes", Value::listOf(change.causes)},
                                   {"visibility", change.visibility},
                                   {"tolerated", change.isTolerated},
                                   {"measures", measures}}));
    }
    return Value::table({{"added", Value::listOf(report.added)},
                         {"removed", Value::listOf(report.removed)},
                         {"changed", changed},
                         {"unchanged", report.unchanged}});
}

std::string toText(const Report& report) {
    std::string text;
    for (const Change& change : report.changed) {
        text += fmt::format("~ {}{}{}{}\n", change.id, change.causes.empty() ? "" : ": ",
                            listed(change.causes),
                            change.isTolerated ? " (within the thresholds)" : "");
        for (const FileChange& file : change.files) {
            text += fmt::format("    {}: {}\n", fs::path(file.path).filename().string(),
                                file.comparison.summary);
        }
    }
    for (const std::string& id : report.added) {
        text += fmt::format("+ {}\n", id);
    }
    for (const std::string& id : report.removed) {
        text += fmt::format("- {}\n", id);
    }
    return text.empty() ? text
                        : text + fmt::format("{} changed, {} added, {} removed, {} the same\n",
                                             report.changed.size(), report.added.size(),
                                             report.removed.size(), report.unchanged);
}

}  // namespace salt::review::diff
