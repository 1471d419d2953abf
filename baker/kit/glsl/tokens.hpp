#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/value.hpp"

namespace salt::inline kit::glsl {

constexpr std::size_t kLongestToken = 256;

struct Token {
    enum class Kind : std::uint8_t { Name, Number, Symbol };

    std::string text;
    Kind kind = Kind::Symbol;
    bool startsLine = false;
    bool afterSpace = false;
    int file = 0;  ///< in Unit::files
    int line = 0;
    bool made = false;   ///< by the baker, so it may have a reserved name
    bool spent = false;  ///< met in its own macro, so it never expands

    bool isName() const { return kind == Kind::Name; }
    bool operator==(std::string_view other) const { return text == other; }
};

struct File {
    std::string path;
    std::string text;
    bool builtIn = false;
    bool exact = false;  ///< it defines the exact built-ins, so its own calls are the driver's
};

/// A whole shader after preprocessing. Every token knows where its author wrote it.
struct Unit {
    std::vector<File> files;
    std::vector<Token> tokens;
    /// The rest of each #pragma line.
    std::vector<std::vector<Token>> pragmas;

    bool isAuthors(const Token& token) const { return !files[token.file].builtIn; }
    Place placeOf(const Token& token) const;
    /// Throws an Error that reads "file:line: cause".
    [[noreturn]] void fail(const Token& token, std::string_view cause) const;
};

/// The tokens of one of the unit's files, without comments.
std::vector<Token> tokenise(const Unit& unit, int file);

/// The tokens of some text of the baker's own, which take the place of `origin` in messages.
std::vector<Token> makeTokens(std::string_view text, const Token& origin);

/// Whether the token is one of `words`, each of which is between spaces.
bool among(std::string_view words, const Token& token);

}  // namespace salt::inline kit::glsl
