#include "baker/kit/glsl/parameters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <span>

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace salt::inline kit::glsl {
namespace {

constexpr double kWidestRange = 1e6;
constexpr std::size_t kMostParameters = 256;

using Span = std::span<const Token>;

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

bool parse(std::string_view text, double& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size();
}

std::string_view commentAfter(const Unit& unit, const Token& token) {
    std::string_view line = unit.files[token.file].text;
    for (int skipped = 1; skipped < token.line; ++skipped) {
        line.remove_prefix(line.find('\n') + 1);
    }
    line = line.substr(0, line.find('\n'));
    const std::size_t start = line.find("//");
    return start == line.npos ? "" : trimmed(line.substr(start + 2));
}

/// The numbers of "0.5", "-1" or "vec2(1, 2)".
std::vector<double> readLiterals(const Unit& unit, const Token& type, Span tokens) {
    std::vector<double> numbers;
    double sign = 1;
    for (const Token& token : tokens) {
        if (token == "-") {
            sign = -sign;
        } else if (token == "true" || token == "false") {
            numbers.push_back(token == "true" ? 1 : 0);
        } else if (token != type.text && token != "(" && token != ")" && token != ",") {
            numbers.push_back(std::exchange(sign, 1) * readNumber(unit, token));
        }
    }
    return numbers;
}

Param declare(const Unit& unit, const Token& type, const Token& name, std::vector<double> numbers) {
    const bool vector = type == "vec2" || type == "vec3" || type == "vec4";
    if (!vector && type != "float" && type != "int" && type != "bool") {
        unit.fail(type, "a parameter must be a float, int, bool, vec2, vec3, vec4 or sampler2D");
    }
    const std::size_t size = vector ? type.text.back() - '0' : 1;
    if (numbers.size() == 1) {
        numbers.assign(size, double{numbers[0]});
    }
    if (!numbers.empty() && numbers.size() != size) {
        unit.fail(name,
                  fmt::format("the default of '{}' does not suit a {}", name.text, type.text));
    }
    Param declared{.name = snakeCase(name.text),
                   .type = vector           ? Param::Type::Vector
                           : type == "bool" ? Param::Type::Flag
                           : type == "int"  ? Param::Type::Integer
                                            : Param::Type::Number,
                   .min = -kWidestRange,
                   .max = kWidestRange,
                   .size = vector ? static_cast<int>(size) : 0};
    if (!numbers.empty()) {
        declared.fallback = vector           ? Value::listOf(numbers)
                            : type == "bool" ? Value(numbers[0] != 0)
                                             : Value(numbers[0]);
    }
    return declared;
}

void annotate(const Unit& unit, const Token& end, Param& declared) {
    std::string_view comment = commentAfter(unit, end);
    if (comment.starts_with('[')) {
        const std::size_t close = std::min(comment.find(']'), comment.size() - 1);
        const std::vector<std::string> range = split(comment.substr(1, close - 1), ',');
        if (range.size() == 1 && range[0] == "colour" && declared.size == 3) {
            declared = param::colour(declared.name, "", "").withDefault(declared.fallback);
        } else if (range.size() != 2 || !parse(trimmed(range[0]), declared.min) ||
                   !parse(trimmed(range[1]), declared.max) ||
                   !(-kWidestRange <= declared.min && declared.max <= kWidestRange)) {
            unit.fail(end,
                      "a parameter's comment starts with [least, most], both within a "
                      "million, or with [colour] for a vec3");
        }
        comment = trimmed(comment.substr(close + 1));
    }
    declared.help = comment.empty() ? "a uniform of the shader" : comment;
}

/// Takes the options off the front of `comment`.
ImageParameter readOptions(const Unit& unit, const Token& name, std::string_view& comment) {
    const std::vector<std::string> known = {"colour", "data",    "repeat", "clamp",
                                            "mirror", "nearest", "flip"};
    std::vector<std::string> given;
    if (comment.starts_with('[')) {
        const std::size_t close = std::min(comment.find(']'), comment.size() - 1);
        for (const std::string& option : split(comment.substr(1, close - 1), ',')) {
            given.push_back(lowerCase(trimmed(option)));
            if (std::ranges::count(known, given.back()) == 0) {
                unit.fail(name, fmt::format("an image has no option '{}'{}", given.back(),
                                            suggest(given.back(), known)));
            }
        }
        comment = trimmed(comment.substr(close + 1));
    }
    const auto has = [&](std::string_view option) { return std::ranges::count(given, option) > 0; };
    if ((has("colour") && has("data")) || has("repeat") + has("clamp") + has("mirror") > 1) {
        unit.fail(name, "an image is colour or data, and has one of repeat, clamp and mirror");
    }
    std::ranges::sort(given);
    using enum ImageParameter::Wrap;
    return {snakeCase(name.text), join(given, ", "),
            !has("data"),         has("clamp") ? Clamp : has("mirror") ? Mirror : Repeat,
            has("nearest"),       has("flip")};
}

Param declareImage(const Unit& unit, Span declaration) {
    if (declaration.size() != 4 || !declaration[2].isName()) {
        unit.fail(declaration[0],
                  "declare one image a line, with no default: uniform sampler2D NAME;");
    }
    std::string_view help = commentAfter(unit, declaration[3]);
    const ImageParameter image = readOptions(unit, declaration[2], help);
    return param::text(image.key, "", help.empty() ? "an image file, or texture/NAME" : help)
        .required();
}

/// `declaration` runs from "uniform" to ";".
Param readParameter(const Unit& unit, Span declaration) {
    const bool bare = declaration.size() == 4;
    if (declaration.size() < 4 || !declaration[2].isName() ||
        !(bare || (declaration[3] == "=" && declaration.size() > 5))) {
        unit.fail(declaration[0], "declare one parameter a line: uniform TYPE NAME = DEFAULT;");
    }
    const Span literals = bare ? Span() : declaration.subspan(4, declaration.size() - 5);
    Param declared =
        declare(unit, declaration[1], declaration[2], readLiterals(unit, declaration[1], literals));
    annotate(unit, declaration.back(), declared);
    if (!declared.fallback.isNull()) {
        // Resolving holds the default to its own range, and makes an int's default whole.
        Value nothing = Value::table();
        nothing.setPlace(unit.placeOf(declaration[0]));
        for (const Value& number :
             declared.size > 0 ? declared.fallback.items() : std::vector<Value>()) {
            if (number.wideNumber() < declared.min || number.wideNumber() > declared.max) {
                nothing.fail(
                    fmt::format("the default of '{}' is outside its range", declared.name));
            }
        }
        try {
            declared.fallback = resolve({declared}, nothing)[declared.name];
        } catch (const Error& error) {
            const bool isColour = declared.type == Param::Type::Colour;
            fail("{}{}", error.what(), isColour ? " in the recipe, and a linear default here" : "");
        }
    }
    return declared;
}

bool isSetByBaker(const Token& name) {
    return name.text.size() > 4 && name.text.starts_with("bake") && name.text[4] >= 'A' &&
           name.text[4] <= 'Z';
}

}  // namespace

Schema readParameters(const Unit& unit) {
    Schema schema;
    const auto end = unit.tokens.end();
    for (auto at = std::find(unit.tokens.begin(), end, "uniform"); at != end;
         at = std::find(at, end, "uniform")) {
        const auto last = std::find(at, end, ";");
        if (last == end) {
            unit.fail(*at, "the declaration has no ';'");
        }
        const Span declaration(at, last + 1);
        at = last;
        if (declaration.size() > 3 && isSetByBaker(declaration[2]) &&
            unit.files[last->file].builtIn) {
            continue;
        }
        Param declared = declaration[1] == "sampler2D" ? declareImage(unit, declaration)
                                                       : readParameter(unit, declaration);
        if (std::ranges::find(schema, declared.name, &Param::name) != schema.end()) {
            unit.fail(*last, fmt::format("the parameter '{}' is declared twice", declared.name));
        }
        if (schema.size() == kMostParameters) {
            unit.fail(*last, fmt::format("a shader is limited to {} parameters", kMostParameters));
        }
        schema.push_back(std::move(declared));
    }
    return schema;
}

std::vector<ImageParameter> readImageParameters(const Unit& unit) {
    std::vector<ImageParameter> images;
    for (std::size_t at = 3; at < unit.tokens.size(); ++at) {
        if (unit.tokens[at - 3] == "uniform" && unit.tokens[at - 2] == "sampler2D") {
            std::string_view comment = commentAfter(unit, unit.tokens[at]);
            images.push_back(readOptions(unit, unit.tokens[at - 1], comment));
            if (images.size() > kMostImages) {
                unit.fail(unit.tokens[at],
                          fmt::format("a shader is limited to {} images", kMostImages));
            }
        }
    }
    return images;
}

std::string snakeCase(std::string_view name) {
    std::string key;
    bool afterLower = false;
    for (const char letter : name) {
        const bool upper = letter >= 'A' && letter <= 'Z';
        key += upper && afterLower ? "_" : "";
        key += letter;
        afterLower = !upper && letter != '_';
    }
    return lowerCase(key);
}

double readNumber(const Unit& unit, const Token& token) {
    std::string_view digits = token.text;
    digits.remove_suffix(digits.ends_with('f') || digits.ends_with('F') ? 1 : 0);
    double number = 0;
    if (token.kind != Token::Kind::Number || !parse(digits, number)) {
        unit.fail(token, fmt::format("expected a plain number, not '{}'", token.text));
    }
    return number;
}

}  // namespace salt::inline kit::glsl
