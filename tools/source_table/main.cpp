// A step of the build; see cmake/key.cmake, which writes SETTINGS.
//
//     source_table write SETTINGS FILE.cpp   writes the tables that the store's key is made from
//     source_table check SETTINGS SYMBOLS    holds them against what `nm -A -P -g` says is called
#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "baker/base/comments.hpp"
#include "baker/pipeline/graph/source_hash.hpp"
#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/hash.hpp"
#include "common/core/json.hpp"
#include "common/core/text.hpp"

namespace salt {
namespace {

using namespace pipeline;

namespace fs = std::filesystem;

struct Source {
    std::string sha256;
    std::string includes;
    std::string libraries;
};
using Sources = std::map<std::string, Source>;

bool beginsWithOneOf(const std::string& header, const Value& starts) {
    return std::ranges::any_of(split(starts.text(), ';'), [&](const std::string& start) {
        return !start.empty() && header.starts_with(start);
    });
}

/// Empty for a header that shapes no byte.
std::string libraryOf(const std::string& header, const std::string& path, const Value& settings) {
    for (const std::string& name : settings["libraries"].keys()) {
        if (beginsWithOneOf(header, settings["libraries"][name]["headers"])) {
            return name;
        }
    }
    const bool isStandard = header.find_first_of("./") == std::string::npos;
    if (!isStandard && !beginsWithOneOf(header, settings["neutral_headers"])) {
        fail("{}: includes <{}>, which the store's key does not cover; list it in cmake/key.cmake",
             path, header);
    }
    return "";
}

Source readSource(const fs::path& root, const std::string& path, const Value& settings) {
    const std::string code = withoutComments(normaliseText(asText(readFile(root / path))));
    std::vector<std::string> includes;
    std::vector<std::string> libraries = {"compiler flags"};
    for (std::string line : split(code, '\n')) {
        std::erase(line, ' ');
        if (!line.starts_with("#include")) {
            continue;
        }
        const std::size_t open = line.find_first_of("\"<");
        if (open == std::string::npos) {
            fail("{}: the store's key cannot follow {}", path, line);
        }
        const std::string header = line.substr(open + 1, line.size() - open - 2);
        if (line[open] == '"') {
            includes.push_back(header);
        } else if (const std::string name = libraryOf(header, path, settings); !name.empty()) {
            libraries.push_back(name);
        }
    }
    const std::string own = fs::path(path).replace_extension(".hpp");
    if (own != path && fs::exists(root / own) && (includes.empty() || includes[0] != own)) {
        fail("{}: must include \"{}\" first, or it drops out of the store's key", path, own);
    }
    return {sha256(asBytes(code)), join(includes, ";"), join(libraries, ";")};
}

Sources readSources(const Value& settings) {
    const fs::path root = settings["root"].text();
    Sources sources;
    for (const std::string& folder : split(settings["folders"].text(), ';')) {
        for (const fs::path& file : fs::recursive_directory_iterator(root / folder)) {
            if (file.extension() == ".cpp" || file.extension() == ".hpp") {
                const std::string path = file.lexically_relative(root);
                sources[path] = readSource(root, path, settings);
            }
        }
    }
    return sources;
}

std::string tablesOf(std::span<const SourceRow> rows, const Value& libraries) {
    std::string text =
        "#include \"baker/pipeline/graph/source_table.hpp\"\n\nnamespace salt::pipeline {\n"
        "constexpr SourceRow kSources[] = {\n";
    for (const SourceRow& row : rows) {
        text += fmt::format("    {{\"{}\", \"{}\", \"{}\", \"{}\"}},\n", row.path, row.sha256,
                            row.includes, row.libraries);
    }
    text += "};\nconstexpr LibraryRow kLibraries[] = {\n";
    for (const std::string& name : libraries.keys()) {
        text +=
            fmt::format("    {{\"{}\", \"{}\", \"{}\"}},\n", name,
                        libraries[name]["compiled_in"].text(), libraries[name]["loaded"].text());
    }
    return text +
           "};\nstd::span<const SourceRow> sourceTable() { return kSources; }\n"
           "std::span<const LibraryRow> libraryTable() { return kLibraries; }\n}\n";
}

/// "BUILD/baker/CMakeFiles/kit.dir/solids/box.cpp.o" is made from "baker/solids/box.cpp". A
/// generator with several configurations puts one's name after "kit.dir".
std::string sourceOf(const fs::path& object, const Value& settings) {
    const fs::path inBuild = fs::absolute(object).lexically_relative(settings["built_in"].text());
    const std::vector<std::string> configurations = split(settings["configurations"].text(), ';');
    fs::path source;
    for (const fs::path& part : inBuild) {
        if (part != "CMakeFiles" && part.extension() != ".dir" &&
            std::ranges::count(configurations, part.string()) == 0) {
            source /= part;
        }
    }
    return source.replace_extension().lexically_normal();
}

void checkCalls(const std::string& symbols, const Sources& sources, const SourceHasher& hasher,
                const Value& settings) {
    std::map<std::string, std::string> definers;
    std::map<std::string, std::vector<std::string>> uses;
    std::map<std::string, std::string> sourceOfObject;
    for (const std::string& line : split(symbols, '\n')) {
        const std::size_t colon = line.rfind(": ");
        if (colon == std::string::npos) {
            continue;
        }
        std::string& source = sourceOfObject[line.substr(0, colon)];
        source = source.empty() ? sourceOf(line.substr(0, colon), settings) : source;
        const std::vector<std::string> words = split(line.substr(colon + 2), ' ');
        if (!sources.contains(source)) {
            // The build's own tables of files have no source, and are keyed entry by entry.
            if (fs::exists(fs::path(settings["root"].text()) / source)) {
                fail("{}: is compiled into the baker, but lies outside the store's key", source);
            }
        } else if (words.at(1) == "U") {
            uses[source].push_back(words[0]);
        } else if (words[1].find_first_of("TDBR") == 0) {
            definers[words[0]] = source;
        }
    }
    if (uses.empty()) {
        fail("no object file was traced to its source, so nothing was checked");
    }
    std::vector<std::string> faults;
    for (const auto& [user, names] : uses) {
        const std::set<std::string> reached = hasher.reachedFrom({user});
        for (const std::string& name : names) {
            const auto definer = definers.find(name);
            if (definer != definers.end() && !reached.contains(definer->second)) {
                faults.push_back(fmt::format(
                    "{}: drops out of the store's key for {}, which uses its {}; it must include "
                    "first the header that declares that",
                    definer->second, user, name));
            }
        }
    }
    if (!faults.empty()) {
        throw Error(join(faults, "\n"));
    }
}

void run(const std::vector<std::string>& words) {
    if (words.size() != 3 || (words[0] != "write" && words[0] != "check")) {
        fail("usage: source_table write|check SETTINGS FILE");
    }
    const Value settings = parseJson(asText(readFile(words[1])), words[1]);
    const Sources sources = readSources(settings);
    std::vector<SourceRow> rows;
    for (const auto& [path, source] : sources) {
        rows.push_back({path.c_str(), source.sha256.c_str(), source.includes.c_str(),
                        source.libraries.c_str()});
    }
    const SourceHasher hasher(rows);
    if (words[0] == "write") {
        writeFile(words[2], asBytes(tablesOf(rows, settings["libraries"])));
    } else {
        checkCalls(std::string(asText(readFile(words[2]))), sources, hasher, settings);
    }
}

}  // namespace
}  // namespace salt

int main(int argc, char** argv) {
    try {
        salt::run({argv + 1, argv + argc});
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
