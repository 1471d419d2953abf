#include "baker/cli/commands.hpp"

#include <charconv>
#include <chrono>
#include <cstdlib>
#include <future>

#include "baker/cli/bake_setup.hpp"
#include "baker/cli/progress.hpp"
#include "baker/pipeline/delivery/budget.hpp"
#include "baker/pipeline/delivery/deliver.hpp"
#include "baker/pipeline/graph/report.hpp"
#include "baker/pipeline/store/ownership.hpp"
#include "baker/pipeline/store/remote.hpp"
#include "baker/targets/all/targets.hpp"
#include "common/cache/bake_sign.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"
#include "common/core/messages.hpp"
#include "common/core/text.hpp"

namespace salt::cli {
namespace {

using namespace pipeline;

/// It is read, and the folder checked, while the recipe is planned.
using OldManifest = std::shared_future<std::optional<Manifest>>;

void addWarnings(Value& report, const char* id, const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
        say("warning: {}\n", warning);
        report.find("warnings")->push(Value::table({{"id", id}, {"message", warning}}));
    }
}

void printSummary(const Bake& baked, const Value& report, const Arguments& arguments) {
    const std::size_t built = report["built"].items().size();
    const std::size_t reused = report["reused"].items().size();
    const std::size_t encoded = report["encoded"].items().size();
    if (arguments.has("dry-run")) {
        fmt::print("{}: {} to build, {}{} to reuse\n", report["folder"].text(), built,
                   encoded > 0 ? fmt::format("{} to encode, ", encoded) : "", reused);
        return;
    }
    double megabytes = 0;
    for (const auto& [path, contents] : baked.files) {
        megabytes += static_cast<double>(contents.size()) / 1e6;
    }
    fmt::print(
        "{}: {} built, {}{} reused; {} files, {:.1f} MB, {:.2f} s\n",
        arguments.has("shard") ? "shard " + *arguments.text("shard") : report["folder"].text(),
        built, encoded > 0 ? fmt::format("{} encoded, ", encoded) : "", reused, baked.files.size(),
        megabytes, report["seconds"].wideNumber());
}

Bake bakeWithProgress(BakeSetup& setup, const OldManifest& old, bool explain) {
    BakeOptions options = setup.options();
    options.beforeWork = [&] { old.get(); };
    const Progress progress(options.dryRun);
    options.onFinished = [&](const BakedAsset& asset, std::size_t done, std::size_t total) {
        progress.show(asset, done, total, explain ? join(reasonsFor(asset, old.get()), ", ") : "");
    };
    return bake(setup.planner(), options);
}

Shard shardFrom(const Arguments& arguments) {
    const std::string text = arguments.text("shard").value_or("1/1");
    const char* end = text.data() + text.size();
    std::uint32_t number = 0;
    std::uint32_t count = 0;
    const char* slash = std::from_chars(text.data(), end, number).ptr;
    if (*slash != '/' || std::from_chars(slash + 1, end, count).ptr != end || number < 1 ||
        number > count) {
        fail("--shard is '{}', but must be I/N with I from 1 to N, such as 2/4", text);
    }
    return {number - 1, count};
}

std::shared_ptr<Remote> remoteFrom(const Arguments& arguments) {
    if (!arguments.has("remote")) {
        return nullptr;
    }
    const char* token = std::getenv("SALTWORKS_REMOTE_TOKEN");
    return std::make_shared<Remote>(
        Remote::Options{.url = *arguments.text("remote"),
                        .token = token != nullptr ? token : "",
                        .writable = !arguments.has("remote-read-only") && !arguments.has("dry-run"),
                        .patience = arguments.number("remote-timeout", 0.1, 3600).value_or(5)});
}

void checkCombination(const Arguments& arguments) {
    for (const auto& [flag, other] : {std::pair("dry-run", "watch"),
                                      {"dry-run", "depfile"},
                                      {"shard", "watch"},
                                      {"shard", "depfile"}}) {
        if (arguments.has(flag) && arguments.has(other)) {
            fail("--{} writes no cache, so it does not go with --{}", flag, other);
        }
    }
    for (const char* flag : {"remote-read-only", "remote-timeout"}) {
        if (arguments.has(flag) && !arguments.has("remote")) {
            fail("--{} needs --remote", flag);
        }
    }
    for (const std::string flag : {"out", "depfile"}) {
        if (arguments.text(flag) == "") {
            fail("--{} needs a name", flag);
        }
    }
}

/// The default store is one machine's own, so a shard that is given only a remote depends on it.
void checkShardArrived(const Arguments& arguments, const Remote& remote) {
    if (arguments.has("shard") && !arguments.has("store") && !arguments.has("remote-read-only") &&
        !arguments.has("dry-run") && !remote.tookAll()) {
        fail("shard {}: not all of its results reached the remote, and no --store is named",
             *arguments.text("shard"));
    }
}

void buildOnce(const Arguments& arguments, SourceFiles& sources) {
    const auto start = std::chrono::steady_clock::now();
    BakeSetup setup(arguments.operands()[0], arguments, nullptr,
                    [&](auto& path) { sources.add(path); });
    const Budget budget(setup.planner().recipe(), targets::targetNames());
    const std::string folder =
        arguments.text("out").value_or("out/" + setup.planner().recipe().name);
    const bool publishes = !arguments.has("dry-run") && !arguments.has("shard");
    const FileDescriptor sign = putUpBakeSign(publishes ? folder : "");
    const OldManifest old = std::async(
        std::launch::async, arguments.has("shard") ? publishedManifest : checkPublishable, folder);
    const std::shared_ptr<Remote> remote = remoteFrom(arguments);
    const Store store = storeFrom(arguments, remote);
    setup.options().store = &store;
    setup.options().dryRun = arguments.has("dry-run");
    setup.options().shard = shardFrom(arguments);
    const Bake baked = bakeWithProgress(setup, old, arguments.has("explain"));
    if (publishes) {
        budget.check(baked.manifest);
    }
    const std::vector<std::string> ofCache =
        publishes ? deliver(baked, folder, store, sources, arguments.text("depfile"),
                            setup.options().threads)
                  : std::vector<std::string>();

    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    Value report = reportOf(baked, old.get(), folder, elapsed.count());
    addWarnings(report, "cache", ofCache);
    if (remote) {
        addWarnings(report, "remote", remote->warnings());
        checkShardArrived(arguments, *remote);
    }
    if (arguments.has("json")) {
        fmt::print("{}", toIndentedJson(report));
    } else {
        printSummary(baked, report, arguments);
    }
}

int runBuild(const Arguments& arguments) {
    checkCombination(arguments);
    while (true) {
        SourceFiles sources;
        try {
            buildOnce(arguments, sources);
        } catch (const std::exception& error) {
            if (!arguments.has("watch") || sources.empty()) {
                throw;
            }
            say("{}\n", error.what());
        }
        if (!arguments.has("watch")) {
            return kSuccess;
        }
        std::fflush(stdout);
        sources.waitForChange();
    }
}

}  // namespace

Command buildCommand() {
    return {{"saltbake build", "RECIPE",
             "Bake a recipe into a cache\nRECIPE is a file, or the name of a built-in recipe.",
             bakeFlags({{"o,out", "DIR", "The cache's folder (default: out/<the recipe's name>)"},
                        storeFlag(),
                        {"explain", "", "Say why each asset was built"},
                        {"json", "", "Print the result as JSON"},
                        {"watch", "", "Bake again whenever a source file changes"},
                        {"dry-run", "", "Say what would be built, and generate nothing"},
                        {"depfile", "FILE", "List the source files for Make or Ninja"},
                        {"shard", "I/N", "Bake one of N shares into the store, and write no cache"},
                        {"remote", "URL",
                         "Share the store through an HTTP cache; a token is taken from "
                         "SALTWORKS_REMOTE_TOKEN"},
                        {"remote-read-only", "", "Send nothing to the remote"},
                        {"remote-timeout", "SECONDS",
                         "Give up on a remote that is silent this long (default: 5)"}}),
             "  saltbake build yard\n"
             "  saltbake build dock.toml -o assets --quality medium\n"
             "  saltbake build dock.toml --set texture.hull.rust=0.6 --explain\n"
             "  saltbake build yard --only 'mesh/*' -o meshes\n"
             "  saltbake build dock.toml --watch --quality low\n"
             "  saltbake build port --remote https://cache.example.com/saltworks --shard 2/4\n"},
            runBuild};
}

}  // namespace salt::cli
