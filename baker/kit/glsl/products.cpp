#include "baker/kit/glsl/products.hpp"

#include <algorithm>
#include <unordered_set>

#include "baker/kit/glsl/names.hpp"
#include "baker/kit/glsl/outline.hpp"

namespace salt::inline kit::glsl {
namespace {

using Names = std::unordered_set<std::string>;

class ProductFinder : Outline {
  public:
    explicit ProductFinder(Unit& unit) : Outline(unit), unit_(unit) {}

    void run() {
        for (const Item& item : items()) {
            if (!unit_.files[token(item.first).file].exact) {
                locals_.clear();
                readDeclarations(item);
                scan(item.first, item.end);
            }
        }
        insert(unit_, insertions_);
    }

  private:
    void readDeclarations(const Item& item) {
        std::size_t structEnd = 0;
        for (std::size_t at = item.first; at < item.end; ++at) {
            if (token(at) == "{" && (token(at - 1) == "struct" || token(at - 2) == "struct")) {
                structEnd = partner(at);
            }
            if (!among(kLargeMatrices, token(at)) || !startsDeclaration(at)) {
                continue;
            }
            const std::size_t name = afterType(at);
            Names& names = at < structEnd                        ? members_
                           : item.name == 0 || name == item.name ? globals_
                                                                 : locals_;
            names.insert(token(name).text);
            if (item.name == 0 || at > partner(item.name + 1)) {
                for (const Item& variable : splitAtCommas(name, statementEnd(at))) {
                    names.insert(token(variable.first).text);
                }
            }
        }
    }

    bool isStep(std::size_t at) const { return token(at) == "++" || token(at) == "--"; }

    bool startsOperand(std::size_t at) const {
        return token(at) == "(" || isStep(at) ||
               (token(at).kind != Token::Kind::Symbol && !among(kKeywords, token(at)));
    }

    /// Moves past a bracket. Here and below, the result says whether what was read may be a matrix.
    bool readBracket(std::size_t& at) {
        const std::size_t opening = std::exchange(at, next(at));
        return scan(opening + 1, at - 1);
    }

    bool readOperand(std::size_t& at) {
        while (isStep(at) || token(at) == "-" || token(at) == "+" || token(at) == "~") {
            ++at;
        }
        if (!startsOperand(at)) {
            return false;
        }
        const Token& head = token(at);
        bool matrix = among(kLargeMatrices, head) || globals_.contains(head.text) ||
                      locals_.contains(head.text);
        if (head == "(") {
            matrix = readBracket(at);
        } else {
            ++at;
        }
        while (true) {
            if (token(at) == "[") {
                readBracket(at);
            } else if (token(at) == "(" && token(at - 1) != ")") {
                const std::string_view callee = asWritten(token(at - 1).text);
                const bool given = readBracket(at);
                matrix = matrix || (given && (callee == "transpose" || callee == "inverse" ||
                                              callee == "matrixCompMult"));
            } else if (token(at) == "." && token(at + 1).isName()) {
                matrix = members_.contains(token(at + 1).text);
                at += 2;
            } else if (isStep(at) && !token(at + 1).isName()) {
                ++at;
            } else {
                return matrix;
            }
        }
    }

    std::size_t endOfAssignment(std::size_t at) const {
        const std::size_t end = statementEnd(at);
        for (int choices = 0; at < end; at = next(at)) {
            if (choices == 0 && (token(at) == "," || token(at) == ":")) {
                break;
            }
            choices += token(at) == "?" ? 1 : token(at) == ":" ? -1 : 0;
        }
        return at;
    }

    /// Makes a call of [first, end), with a comma for its operator.
    void call(std::string_view opening, std::size_t first, std::size_t sign, std::size_t end) {
        append(insertions_[first], makeTokens(opening, token(first)));
        append(insertions_[end], makeTokens(")", token(end - 1)));
        unit_.tokens[sign] = makeTokens(",", token(sign))[0];
    }

    /// Factors and what joins them, or an assignment by `*=`.
    bool readTerm(std::size_t& at) {
        const std::size_t first = at;
        bool matrix = readOperand(at);
        if (token(at) == "*=") {
            const std::size_t sign = std::exchange(at, endOfAssignment(at));
            if (scan(sign + 1, at) || matrix) {
                call("salt_multiplyBy(", first, sign, at);
            }
        }
        while (token(at) == "*" || token(at) == "/" || token(at) == "%") {
            const std::size_t sign = at++;
            matrix = readOperand(at) || matrix;
            if (matrix && token(sign) == "*") {
                call("salt_multiply(", first, sign, at);
            }
        }
        return matrix;
    }

    bool scan(std::size_t at, std::size_t end) {
        bool matrix = false;
        while (at < end) {
            if (startsOperand(at)) {
                matrix = readTerm(at) || matrix;
            } else {
                ++at;
            }
        }
        return matrix;
    }

    Unit& unit_;
    Insertions insertions_;
    // What is declared as a matrix, an array of them or a function that returns one.
    Names globals_;
    Names locals_;
    Names members_;
};

}  // namespace

void callProducts(Unit& unit) {
    if (std::ranges::any_of(unit.tokens,
                            [](const Token& token) { return token == "salt_multiply"; })) {
        ProductFinder(unit).run();
    }
}

}  // namespace salt::inline kit::glsl
