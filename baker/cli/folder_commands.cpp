#include "baker/cli/commands.hpp"

#include <charconv>
#include <filesystem>

#include "baker/base/built_in_files.hpp"
#include "baker/cli/bake_setup.hpp"
#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/json.hpp"
#include "common/core/messages.hpp"
#include "common/core/text.hpp"

// The commands that only look after a folder: a new project's, and the store's.
namespace salt::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::array kStarterFiles = {"dock.toml", "stripes.glsl"};

int runInit(const Arguments& arguments) {
    const fs::path folder = arguments.operands()[0];
    for (const char* name : kStarterFiles) {
        if (fs::exists(fs::symlink_status(folder / name))) {
            fail("{}: exists already, so nothing was written", (folder / name).string());
        }
    }
    std::error_code error;
    if (fs::create_directories(folder, error); error) {
        fail("{}: cannot create: {}", folder.string(), error.message());
    }
    for (const std::string name : kStarterFiles) {
        writeFile(folder / name,
                  asBytes(builtInFiles().read("baker/library/recipes/starter/" + name)));
        fmt::print("{}\n", (folder / name).string());
    }
    say("In that folder, run:\n  saltbake build dock.toml\n  saltplay out/dock\n");
    return kSuccess;
}

std::uint64_t parseSize(const std::string& text) {
    constexpr double kLargest = 1e18;
    double size = -1;
    const std::string unit =
        lowerCase(std::from_chars(text.data(), text.data() + text.size(), size).ptr);
    double decimal = 1;
    double binary = 1;
    for (const std::string prefix : {"", "k", "m", "g", "t"}) {
        const bool isBinary = !prefix.empty() && unit == prefix + "ib";
        const double bytes = size * (isBinary ? binary : decimal);
        if ((isBinary || unit == prefix || unit == prefix + "b") && bytes >= 0 &&
            bytes < kLargest) {
            return static_cast<std::uint64_t>(bytes);
        }
        decimal *= 1000;
        binary *= 1024;
    }
    fail("--max-size is '{}', but must be a size such as 500M, 2.5GB or 1GiB", text);
}

int runGc(const Arguments& arguments) {
    if (!arguments.has("max-size")) {
        fail("--max-size is missing; see 'saltbake gc --help'");
    }
    const pipeline::Store::Swept swept =
        storeFrom(arguments).shrinkTo(parseSize(*arguments.text("max-size")));
    if (arguments.has("json")) {
        fmt::print("{}", toIndentedJson(Value::table({{"dropped_files", swept.droppedFiles},
                                                      {"freed_bytes", swept.freedBytes},
                                                      {"kept_bytes", swept.keptBytes}})));
    } else {
        fmt::print("dropped {} files, {:.1f} MB; {:.1f} MB are left\n", swept.droppedFiles,
                   static_cast<double>(swept.freedBytes) / 1e6,
                   static_cast<double>(swept.keptBytes) / 1e6);
    }
    return kSuccess;
}

}  // namespace

Command initCommand() {
    return {{"saltbake init",
             "DIR",
             "Write a small project to start from\nIt overwrites nothing.",
             {},
             "  saltbake init dock && cd dock && saltbake build dock.toml && saltplay out/dock\n"},
            runInit};
}

Command gcCommand() {
    return {
        {"saltbake gc",
         "",
         "Shrink the store, dropping what was used longest ago\nIt is safe beside running bakes.",
         {{"max-size", "SIZE", "What may be left, such as 500M, 2.5GB or 1GiB"},
          storeFlag(),
          {"json", "", "Print the result as JSON"}},
         "  saltbake gc --max-size 2G\n  saltbake gc --max-size 0 --store ci-store\n"},
        runGc};
}

}  // namespace salt::cli
