#include "baker/base/comments.hpp"

#include <algorithm>

namespace salt::inline base {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

/// The length of the space or the whole comment that starts `code`, or 0.
std::size_t gapLength(std::string_view code) {
    if (code.starts_with("//")) {
        return std::min(code.find('\n'), code.size());
    }
    if (code.starts_with("/*")) {
        const std::size_t end = code.find("*/", 2);
        return end == kNone ? 0 : end + 2;
    }
    return code[0] == ' ' || code[0] == '\t' || code[0] == '\n' ? 1 : 0;
}

/// The length of what starts `code` and must be kept in one piece.
std::size_t pieceLength(std::string_view code) {
    if (code.starts_with("R\"") || code.starts_with("/*")) {
        return code.size();  // a raw string, or a comment without end
    }
    if (code[0] == '\\') {
        return std::min<std::size_t>(2, code.size());
    }
    if (const std::size_t close = code.starts_with("'\\") ? 3 : 2;
        code[0] == '\'' && close < code.size() && code[close] == '\'') {
        return close + 1;
    }
    if (code[0] != '"') {
        return 1;
    }
    std::size_t end = 1;
    while (end < code.size() && code[end] != '"' && code[end] != '\n') {
        end += code[end] == '\\' ? 2 : 1;
    }
    return end < code.size() && code[end] == '"' ? end + 1 : 1;
}

bool separates(char letter) {
    return std::string_view("(){}[],;\n").find(letter) != kNone;
}

}  // namespace

std::string withoutComments(std::string_view code) {
    if (code.find("__LINE__") != kNone) {
        return std::string(code);
    }
    std::string kept = "\n";
    bool startsLine = true;
    bool inDirective = false;
    bool afterGap = false;
    while (!code.empty()) {
        std::size_t length = gapLength(code);
        if (length > 0) {
            afterGap = true;
            if (code[0] == '\n') {
                kept += inDirective ? "\n" : "";
                startsLine = true;
                inDirective = false;
            }
        } else {
            length = pieceLength(code);
            if (startsLine && code[0] == '#') {
                kept += kept.back() == '\n' ? "" : "\n";
                inDirective = true;
            } else if (afterGap && (inDirective || code[0] == '#' ||
                                    !(separates(code[0]) || separates(kept.back())))) {
                kept += ' ';
            }
            kept += code.substr(0, length);
            startsLine = false;
            afterGap = false;
        }
        code.remove_prefix(length);
    }
    return kept.back() == '\n' ? kept : kept + '\n';
}

}  // namespace salt::inline base
