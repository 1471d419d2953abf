#include "baker/kit/glsl/tokens.hpp"

#include <algorithm>
#include <array>

#include "common/core/error.hpp"

namespace salt::inline kit::glsl {
namespace {

constexpr std::array<std::string_view, 22> kLongSymbols = {
    "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^",
    "++",  "--",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"};

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool isNameLetter(char letter) {
    return isDigit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
}

std::size_t numberLength(std::string_view text) {
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    std::size_t length = 1;
    for (; length < text.size(); ++length) {
        const char letter = text[length];
        const bool afterExponent = !hexadecimal && (text[length - 1] | ' ') == 'e';
        if (!isNameLetter(letter) && letter != '.' &&
            !(afterExponent && (letter == '+' || letter == '-'))) {
            break;
        }
    }
    return length;
}

Token firstToken(std::string_view text) {
    if (isDigit(text[0]) || (text[0] == '.' && text.size() > 1 && isDigit(text[1]))) {
        return {std::string(text.substr(0, numberLength(text))), Token::Kind::Number};
    }
    if (isNameLetter(text[0])) {
        return {std::string(text.begin(), std::ranges::find_if_not(text, isNameLetter)),
                Token::Kind::Name};
    }
    // GLSL has no strings, but #include has.
    const std::size_t quoteEnd = text[0] == '"' ? text.find_first_of("\"\n", 1) : text.npos;
    if (quoteEnd != text.npos && text[quoteEnd] == '"') {
        return {std::string(text.substr(0, quoteEnd + 1))};
    }
    for (const std::string_view symbol : kLongSymbols) {
        if (symbol[0] == text[0] && text.starts_with(symbol)) {
            return {std::string(symbol)};
        }
    }
    return {std::string(1, text[0])};
}

/// The length of the space, comment or line continuation that starts `text`; npos if it has no end.
std::size_t gapLength(std::string_view text) {
    if (text.starts_with("//")) {
        return std::min(text.find('\n'), text.size());
    }
    if (text.starts_with("/*")) {
        const std::size_t end = text.find("*/", 2);
        return end == text.npos ? end : end + 2;
    }
    // Web pages indent their code with no-break spaces.
    if (text.starts_with("\\\n") || text.starts_with("\u00A0")) {
        return 2;
    }
    return text[0] == ' ' || (text[0] >= '\t' && text[0] <= '\r') ? 1 : 0;
}

}  // namespace

Place Unit::placeOf(const Token& token) const {
    Place place = Place::wholeFile(files[token.file].path);
    place.line = token.line;
    return place;
}

void Unit::fail(const Token& token, std::string_view cause) const {
    throw Error(placeOf(token).describe(cause));
}

std::vector<Token> tokenise(const Unit& unit, int file) {
    std::vector<Token> tokens;
    Token next{.startsLine = true, .file = file, .line = 1};
    for (std::string_view rest = unit.files[file].text; !rest.empty();) {
        const std::size_t gap = gapLength(rest);
        if (gap == rest.npos) {
            unit.fail(next, "this comment is never closed");
        }
        if (gap > 0) {
            next.startsLine = next.startsLine || rest[0] == '\n';
            next.afterSpace = true;
            next.line += static_cast<int>(std::ranges::count(rest.substr(0, gap), '\n'));
            rest.remove_prefix(gap);
            continue;
        }
        if (rest[0] <= ' ' || rest[0] > '~') {
            unit.fail(next, "outside comments, GLSL allows only printable ASCII characters");
        }
        Token found = firstToken(rest);
        if (found.text.size() > kLongestToken) {
            unit.fail(next, fmt::format("a word is over the limit of {} letters", kLongestToken));
        }
        rest.remove_prefix(found.text.size());
        tokens.push_back(
            {std::move(found.text), found.kind, next.startsLine, next.afterSpace, file, next.line});
        next.startsLine = false;
        next.afterSpace = false;
    }
    return tokens;
}

std::vector<Token> makeTokens(std::string_view text, const Token& origin) {
    std::vector<Token> tokens = tokenise({.files = {{"", std::string(text)}}}, 0);
    for (Token& token : tokens) {
        token.file = origin.file;
        token.line = origin.line;
        token.made = true;
    }
    return tokens;
}

bool among(std::string_view words, const Token& token) {
    return token.isName() && words.find(' ' + token.text + ' ') != words.npos;
}

}  // namespace salt::inline kit::glsl
