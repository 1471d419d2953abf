#include "baker/import/wavefront.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "baker/import/assimp_scene.hpp"
#include "baker/import/spelling.hpp"
#include "common/core/text.hpp"

// Assimp reads the geometry, once it is plainly spelled. The materials are read here, as Assimp
// drops a map's options, and cannot tell a value that is stated from its own default.
namespace salt::importer {
namespace {

using Statement = std::function<void(const std::string& keyword, std::string_view rest)>;

/// The keyword is in lower case, and a line that ends in a backslash is joined to the next.
void forEachStatement(const Blob& contents, const Statement& visit) {
    std::string joined;
    forEachLine(asText(inUtf8(contents)), [&](std::string_view line) {
        if (line.starts_with('#')) {
            return;
        }
        if (line.ends_with('\\')) {
            joined.append(line.substr(0, line.size() - 1)) += ' ';
            return;
        }
        line = joined.empty() ? line : joined.append(line);
        const std::string keyword = lowerCase(takeWord(line));
        visit(keyword, line);
        joined.clear();
    });
}

std::string fileNameIn(std::string_view text) {
    const std::size_t dot = text.find('.');
    text = trimmed(text.substr(0, dot == std::string_view::npos ? dot : text.find(" #", dot)));
    const bool quoted = text.size() > 1 && text.front() == '"' && text.back() == '"';
    return std::string(quoted ? text.substr(1, text.size() - 2) : text);
}

/// Names may hold spaces, so only an extension shows where one ends.
std::vector<std::string> librariesIn(std::string_view rest) {
    std::vector<std::string> names;
    const char* start = rest.data();
    while (!rest.empty() && !(rest.starts_with('#') && start == rest.data())) {
        const std::string_view word = takeWord(rest);
        const std::string lower = lowerCase(word);
        if (rest.empty() || lower.ends_with(".mtl") || lower.ends_with(".mtl\"")) {
            names.push_back(fileNameIn({start, word.data() + word.size()}));
            start = rest.data();
        }
    }
    return names;
}

std::string plainObj(const Blob& contents) {
    constexpr int kNumbersWithColour = 6;
    std::string text;
    text.reserve(contents.size());
    forEachStatement(contents, [&](const std::string& keyword, std::string_view rest) {
        if (keyword == "mtllib") {
            for (const std::string& name : librariesIn(rest)) {
                text += "mtllib " + name + '\n';
            }
        } else if (keyword == "usemtl" || keyword == "g" || keyword == "o") {
            (text += keyword + ' ').append(rest) += '\n';
        } else if (keyword == "v" || keyword == "vt" || keyword == "vn" || keyword == "f" ||
                   keyword == "l" || keyword == "p") {
            text += keyword;
            rest = trimmed(rest.substr(0, rest.find('#')));
            int count = 0;
            for (; !rest.empty() && (keyword != "v" || count < kNumbersWithColour); ++count) {
                const std::string_view word = takeWord(rest);
                text.append(word.starts_with('.') ? " 0" : " ").append(word);
            }
            text += keyword == "vt" && count == 1 ? " 0\n" : "\n";
        }
    });
    return text;
}

/// Takes up to three numbers off `rest`, into as many of `numbers`, and returns how many.
int takeNumbers(std::string_view& rest, vec3& numbers) {
    int count = 0;
    for (; count < 3; ++count) {
        std::string_view after = rest;
        std::string_view word = takeWord(after);
        word.remove_prefix(word.starts_with('+') ? 1 : 0);
        float number = 0;
        const char* end = word.data() + word.size();
        if (word.empty() || std::from_chars(word.data(), end, number).ptr != end) {
            break;
        }
        numbers[count] = number;
        rest = after;
    }
    return count;
}

struct MapStatement {
    std::string file;
    SceneMap map;
    float strength = 1;
};

MapStatement readMap(std::string_view rest) {
    MapStatement statement;
    vec3 offset(0);
    vec3 scale(1);
    while (rest.starts_with('-')) {
        const std::string option = lowerCase(takeWord(rest));
        vec3 numbers(1);
        if (takeNumbers(rest, option == "-o" ? offset : (option == "-s" ? scale : numbers)) > 0) {
            statement.strength = option == "-bm" ? numbers.x : statement.strength;
        } else if (lowerCase(takeWord(rest)) == "on" && option == "-clamp") {
            statement.map.sampler = {.wrapU = MapWrap::Clamp, .wrapV = MapWrap::Clamp};
        }
    }
    statement.map.transform = fromBottomLeft(offset, scale);
    statement.file = fileNameIn(rest);
    return statement;
}

/// Blender writes its roughness and metalness maps under the names of older ones.
std::optional<Slot> slotOf(const std::string& keyword, bool byBlender) {
    const std::map<std::string_view, Slot> slots = {
        {"map_kd", Slot::Albedo},   {"map_d", Slot::Opacity},    {"map_ke", Slot::Emission},
        {"map_bump", Slot::Normal}, {"bump", Slot::Normal},      {"norm", Slot::Normal},
        {"map_kn", Slot::Normal},   {"map_pr", Slot::Roughness}, {"map_pm", Slot::Metalness}};
    if (byBlender && (keyword == "map_ns" || keyword == "map_refl" || keyword == "refl")) {
        return keyword == "map_ns" ? Slot::Roughness : Slot::Metalness;
    }
    const auto found = slots.find(keyword);
    return found != slots.end() ? std::optional(found->second) : std::nullopt;
}

bool isByBlender(const Blob& mtl) {
    return trimmed(asText(inUtf8(mtl))).starts_with("# Blender");
}

void readStatement(Look& look, const std::string& keyword, std::string_view rest, bool byBlender) {
    constexpr float kBlendersSharpest = 1000;
    vec3 numbers(0);
    const int count = takeNumbers(rest, numbers);
    if (count == 0) {
        return;
    }
    const vec3 colour = count == 3 ? numbers : vec3(numbers.x);
    if (keyword == "kd") {
        look.paint = colour;
        look.colour = vec4(colour, look.colour.a);
    } else if (keyword == "ke") {
        look.emission = colour;
    } else if (keyword == "d" || keyword == "tr") {
        setOpacity(look, keyword == "d" ? numbers.x : 1 - numbers.x);
    } else if (keyword == "ns") {
        look.roughness = byBlender ? 1 - std::sqrt(std::max(numbers.x, 0.0F) / kBlendersSharpest)
                                   : roughnessOfExponent(numbers.x);
    } else if (keyword == "pr") {
        look.roughness = numbers.x;
    } else if (keyword == "pm") {
        look.metalness = numbers.x;
    }
}

void readLibrary(const Blob& mtl, Scene& scene, std::map<std::string, Look>& looks) {
    const bool byBlender = isByBlender(mtl);
    Look* look = nullptr;
    forEachStatement(mtl, [&](const std::string& keyword, std::string_view rest) {
        constexpr float kUnstatedGrey = 0.6F;
        if (keyword == "newmtl") {
            look = &looks.try_emplace(std::string(rest), Look{vec3(kUnstatedGrey)}).first->second;
        } else if (const std::optional<Slot> slot = slotOf(keyword, byBlender); slot && look) {
            const MapStatement statement = readMap(rest);
            (*look)[*slot] = statement.map;
            (*look)[*slot].image = statement.file.empty() ? -1 : scene.imageNamed(statement.file);
            if (slot == Slot::Normal) {
                look->normalStrength = statement.strength;
                look->mayBeHeights = keyword.ends_with("bump");
            }
        } else if (look != nullptr) {
            readStatement(*look, keyword, rest, byBlender);
        }
    });
}

}  // namespace

std::vector<std::string> librariesOfObj(const Blob& obj) {
    std::vector<std::string> names;
    forEachStatement(obj, [&](const std::string& keyword, std::string_view rest) {
        if (keyword == "mtllib") {
            std::ranges::copy(librariesIn(rest), std::back_inserter(names));
        }
    });
    return names;
}

std::vector<std::string> imagesOfMtl(const Blob& mtl) {
    const bool byBlender = isByBlender(mtl);
    std::vector<std::string> names;
    forEachStatement(mtl, [&](const std::string& keyword, std::string_view rest) {
        if (slotOf(keyword, byBlender)) {
            names.push_back(readMap(rest).file);
        }
    });
    return names;
}

Scene readObj(const ModelFiles& files) {
    ModelFiles plain{.format = "obj", .model = toBlob(plainObj(files.model))};
    std::vector<Blob> libraries;
    for (const std::string& name : librariesOfObj(files.model)) {
        const auto found = files.companions.find(name);
        if (found == files.companions.end() || plain.companions.contains(name)) {
            continue;
        }
        libraries.push_back(found->second);
        // The order of the names decides the order of the materials.
        std::string names;
        forEachStatement(found->second, [&](const std::string& keyword, std::string_view rest) {
            names += keyword == "newmtl" ? "newmtl " + std::string(rest) + '\n' : "";
        });
        plain.companions[name] = toBlob(names);
    }
    Scene scene = readWithAssimp(plain);
    std::map<std::string, Look> looks;
    for (const Blob& library : libraries) {
        readLibrary(library, scene, looks);
    }
    for (SceneMaterial& material : scene.materials) {
        if (const auto found = looks.find(material.name); found != looks.end()) {
            Look& look = material.look = found->second;
            // A map multiplies Kd, but Maya writes black beside one.
            const bool mapped = look[Slot::Albedo].image >= 0;
            if (!mapped || vec3(look.colour) == vec3(0)) {
                look.colour = vec4(mapped ? vec3(1) : look.paint, look.colour.a);
            }
            letMapsDecide(look);
        }
    }
    return scene;
}

}  // namespace salt::importer
