#include "baker/cli/commands.hpp"

#include <filesystem>

#include "baker/cli/bake_setup.hpp"
#include "baker/cli/progress.hpp"
#include "baker/pipeline/graph/causes.hpp"
#include "baker/pipeline/store/ownership.hpp"
#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/json.hpp"
#include "common/core/text.hpp"

namespace salt::cli {
namespace {

using namespace pipeline;

namespace fs = std::filesystem;
using Faults = std::vector<std::string>;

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

void checkFiles(const Snapshot& snapshot, Faults& faults) {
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
}

void checkRebake(const Arguments& arguments, const Manifest& manifest, Faults& faults) {
    BakeSetup setup(*arguments.text("rebake"), arguments, &manifest);
    const Progress progress;
    setup.options().onFinished = [&](const BakedAsset& asset, std::size_t done, std::size_t total) {
        progress.show(asset, done, total);
    };
    const Manifest fresh = bake(setup.planner(), setup.options()).manifest;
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

int runVerify(const Arguments& arguments) {
    for (const Flag& flag : bakeFlags({})) {
        const std::string name = split(flag.names, ',').back();
        if (arguments.has(name) && !arguments.has("rebake")) {
            fail("--{} needs --rebake", name);
        }
    }
    const std::string& folder = arguments.operands()[0];
    const Snapshot snapshot = snapshotOf(folder);
    const Manifest& manifest = snapshot.manifest;
    Faults faults;
    checkFiles(snapshot, faults);
    if (arguments.has("rebake")) {
        checkRebake(arguments, manifest, faults);
    }
    if (arguments.has("json")) {
        fmt::print("{}", toIndentedJson(Value::table({{"assets", manifest.assets.size()},
                                                      {"faults", Value::listOf(faults)}})));
    } else if (faults.empty()) {
        fmt::print("{}: all {} assets match the manifest{}\n", folder, manifest.assets.size(),
                   arguments.has("rebake") ? " and a fresh bake" : "");
    } else {
        fmt::print("{}\n", join(faults, "\n"));
    }
    return faults.empty() ? kSuccess : kDifferent;
}

}  // namespace

Command verifyCommand() {
    return {{"saltbake verify", "DIR",
             "Check a cache against its manifest, or against a fresh bake\n"
             "A rebake uses the cache's seed and quality; repeat any --set or --only it was baked "
             "with.",
             bakeFlags(
                 {{"rebake", "RECIPE", "Generate everything again, without the store, and compare"},
                  {"json", "", "Print the result as JSON"}}),
             "  saltbake verify out/yard\n  saltbake verify out/yard --rebake yard\n"},
            runVerify};
}

}  // namespace salt::cli
