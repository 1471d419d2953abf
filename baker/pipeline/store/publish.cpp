#include "baker/pipeline/store/publish.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cstdio>
#include <filesystem>

#include "common/core/error.hpp"
#include "common/core/files.hpp"

namespace salt::pipeline {
namespace {

namespace fs = std::filesystem;

/// A link keeps the file's times and costs nothing, but not every file system or owner allows one.
void linkOrCopy(const fs::path& from, const fs::path& to) {
    fs::create_directories(to.parent_path());
    if (fs::is_directory(fs::symlink_status(from))) {
        fs::create_directory(to, from);
        for (const fs::path& child : fs::directory_iterator(from)) {
            linkOrCopy(child, to / child.filename());
        }
        return;
    }
    std::error_code error;
    if (fs::create_hard_link(from, to, error); error) {
        fs::copy(from, to, fs::copy_options::copy_symlinks);
    }
}

fs::path stagingOf(const fs::path& target) {
    return target.parent_path() / ("." + target.filename().string() + ".saltbake-staging");
}

/// Holds the cache being laid out and, after the exchange, the old one. Removed either way.
class Staging {
  public:
    explicit Staging(const fs::path& target) : target_(target), path_(stagingOf(target)) {
        fs::create_directory(path_);
    }
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    /// Nothing is linked from the store, or editing one cache would damage the others.
    fs::path add(const std::string& name, const Blob& contents) const {
        fs::create_directories((path_ / name).parent_path());
        writeFile(path_ / name, contents);
        return path_ / name;
    }

    void keep(const std::string& name) const { linkOrCopy(target_ / name, path_ / name); }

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

fs::path resolveFolder(const std::string& folder) {
    const fs::path path = fs::weakly_canonical(fs::absolute(folder));
    return path.has_filename() ? path : path.parent_path();
}

/// Returns the warning that says where they went.
std::string setAside(const fs::path& target, const std::vector<std::string>& paths) {
    fs::path aside = target.string() + ".unclaimed";
    for (int number = 2; !fs::create_directory(aside); ++number) {
        aside = fmt::format("{}.unclaimed-{}", target.string(), number);
    }
    for (const std::string& path : paths) {
        linkOrCopy(target / path, aside / path);
    }
    return fmt::format(
        "the manifest was damaged, so {} file{} that it may have listed went to {}; delete that "
        "unless you put them there yourself",
        paths.size(), paths.size() == 1 ? "" : "s", aside.string());
}

}  // namespace

std::vector<std::string> publish(const std::string& folder, const Manifest& manifest,
                                 std::map<std::string, Blob> files, const PublishOptions& options) {
    const fs::path target = resolveFolder(folder);
    fs::create_directories(target.parent_path());
    // Locking the parent leaves no lock file behind, and the kernel unlocks it if we are killed.
    const FileDescriptor parent = openFolder(target.parent_path());
    if (flock(parent.get(), LOCK_EX) != 0) {
        failSystem(target.parent_path(), "lock");
    }
    fs::remove_all(stagingOf(target));  // left by a bake that was killed
    files[kManifestName] = toBlob(writeManifest(manifest));
    Paths unchanged;
    for (const auto& [name, contents] : files) {
        if (fileEquals(target / name, contents)) {
            unchanged.insert(name);
        }
    }
    if (unchanged.size() == files.size()) {
        claim(folder, manifest, unchanged, options.wasBaked);
        return {};
    }
    const Staging staging(target);
    for (const auto& [name, contents] : files) {
        if (name == kManifestName) {
            fs::last_write_time(staging.add(name, contents), options.date);
        } else if (unchanged.contains(name)) {
            staging.keep(name);
        } else {
            staging.add(name, contents);
        }
    }
    // Last, to leave the least time for a file to arrive unseen.
    const Others others = claim(folder, manifest, unchanged, options.wasBaked);
    for (const std::string& path : others.bystanders) {
        staging.keep(path);
    }
    std::vector<std::string> warnings;
    if (!others.strays.empty()) {
        warnings.push_back(setAside(target, others.strays));
    }
    staging.exchange();
    return warnings;
}

}  // namespace salt::pipeline
