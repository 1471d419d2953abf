#include "baker/kit/glsl/outline.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace salt::inline kit::glsl {
namespace {

constexpr std::size_t kDeepestBrackets = 256;

}  // namespace

Outline::Outline(const Unit& unit) : unit_(unit) {
    constexpr std::string_view kOpening = "([{";
    constexpr std::string_view kClosing = ")]}";
    const std::size_t count = unit_.tokens.size();
    partners_.assign(count + 1, 0);
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < count; ++at) {
        const char symbol = token(at).text[0];
        if (kOpening.find(symbol) != kOpening.npos) {
            open.push_back(at);
        } else if (const std::size_t kind = kClosing.find(symbol); kind != kClosing.npos) {
            if (open.empty()) {
                unit_.fail(token(at), fmt::format("'{}' closes nothing", symbol));
            }
            if (token(open.back()).text[0] != kOpening[kind]) {
                const bool blameOpening = symbol == '}';
                unit_.fail(token(blameOpening ? open.back() : at),
                           fmt::format("'{}' is closed by '{}'", token(open.back()).text, symbol));
            }
            partners_[open.back()] = at;
            open.pop_back();
        }
        if (open.size() > kDeepestBrackets) {
            unit_.fail(token(at), fmt::format("brackets nest over {} deep", kDeepestBrackets));
        }
    }
    if (!open.empty()) {
        unit_.fail(token(open.back()), "'" + token(open.back()).text + "' is never closed");
    }
    statementEnds_.assign(count + 1, count);
    for (std::size_t at = count; at-- > 0;) {
        const bool ends = token(at) == ";" || kClosing.find(token(at).text[0]) != kClosing.npos;
        statementEnds_[at] = ends ? at : statementEnds_[next(at)];
    }
}

std::vector<Item> Outline::splitAtCommas(std::size_t first, std::size_t end) const {
    std::vector<Item> parts;
    for (std::size_t at = first; at <= end; at = next(at)) {
        if (at == end || token(at) == ",") {
            parts.push_back({first, at});
            first = at + 1;
        }
    }
    return parts;
}

std::size_t Outline::afterType(std::size_t type) const {
    return token(type + 1) == "[" ? next(type + 1) : type + 1;
}

/// Keywords aside, only a declaration has one name straight after another.
bool Outline::startsDeclaration(std::size_t at) const {
    return token(afterType(at)).isName() && !among(kKeywords, token(at)) &&
           !among(kQualifiers, token(at));
}

Item Outline::readItem(std::size_t first) const {
    std::size_t at = first;
    while (token(at).isName() || token(at) == "[") {
        at = next(at);
    }
    if (token(at) == "(" && at >= first + 2 && token(at - 1).isName()) {
        const std::size_t body = next(at);
        if (token(body) == "{" || token(body) == ";") {
            return {first, next(body), at - 1};
        }
    }
    return {first, std::min(statementEnds_[first] + 1, unit_.tokens.size())};
}

std::vector<Item> Outline::items() const {
    std::vector<Item> items;
    for (std::size_t at = 0; at < unit_.tokens.size(); at = items.back().end) {
        items.push_back(readItem(at));
    }
    return items;
}

std::vector<Global> Outline::globals() const {
    std::vector<Global> globals;
    for (const Item& item : items()) {
        std::size_t type = item.first;
        while (among(kQualifiers, token(type)) || token(type) == "uniform") {
            ++type;
        }
        if (item.name != 0) {
            globals.push_back({Global::Kind::Function, type, item.name, item});
            continue;
        }
        if (!token(type).isName()) {
            continue;
        }
        std::size_t variables = afterType(type);
        if (token(type) == "struct" && token(type + 2) == "{") {
            variables = next(++type + 1);
            globals.push_back({Global::Kind::Struct, type, type, item});
        }
        for (const Item& variable : splitAtCommas(variables, statementEnd(item.first))) {
            if (token(variable.first).isName()) {
                globals.push_back({Global::Kind::Variable, type, variable.first, item});
            }
        }
    }
    return globals;
}

void append(std::vector<Token>& tokens, const std::vector<Token>& more) {
    tokens.insert(tokens.end(), more.begin(), more.end());
}

void insert(Unit& unit, const Insertions& insertions) {
    if (insertions.empty()) {
        return;
    }
    std::vector<Token> tokens;
    auto rest = unit.tokens.begin();
    for (const auto& [at, inserted] : insertions) {
        const auto stop = unit.tokens.begin() + static_cast<std::ptrdiff_t>(at);
        tokens.insert(tokens.end(), std::exchange(rest, stop), stop);
        append(tokens, inserted);
    }
    tokens.insert(tokens.end(), rest, unit.tokens.end());
    unit.tokens = std::move(tokens);
}

}  // namespace salt::inline kit::glsl
