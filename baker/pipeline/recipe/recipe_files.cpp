#include "baker/pipeline/recipe/recipe_files.hpp"

#include <algorithm>
#include <filesystem>

#include "baker/base/built_in_files.hpp"
#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/text.hpp"

namespace salt::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kShownPrefix = "<built-in>/";
constexpr std::string_view kEmbeddedPrefix = "baker/library/recipes/";

/// The built-in recipe files directly in `folder`, by their paths below baker/library/recipes.
std::vector<fs::path> builtInRecipesIn(const fs::path& folder) {
    std::vector<fs::path> found;
    for (const EmbeddedFile& file : builtInFiles().all()) {
        if (file.path.starts_with(kEmbeddedPrefix) && file.path.ends_with(".toml")) {
            const fs::path path = file.path.substr(kEmbeddedPrefix.size());
            if (path.parent_path() == folder) {
                found.push_back(path);
            }
        }
    }
    return found;
}

/// `name` in `folder` in any letter case, or else as it is.
fs::path entryOf(const fs::path& folder, const std::string& name) {
    std::error_code absent;
    std::vector<std::string> found;
    if (!fs::exists(folder / name, absent)) {
        for (const fs::path& entry : fs::directory_iterator(folder / ".", absent)) {
            if (lowerCase(entry.filename().string()) == lowerCase(name)) {
                found.push_back(entry.filename());
            }
        }
    }
    if (found.size() > 1) {
        std::ranges::sort(found);
        fail("{}: could mean {}", (folder / name).string(), join(found, " or "));
    }
    return folder / (found.empty() ? name : found.front());
}

}  // namespace

bool isBuiltInPath(const std::string& path) {
    return path.starts_with(kShownPrefix);
}

std::vector<std::string> builtInRecipeNames() {
    std::vector<std::string> names;
    for (const fs::path& path : builtInRecipesIn("")) {
        names.push_back(path.stem());
    }
    return names;
}

std::vector<std::string> libraryPaths() {
    std::vector<std::string> paths;
    for (const fs::path& path : builtInRecipesIn("library")) {
        paths.push_back(kShownPrefix / path);
    }
    return paths;
}

std::string pathBeside(const std::string& from, const std::string& relative) {
    const fs::path path = fs::path(from).parent_path() / relative;
    return isBuiltInPath(from) ? path.lexically_normal() : path;
}

std::string foundBeside(const std::string& from, const std::string& relative) {
    std::error_code absent;
    if (isBuiltInPath(from) || fs::exists(pathBeside(from, relative), absent)) {
        return pathBeside(from, relative);
    }
    std::string slashed = relative;
    std::ranges::replace(slashed, '\\', '/');
    fs::path path = fs::path(from).parent_path();
    for (const fs::path& part : fs::path(slashed)) {
        path = entryOf(path, part);
    }
    return path;
}

std::string recipePath(const std::string& from, const std::string& nameOrPath) {
    std::string beside = from.empty() || nameOrPath.find('.') == std::string::npos
                             ? pathBeside(from, nameOrPath)
                             : foundBeside(from, nameOrPath);
    std::error_code ignored;
    if (fs::is_regular_file(beside, ignored) ||
        nameOrPath.find_first_of("./") != std::string::npos) {
        return beside;
    }
    for (const std::string& name : builtInRecipeNames()) {
        if (name == lowerCase(nameOrPath)) {
            return fmt::format("{}{}.toml", kShownPrefix, name);
        }
    }
    fail("'{}' is neither a file nor a built-in recipe{}", nameOrPath,
         suggest(nameOrPath, builtInRecipeNames()));
}

std::string canonicalPath(const std::string& path) {
    std::error_code error;
    const fs::path canonical = fs::canonical(path, error);
    return error ? path : canonical.string();
}

Blob readRecipeFile(const std::string& path, int mostMegabytes) {
    if (isBuiltInPath(path)) {
        const std::string name = std::string(kEmbeddedPrefix) + path.substr(kShownPrefix.size());
        return {asBytes(builtInFiles().read(name)), nullptr};
    }
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (!error && size > static_cast<std::uintmax_t>(mostMegabytes) << 20) {
        fail("{}: is over the limit of {} MB", path, mostMegabytes);
    }
    Blob contents = readFile(path);
    constexpr std::size_t kLongestPointer = 1024;
    if (contents.size() < kLongestPointer &&
        normaliseText(asText(contents)).starts_with("version https://git-lfs.github.com/spec/")) {
        fail("{}: is a Git LFS pointer, not the file itself; run 'git lfs pull'", path);
    }
    return contents;
}

}  // namespace salt::pipeline
