#include "baker/cli/commands.hpp"

#include <algorithm>
#include <filesystem>

#include "baker/base/toml.hpp"
#include "baker/cli/bake_setup.hpp"
#include "baker/cli/progress.hpp"
#include "baker/pipeline/delivery/source_files.hpp"
#include "baker/review/sheet.hpp"
#include "common/cache/cache.hpp"
#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/json.hpp"
#include "common/core/text.hpp"
#include "common/image/png.hpp"

namespace salt::cli {
namespace {

using namespace pipeline;
using namespace review;

constexpr int kMostVariations = 256;

PanelChoice choiceFrom(const Arguments& arguments) {
    const bool isLevelAlone = arguments.all("only") == std::vector<std::string>{"level"};
    return {
        arguments.all("only"),
        static_cast<int>(arguments.integer("cell", 32, 2048).value_or(isLevelAlone ? 720 : 256))};
}

/// The further flags of each bake: one empty set, unless --seeds or --vary asks for a series.
std::vector<std::pair<std::string, std::string>> variationsOf(const Arguments& arguments) {
    std::vector<std::pair<std::string, std::string>> variations;
    const std::int64_t first = arguments.integer("seed", 0, UINT32_MAX).value_or(1);
    for (int step = 0; step < arguments.integer("seeds", 1, kMostVariations).value_or(0); ++step) {
        variations.emplace_back("seed", std::to_string(first + step));
    }
    for (const std::string& series : arguments.all("vary")) {
        const std::size_t equals = series.find('=');
        if (equals == std::string::npos) {
            fail("--vary {}: expected KEY=A,B,C, such as texture.hull.rust=0,0.5,1", series);
        }
        const std::string values = series.substr(equals + 1);
        std::vector<std::string> texts = split(values, ',');
        if (values.starts_with('[')) {
            const Value document = parseToml("all = [" + values + "]", "--vary");
            texts.clear();
            for (const Value& item : document["all"].items()) {
                texts.push_back(toJson(item));
            }
        }
        for (const std::string& text : texts) {
            variations.emplace_back("set", series.substr(0, equals + 1) + text);
        }
    }
    return variations.empty() ? decltype(variations)(1) : variations;
}

std::vector<Panel> panelsOfRecipe(const Arguments& arguments, const std::string& output) {
    const Store store = storeFrom(arguments);
    SourceFiles sources;
    std::vector<Panel> panels;
    for (const auto& [flag, value] : variationsOf(arguments)) {
        BakeSetup setup(arguments.operands()[0],
                        flag.empty() ? arguments : arguments.with(flag, value), nullptr,
                        [&](const std::string& source) { sources.add(source); });
        const Progress progress;
        setup.options().store = &store;
        setup.options().onFinished = [&](const BakedAsset& asset, auto done, auto total) {
            progress.show(asset, done, total);
        };
        const Bake baked = bake(setup.planner(), setup.options());
        const auto read = [&](const std::string& path) {
            if (!baked.files.contains(path)) {
                fail("{}: was not baked", path);
            }
            return baked.files.at(path);
        };
        const std::string note = flag == "seed" ? "  seed " + value
                                 : flag.empty()
                                     ? ""
                                     : "  " + value.substr(value.rfind('.', value.find('=')) + 1);
        std::ranges::move(drawPanels(baked.manifest, read, choiceFrom(arguments), note),
                          std::back_inserter(panels));
    }
    sources.protectFrom(output);
    return panels;
}

std::vector<Panel> panelsOfCache(const Arguments& arguments, const std::string& output) {
    for (const char* flag : {"seed", "seeds", "set", "vary", "quality"}) {
        if (arguments.has(flag)) {
            fail("--{} needs a recipe, but {} is a cache", flag, arguments.operands()[0]);
        }
    }
    const Cache cache(arguments.operands()[0]);
    protectCacheOrFile(cache.folder(), output);
    const auto read = [&](const std::string& path) { return cache.read(path); };
    return drawPanels(cache.manifest(), read, choiceFrom(arguments), "");
}

int runSheet(const Arguments& arguments) {
    const auto columns = static_cast<int>(arguments.integer("columns", 1, 256).value_or(0));
    const std::string file = arguments.text("out").value_or("sheet.png");
    const std::vector<Panel> panels = std::filesystem::is_directory(arguments.operands()[0])
                                          ? panelsOfCache(arguments, file)
                                          : panelsOfRecipe(arguments, file);
    if (panels.empty()) {
        fail("{}: none of the chosen assets has a picture", arguments.operands()[0]);
    }
    writeFile(file, encodePng(layOutSheet(panels, columns)));
    fmt::print("{}: {} panels\n", file, panels.size());
    return kSuccess;
}

}  // namespace

Command sheetCommand() {
    return {{"saltbake sheet", "SOURCE",
             "Draw a contact sheet of textures, meshes, sounds and the level\nSOURCE is a recipe "
             "or a cache.",
             bakeFlags({{"o,out", "FILE", "The PNG to write (default: sheet.png)"},
                        {"seeds", "N", "Show N seeds side by side"},
                        {"vary", "KEY=A,B,C", "Show these values of a parameter side by side"},
                        {"cell", "PIXELS",
                         "The size of one view (default: 256; 720 for the level alone)"},
                        {"columns", "N", "Assets in a row"},
                        storeFlag()}),
             "  saltbake sheet out/yard -o yard.png\n"
             "  saltbake sheet yard --only mesh/barrel --seeds 6\n"
             "  saltbake sheet port --only level\n"
             "  saltbake sheet dock.toml --only texture/hull --vary texture.hull.rust=0,0.5,1\n"},
            runSheet};
}

}  // namespace salt::cli
