#include "baker/kit/glsl/supplements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_set>

#include "baker/kit/glsl/outline.hpp"
#include "baker/kit/glsl/preprocess.hpp"
#include "baker/kit/glsl/products.hpp"

namespace salt::inline kit::glsl {
namespace {

constexpr std::string_view kDerivatives =
    " dFdx dFdy fwidth dFdxFine dFdyFine fwidthFine dFdxCoarse dFdyCoarse fwidthCoarse ";

struct Supplement {
    std::string_view path;
    std::string_view types;
    std::string_view functions;
};

constexpr std::array<Supplement, 4> kSupplements = {{
    {"shaders/bake/matrices.glsl", kLargeMatrices, " inverse determinant "},
    {"shaders/bake/packing.glsl", "",
     " frexp ldexp packHalf2x16 packUnorm2x16 packSnorm2x16 packUnorm4x8 packSnorm4x8 "
     "unpackHalf2x16 unpackUnorm2x16 unpackSnorm2x16 unpackUnorm4x8 unpackSnorm4x8 "},
    {"shaders/bake/derivatives.glsl", "", kDerivatives},
    {"shaders/bake/images.glsl", " sampler2D ", ""},
}};

/// Where the exact files end.
std::size_t afterExact(const Unit& unit) {
    return std::ranges::find_if(unit.tokens,
                                [&](const Token& token) { return !unit.files[token.file].exact; }) -
           unit.tokens.begin();
}

/// The file's tokens, once it is the unit's last.
Unit adopt(Unit& unit, File file) {
    Unit part = preprocess({file}, {});
    for (Token& token : part.tokens) {
        token.file = static_cast<int>(unit.files.size());
    }
    unit.files.push_back(std::move(file));
    return part;
}

/// Such as iTime, and a few more.
bool mayBeShadertoys(const Token& token) {
    return token.text.size() > 4 && token.text[0] == 'i' && token.text[1] >= 'A' &&
           token.text[1] <= 'Z';
}

}  // namespace

void declareShadertoyInputs(Unit& unit, const BuiltInReader& read) {
    std::unordered_set<std::string> wanted;
    Insertions sizes;
    for (std::size_t at = 0; at < unit.tokens.size(); ++at) {
        Token& token = unit.tokens[at];
        if (token == "iChannelResolution" && at + 3 < unit.tokens.size() &&
            unit.tokens[at + 3] == "]") {
            // Not an array, which would need all four images: vec3[1](its size)[0].
            const std::string channel = "iChannel" + unit.tokens[at + 2].text;
            wanted.insert(channel);
            sizes[at + 1] = makeTokens("[1](vec3(textureSize(" + channel + ", 0), 1))", token);
            token = makeTokens("vec3", token)[0];
            unit.tokens[at + 2] = makeTokens("0", token)[0];
        } else if (token == "gl_FragCoord") {
            token = makeTokens("salt_fragCoord", token)[0];
        } else if (mayBeShadertoys(token)) {
            wanted.insert(token.text);
        }
    }
    if (wanted.empty()) {
        return;
    }
    insert(unit, sizes);
    for (const Global& global : Outline(unit).globals()) {
        wanted.erase(unit.tokens[global.name].text);
    }
    const Unit inputs = adopt(unit, read("shaders/bake/shadertoy.glsl"));
    std::vector<Token> declarations;
    for (const Global& input : Outline(inputs).globals()) {
        if (wanted.contains(inputs.tokens[input.name].text)) {
            for (std::size_t at = input.item.first; at < input.item.end; ++at) {
                declarations.push_back(inputs.tokens[at]);
            }
        }
    }
    insert(unit, {{afterExact(unit), declarations}});
}

void addSupplements(Unit& unit, const BuiltInReader& read) {
    for (const Supplement& supplement : kSupplements) {
        const std::size_t first = afterExact(unit);
        for (std::size_t at = first; at + 1 < unit.tokens.size(); ++at) {
            if (among(supplement.types, unit.tokens[at]) ||
                (unit.tokens[at + 1] == "(" && among(supplement.functions, unit.tokens[at]))) {
                File file = read(supplement.path);
                file.exact = true;
                insert(unit, {{first, adopt(unit, std::move(file)).tokens}});
                break;
            }
        }
    }
}

void numberImages(Unit& unit) {
    Insertions numbers;
    for (std::size_t at = 1; at < unit.tokens.size(); ++at) {
        Token& type = unit.tokens[at];
        if (type == "sampler2D") {
            type = makeTokens("salt_sampler2D", type)[0];
            if (unit.tokens[at - 1] == "uniform") {
                const std::string value = fmt::format("= salt_sampler2D({})", numbers.size());
                numbers[at + 2] = makeTokens(value, type);
            }
        }
    }
    insert(unit, numbers);
}

void numberDerivatives(Unit& unit) {
    const auto marker = std::find(unit.tokens.begin(), unit.tokens.end(), "salt_pass");
    if (marker == unit.tokens.end()) {
        return;
    }
    const Outline outline(unit);
    std::vector<std::size_t> calls;
    for (std::size_t at = afterExact(unit); at < unit.tokens.size(); ++at) {
        if (among(kDerivatives, outline.token(at)) && outline.token(at + 1) == "(") {
            calls.push_back(at);
        }
    }
    if (calls.empty()) {
        return;
    }
    if (calls.size() > kDerivativeSlots) {
        unit.fail(unit.tokens[calls.back()],
                  fmt::format("a shader is limited to {} derivatives", kDerivativeSlots));
    }
    Insertions insertions;
    std::string restart;
    for (std::size_t site = 0; site < calls.size(); ++site) {
        const std::size_t close = outline.partner(calls[site] + 1);
        const std::string slots = fmt::format(", {}, {}", site, kDerivativeSlots / calls.size());
        append(insertions[close], makeTokens(slots, unit.tokens[close]));
        restart += fmt::format("salt_beginPass({});", site);
    }
    std::string copies;
    for (const Global& global : outline.globals()) {
        const Token& name = unit.tokens[global.name];
        if (global.kind != Global::Kind::Variable || !unit.isAuthors(name) ||
            global.type != global.item.first + (outline.token(global.type - 1) == "struct")) {
            continue;
        }
        const bool array =
            outline.token(global.type + 1) == "[" || outline.token(global.name + 1) == "[";
        copies += fmt::format("{0} salt_first{1}{2} = {1};", unit.tokens[global.type].text,
                              name.text, array ? "[]" : "");
        restart += fmt::format("{0} = salt_first{0};", name.text);
    }
    append(insertions[unit.tokens.size()],
           makeTokens(copies + "void salt_restart() {" + restart + "}", *marker));
    insert(unit, insertions);
}

}  // namespace salt::inline kit::glsl
