#pragma once

#include <map>

#include "baker/kit/glsl/tokens.hpp"

namespace salt::inline kit::glsl {

inline constexpr std::string_view kQualifiers = " const in out inout precise ";
inline constexpr std::string_view kKeywords = " return else case do struct uniform ";

/// Tokens [first, end), such as a declaration or function at the top level.
struct Item {
    std::size_t first = 0;
    std::size_t end = 0;
    std::size_t name = 0;  ///< of a function, else 0
};

/// A name that is declared at the top level.
struct Global {
    enum class Kind { Function, Struct, Variable };

    Kind kind = Kind::Variable;
    std::size_t type = 0;
    std::size_t name = 0;
    Item item;
};

/// The brackets, statements and declarations of a unit, which is all the grammar that the rewrite
/// needs. Brackets that do not pair are an Error. Valid until the unit gains or loses a token.
class Outline {
  public:
    explicit Outline(const Unit& unit);

    /// Empty past either end.
    const Token& token(std::size_t at) const {
        return at < unit_.tokens.size() ? unit_.tokens[at] : pastTheEnd_;
    }
    /// The token after this one, or after all that it encloses if it opens a bracket.
    std::size_t next(std::size_t at) const { return std::max(at, partners_[at]) + 1; }
    /// What closes an opening bracket.
    std::size_t partner(std::size_t at) const { return partners_[at]; }
    /// The next ';' or enclosing bracket.
    std::size_t statementEnd(std::size_t at) const { return statementEnds_[at]; }

    /// The ranges between the commas of [first, end).
    std::vector<Item> splitAtCommas(std::size_t first, std::size_t end) const;
    std::size_t afterType(std::size_t type) const;
    bool startsDeclaration(std::size_t at) const;

    std::vector<Item> items() const;
    std::vector<Global> globals() const;

  private:
    Item readItem(std::size_t first) const;

    const Unit& unit_;
    const Token pastTheEnd_;
    std::vector<std::size_t> partners_;
    std::vector<std::size_t> statementEnds_;
};

/// Tokens to put before those of a unit, by index.
using Insertions = std::map<std::size_t, std::vector<Token>>;

void append(std::vector<Token>& tokens, const std::vector<Token>& more);
void insert(Unit& unit, const Insertions& insertions);

}  // namespace salt::inline kit::glsl
