#include "baker/kit/glsl/depth.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace salt::inline kit::glsl {
namespace {

constexpr int kDeepestTree = 2048;
/// The driver's time multiplies with each loop around another.
constexpr int kDeepestLoops = 10;

/// What lies between a pair of brackets. A statement is a chain of branches and loops round lists,
/// a list is a chain of expressions, and so on down; each is as deep as its links and its deepest.
class Group {
  public:
    enum Tier { Suffixes, Operators, Commas, Branches, Statements };

    explicit Group(int loopsAround) : loops(loopsAround), loopsAround_(loopsAround) {}

    /// Adds a link to a chain, which ends the chains below it.
    void link(Tier tier) {
        chains_[tier].deepest = depthOf(tier) - chains_[tier].links;
        chains_[tier].links += tier == Statements ? 0 : 1;
        std::fill_n(chains_.begin(), tier, Chain());
        loops = tier == Statements ? loopsAround_ : loops;
    }

    void enclose(const Group& inner) {
        chains_[Suffixes].deepest = std::max(chains_[Suffixes].deepest, inner.depthOf(Statements));
        link(Suffixes);
    }

    int depthOf(Tier tier) const {
        int depth = 0;
        for (int below = Suffixes; below <= tier; ++below) {
            depth = chains_[below].links + std::max(chains_[below].deepest, depth);
        }
        return depth;
    }

    int loops;
    int loopsAtIf = 0;
    int openDos = 0;

  private:
    struct Chain {
        int links = 0;
        int deepest = 0;
    };

    int loopsAround_;
    std::array<Chain, Statements + 1> chains_;
};

}  // namespace

void limitDepth(const Unit& unit) {
    std::vector<Group> open = {Group(0)};
    bool ended = false;
    for (const Token& token : unit.tokens) {
        Group& group = open.back();
        const bool endsDo = ended && token == "while" && group.openDos > 0;
        if (ended && !endsDo && token != "else") {
            group.link(Group::Statements);
        }
        ended = token == ";" || token == "}";
        if (token == "(" || token == "[" || token == "{") {
            open.push_back(Group(group.loops));
        } else if (token == ")" || token == "]" || token == "}") {
            if (open.size() > 1) {
                open[open.size() - 2].enclose(group);
                open.pop_back();
            }
        } else if (endsDo) {
            --group.openDos;
            --group.loops;
        } else if (token == "for" || token == "while" || token == "do") {
            group.openDos += token == "do" ? 1 : 0;
            ++group.loops;
            group.link(Group::Branches);
        } else if (token == "if" || token == "switch") {
            group.loopsAtIf = group.loops;
            group.link(Group::Branches);
        } else if (token == "else") {
            group.loops = group.loopsAtIf;
        } else if (token.kind == Token::Kind::Symbol && !ended) {
            group.link(token == "."   ? Group::Suffixes
                       : token == "," ? Group::Commas
                                      : Group::Operators);
        }
        if (open.back().depthOf(Group::Statements) > kDeepestTree) {
            unit.fail(token, fmt::format("operators and branches chain over the limit of {} here; "
                                         "split this into several statements",
                                         kDeepestTree));
        }
        if (open.back().loops > kDeepestLoops) {
            unit.fail(token, fmt::format("loops nest over {} deep", kDeepestLoops));
        }
    }
}

}  // namespace salt::inline kit::glsl
