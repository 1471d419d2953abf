#include "baker/cli/commands.hpp"

#include <filesystem>

#include "baker/cli/bake_setup.hpp"
#include "baker/cli/progress.hpp"
#include "baker/graph/causes.hpp"
#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/json.hpp"
#include "common/core/text.hpp"

namespace salt {
namespace {

namespace fs = std::filesystem;
using Faults = std::vector<std::string>;

void checkFiles(const fs::path& folder, const Manifest& manifest, Faults& faults) {
    std::set<std::string> unlisted;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (!entry.is_directory()) {
            unlisted.insert(entry.path().lexically_relative(folder));
        }
    }
    unlisted.erase(kManifestName);
    for (const AssetEntry& asset : manifest.assets) {
        for (const FileEntry& file : asset.files) {
            if (unlisted.erase(file.path) == 0 || !fs::is_regular_file(folder / file.path)) {
                faults.push_back(file.path + ": missing");
            } else if (describeFile(file.path, mapFile(folder / file.path)) != file) {
                faults.push_back(file.path + ": its size or hash differs from the manifest's");
            }
        }
    }
    for (const std::string& path : unlisted) {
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
    const std::string path = fs::path(folder) / kManifestName;
    const Manifest manifest = readManifest(asText(mapFile(path)), path);
    Faults faults;
    checkFiles(folder, manifest, faults);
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

}  // namespace salt
