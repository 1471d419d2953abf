#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/value.hpp"

namespace salt::inline kit::glsl {

struct Token {
    enum class Kind : std::uint8_t { Name, Number, Symbol };

    std::string text;
    Kind kind = Kind::Symbol;
    bool startsLine = false;
    bool afterSpace = false;
    int file = 0;  ///< in Unit::files
    int line = 0;

    bool isName() const { return kind == Kind::Name; }
    bool operator==(std::string_view other) const { return text == other; }
};

struct File {
    std::string path;
    std::string text;
    bool builtIn = false;
};

/// A whole shader after preprocessing. Every token knows where its author wrote it.
struct Unit {
    std::vector<File> files;
    std::vector<Token> tokens;
    /// The rest of each #pragma line.
    std::vector<std::vector<Token>> pragmas;

    Place placeOf(const Token& token) const;
    /// Throws an Error that reads "file:line: cause".
    [[noreturn]] void fail(const Token& token, std::string_view cause) const;
};

/// The tokens of one of the unit's files, without comments.
std::vector<Token> tokenise(const Unit& unit, int file);

}  // namespace salt::inline kit::glsl
