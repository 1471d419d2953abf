#include "baker/review/verify.hpp"

#include <filesystem>
#include <map>

#include "baker/pipeline/graph/causes.hpp"
#include "baker/pipeline/store/ownership.hpp"
#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/text.hpp"

namespace salt::review {
namespace {

using namespace pipeline;

namespace fs = std::filesystem;

/// One version of a folder, even if a baker replaces it meanwhile.
struct Snapshot {
    Manifest manifest;
    std::map<std::string, HeldFile> files;
    std::vector<std::string> strays;
};

Snapshot snapshotOf(const fs::path& folder) {
    Snapshot snapshot;
    lookIntoFolder(folder, [&](const FileDescriptor& opened) {
        const std::string name = folder / kManifestName;
        snapshot = {readManifest(asText(HeldFile(opened, kManifestName, name).read()), name)};
        const Paths listed = pathsOf(snapshot.manifest);
        for (const std::string& path : listed) {
            if (fs::is_regular_file(folder / path)) {
                snapshot.files.emplace(path, HeldFile(opened, path, folder / path));
            }
        }
        snapshot.strays = othersIn(folder, listed).strays;
        std::erase_if(snapshot.strays, [&](auto& path) { return fs::is_directory(folder / path); });
    });
    return snapshot;
}

}  // namespace

Verdict verifyFolder(const std::string& folder) {
    const Snapshot snapshot = snapshotOf(folder);
    Faults faults;
    for (const AssetEntry& asset : snapshot.manifest.assets) {
        for (const FileEntry& file : asset.files) {
            const auto found = snapshot.files.find(file.path);
            if (found == snapshot.files.end()) {
                faults.push_back(file.path + ": missing");
            } else if (describeFile(file.path, found->second.read()) != file) {
                faults.push_back(file.path + ": its size or hash differs from the manifest's");
            }
        }
    }
    for (const std::string& path : snapshot.strays) {
        faults.push_back(path + ": not in the manifest");
    }
    return {snapshot.manifest, faults};
}

void compareWithRebake(const Manifest& manifest, const Manifest& fresh, Faults& faults) {
    for (const AssetEntry& asset : fresh.assets) {
        const AssetEntry* cached = manifest.find(asset.id);
        if (cached == nullptr) {
            faults.push_back(asset.id + ": in the rebake, but not in the cache");
        } else if (cached->files != asset.files) {
            const std::vector<std::string> causes = causesOfChange(*cached, asset);
            faults.push_back(fmt::format(
                "{}: the rebake differs ({})", asset.id,
                causes.empty() ? "though made from the same things" : join(causes, ", ")));
        }
    }
    for (const AssetEntry& asset : manifest.assets) {
        if (fresh.find(asset.id) == nullptr) {
            faults.push_back(asset.id + ": in the cache, but not in the rebake");
        }
    }
}

}  // namespace salt::review
