#include "baker/store/publish.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cstdio>
#include <filesystem>
#include <set>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/json.hpp"

namespace salt {
namespace {

namespace fs = std::filesystem;
using Files = std::map<std::string, Blob>;
using Paths = std::set<std::string>;

void addWithFolders(Paths& paths, fs::path path) {
    while (!path.empty() && paths.insert(path).second) {
        path = path.parent_path();
    }
}

Paths pathsOf(const Manifest& manifest) {
    Paths paths = {kManifestName};
    for (const AssetEntry& asset : manifest.assets) {
        for (const FileEntry& file : asset.files) {
            addWithFolders(paths, file.path);
        }
    }
    return paths;
}

template <typename Predicate>
void refuseUnless(const std::string& folder, const Predicate& isOurs) {
    if (!fs::exists(folder)) {
        return;
    }
    if (!fs::is_directory(folder)) {
        fail("{}: is not a folder", folder);
    }
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        const fs::path path = entry.path().lexically_relative(folder);
        if (!isOurs(path)) {
            fail(
                "{}: holds '{}', which is not part of a baked cache, so nothing was touched; move "
                "it away or choose another folder with -o",
                folder, path.string());
        }
    }
}

bool holds(const fs::path& path, const Blob& contents) {
    try {
        return !fs::is_symlink(path) && asText(mapFile(path)) == asText(contents);
    } catch (const Error&) {
        return false;
    }
}

/// Where the old manifest is lost, a file that equals one of ours shows that the folder was ours.
void refuseForeign(const std::string& folder, const Manifest& next, const Paths& unchanged) {
    Paths ours;
    if (unchanged.contains(kManifestName)) {
        ours = pathsOf(next);
    } else if (const std::optional<Manifest> old = publishedManifest(folder)) {
        ours = pathsOf(*old);
    } else if (!unchanged.empty()) {
        ours = pathsOf(next);
    }
    refuseUnless(folder, [&](const fs::path& path) { return ours.contains(path); });
}

/// Holds the cache being laid out and, after the exchange, the old one. Removed either way.
class Staging {
  public:
    explicit Staging(const fs::path& target)
        : target_(target),
          path_(target.parent_path() / ("." + target.filename().string() + ".saltbake-staging")) {
        fs::remove_all(path_);  // left by a bake that was killed
        fs::create_directory(path_);
    }
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    /// Unchanged files are linked, which is quick and keeps their times for Make. Nothing is linked
    /// from the store, or editing one cache would damage the others.
    void add(const std::string& name, const Blob& contents, bool unchanged) const {
        fs::create_directories((path_ / name).parent_path());
        std::error_code error;
        if (unchanged) {
            fs::create_hard_link(target_ / name, path_ / name, error);
        }
        if (!unchanged || error) {
            writeFile(path_ / name, contents);
        }
    }

    void exchange() const {
        const bool replaces = fs::exists(target_);
        if (replaces) {
            fs::permissions(path_, fs::status(target_).permissions());
        }
        if (renameat2(AT_FDCWD, path_.c_str(), AT_FDCWD, target_.c_str(),
                      replaces ? RENAME_EXCHANGE : 0) != 0) {
            failSystem(target_,
                       "replace the folder in one step (it must not be a mount point, "
                       "nor on a network file system)");
        }
    }

  private:
    fs::path target_;
    fs::path path_;
};

bool isOfNewerFormat(const std::string& manifestPath) {
    try {
        const Value document = parseJson(asText(mapFile(manifestPath)), manifestPath);
        return document.has("assets") && document["format"].integer() > kManifestFormat;
    } catch (const Error&) {
        return false;
    }
}

fs::path resolveFolder(const std::string& folder) {
    const fs::path path = fs::weakly_canonical(fs::absolute(folder));
    return path.has_filename() ? path : path.parent_path();
}

}  // namespace

std::optional<Manifest> publishedManifest(const std::string& folder) {
    const std::string path = fs::path(folder) / kManifestName;
    try {
        return readManifest(asText(mapFile(path)), path);
    } catch (const Error&) {
        if (isOfNewerFormat(path)) {
            throw;
        }
        return std::nullopt;
    }
}

std::optional<Manifest> checkPublishable(const std::string& folder) {
    if (fs::is_directory(folder)) {
        // Another baker may be replacing the folder meanwhile, so hold it still.
        const FileDescriptor parent = openFolder(resolveFolder(folder).parent_path());
        flock(parent.get(), LOCK_SH);
        if (std::optional<Manifest> old = publishedManifest(folder)) {
            refuseForeign(folder, *old, {kManifestName});
            return old;
        }
    }
    refuseUnless(folder, [&](const fs::path& path) {
        return path == kManifestName || path.has_parent_path() || fs::is_directory(folder / path);
    });
    return std::nullopt;
}

void publish(const std::string& folder, const Manifest& manifest, Files files) {
    const fs::path target = resolveFolder(folder);
    fs::create_directories(target.parent_path());
    // Locking the parent leaves no lock file behind, and the kernel unlocks it if we are killed.
    const FileDescriptor parent = openFolder(target.parent_path());
    if (flock(parent.get(), LOCK_EX) != 0) {
        failSystem(target.parent_path(), "lock");
    }
    files[kManifestName] = toBlob(writeManifest(manifest));
    Paths unchanged;
    for (const auto& [name, contents] : files) {
        if (holds(target / name, contents)) {
            unchanged.insert(name);
        }
    }
    const Staging staging(target);
    const bool isCurrent = unchanged.size() == files.size();
    if (!isCurrent) {
        for (const auto& [name, contents] : files) {
            staging.add(name, contents, unchanged.contains(name));
        }
    }
    refuseForeign(folder, manifest, unchanged);
    if (!isCurrent) {
        staging.exchange();
    }
}

}  // namespace salt
