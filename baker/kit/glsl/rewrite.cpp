#include "baker/kit/glsl/rewrite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "baker/kit/glsl/outline.hpp"

namespace salt::inline kit::glsl {
namespace {

/// Drivers inline every call, so a short file can ask for hours of compiling.
constexpr std::size_t kMostInlinedTokens = 2'000'000;
constexpr int kDeepestCalls = 64;
constexpr std::size_t kMostMembers = 1024;

// Sets of words, each between spaces.
constexpr std::string_view kIntegers = " int ivec2 ivec3 ivec4 ";
constexpr std::string_view kUnsigned = " uint uvec2 uvec3 uvec4 ";
constexpr std::string_view kOtherTypes =
    " float vec2 vec3 vec4 bool bvec2 bvec3 bvec4 mat2 mat3 mat4 mat2x2 mat2x3 mat2x4 mat3x2 "
    "mat3x3 mat3x4 mat4x2 mat4x3 mat4x4 ";
constexpr std::string_view kFoldedExactly = " true false abs floor sqrt ";
constexpr std::string_view kInterface = " in out layout buffer shared varying attribute flat ";
constexpr std::string_view kFoldedForIntegers = " min max clamp ";
constexpr std::string_view kDoubles =
    " double dvec2 dvec3 dvec4 dmat2 dmat3 dmat4 dmat2x2 dmat2x3 dmat2x4 dmat3x2 dmat3x3 dmat3x4 "
    "dmat4x2 dmat4x3 dmat4x4 ";
constexpr std::string_view kOtherSamplers =
    " sampler1D sampler3D samplerCube sampler2DArray sampler2DRect sampler2DShadow samplerBuffer "
    "isampler2D usampler2D image2D ";

/// Built-in functions that are refused, and why.
constexpr std::array<std::array<std::string_view, 2>, 4> kInexactFunctions = {{
    {" noise1 noise2 noise3 noise4 ", "each driver has its own; <noise.glsl> has ours"},
    {" packDouble2x32 unpackDouble2x32 ", "doubles are not supported"},
    {" interpolateAtCentroid interpolateAtSample interpolateAtOffset ", "nothing is interpolated"},
    {" imageLoad imageStore textureQueryLod textureCube ", "read a sampler2D with texture()"},
}};

/// Whether each variable of a scope is a constant.
using Constants = std::unordered_map<std::string, bool>;

class Rewriter : Outline {
  public:
    explicit Rewriter(const Unit& unit)
        : Outline(unit), unit_(unit), edits_(unit.tokens.size() + 1) {}

    Rewritten run() {
        const std::vector<Item> items = Outline::items();
        for (const Item& item : items) {
            rewriteItem(item);
        }
        for (const Item& item : items) {
            if (item.name != 0 && token(item.end - 1) == "}") {
                weigh(item, 0);
            }
        }
        Rewritten rewritten = spell(reachable(items));
        rewritten.inlinedTokens = unit_.tokens.size() + heaviest_;
        rewritten.takesDerivatives = functions_.contains("salt_restart");
        return rewritten;
    }

  private:
    struct Edit {
        std::string before;
        std::string after;
        std::string callee;  ///< a function that the edit brings in
        bool dropped = false;
    };

    /// Of a function, once its calls are inlined.
    struct Weight {
        std::size_t tokens = 0;
        int depth = 0;
    };

    void rewriteItem(const Item& item) {
        const Token& first = token(item.first);
        if (among(kInterface, first)) {
            unit_.fail(first,
                       fmt::format("a baked shader cannot declare '{}' variables", first.text));
        }
        if (item.name == 0) {
            if (first != "uniform") {
                rewriteTokens(item.first, item.end, "");
            }
            return;
        }
        std::string returnType;
        for (std::size_t at = item.first; at < item.name; ++at) {
            refuseInexact(at);
            returnType += among(kQualifiers, token(at)) ? "" : token(at).text + ' ';
        }
        refuseInexact(item.name, false);
        functions_.insert(token(item.name).text);
        localConstants_.emplace();
        parametersEnd_ = next(item.name + 1);
        outputs_.clear();
        rewriteTokens(item.name + 1, item.end, returnType);
        localConstants_.reset();
        // Mesa 26 makes a call's arguments as precise as the function's latest assignment, whatever
        // the parameters say. So every function starts with one.
        if (token(parametersEnd_) == "{") {
            edits_[parametersEnd_].after = " salt_mark = -salt_mark;" + outputs_;
            bodies_.try_emplace(token(item.name).text, item);
        }
    }

    /// A call is taken to mean the latest function of its name or, after a prototype, the first.
    void weigh(const Item& function, int callers) {
        const Token& name = token(function.name);
        weights_.try_emplace(name.text);
        Weight weight{function.end - function.first};
        for (std::size_t at = function.name + 1; at < function.end; ++at) {
            const auto body = token(at + 1) == "(" ? bodies_.find(token(at).text) : bodies_.end();
            if (body == bodies_.end()) {
                continue;
            }
            if (!weights_.contains(body->first) && callers <= kDeepestCalls) {
                weigh(body->second, callers + 1);
            }
            const Weight callee = weights_[body->first];
            weight = {weight.tokens + callee.tokens, std::max(weight.depth, callee.depth + 1)};
        }
        if (weight.depth > kDeepestCalls) {
            unit_.fail(
                name, fmt::format("the calls of '{}' nest over {} deep", name.text, kDeepestCalls));
        }
        if (weight.tokens > kMostInlinedTokens) {
            unit_.fail(name,
                       fmt::format("'{}' is over the limit of {} tokens once its calls are inlined",
                                   name.text, kMostInlinedTokens));
        }
        heaviest_ = std::max(heaviest_, weight.tokens);
        weights_[name.text] = unit_.files[name.file].exact ? Weight() : weight;
    }

    void rewriteTokens(std::size_t first, std::size_t end, const std::string& returnType) {
        std::size_t declarationEnd = 0;
        for (std::size_t at = first; at < end; ++at) {
            const Token& word = token(at);
            if (!word.isName() || token(at - 1) == ".") {
                continue;
            }
            refuseInexact(at);
            if (word == "struct" && token(at + 2) == "{") {
                readStruct(at);
                at = partner(at + 2);
            } else if (word == "do") {
                guardLoop(at);
            } else if (word == "return") {
                rewriteReturn(at, returnType);
            } else if (at >= declarationEnd && startsDeclaration(at)) {
                declarationEnd = at < parametersEnd_ ? at : statementEnd(at);
                rewriteDeclaration(at);
            } else if (token(at + 1) == "(" && at >= constantEnd_ &&
                       !unit_.files[word.file].exact) {
                rewriteCall(at);
            }
        }
    }

    void refuseInexact(std::size_t at, bool mayBeCall = true) const {
        const Token& word = token(at);
        if (word.made || unit_.files[word.file].exact) {
            return;
        }
        if (word.text.starts_with("salt_") && unit_.isAuthors(word)) {
            unit_.fail(word, "names that start with 'salt_' are reserved");
        }
        const auto refuseIf = [&](bool holds, std::string_view why) {
            if (holds) {
                unit_.fail(word, fmt::format("'{}' has no exact version, so it cannot be baked: {}",
                                             word.text, why));
            }
        };
        refuseIf(word.text.starts_with("gl_"), "of the gl_ names, there is only gl_FragCoord");
        refuseIf(word == "discard", "every texel needs a value; for holes, see #pragma coverage");
        refuseIf(among(kDoubles, word), "doubles are not supported");
        refuseIf(among(kOtherSamplers, word), "the only kind of image is sampler2D");
        if (mayBeCall && token(at + 1) == "(" && !functions_.contains(word.text)) {
            for (const auto& [names, why] : kInexactFunctions) {
                refuseIf(among(names, word), why);
            }
        }
    }

    /// An expression for a type's starting value; empty if there is none.
    std::string startingValue(const Token& type) const {
        if (among(kIntegers, type) || among(kUnsigned, type) || among(kOtherTypes, type)) {
            return type.text + "(0)";
        }
        if (functions_.contains("salt_default" + type.text)) {
            return "salt_default" + type.text + "()";
        }
        const auto found = structs_.find(type.text);
        return found == structs_.end() ? "" : found->second;
    }

    void readStruct(std::size_t keyword) {
        constexpr std::size_t kLongestValue = 4096;
        std::string members;
        bool known = true;
        std::size_t count = 0;
        const std::size_t end = partner(keyword + 2);
        for (std::size_t at = keyword + 3; at < end; at = statementEnd(at) + 1) {
            refuseInexact(at);
            const std::string value = startingValue(token(at));
            for (const Item& member : splitAtCommas(next(at), statementEnd(at))) {
                count += 1 + memberCounts_[token(at).text];
                known = known && !value.empty() && member.end == member.first + 1 &&
                        members.size() < kLongestValue;
                members += known ? (members.empty() ? "" : ", ") + value : "";
            }
            if (statementEnd(at) == end) {
                break;
            }
        }
        const std::string& name = token(keyword + 1).text;
        if (count > kMostMembers) {
            unit_.fail(
                token(keyword),
                fmt::format("'{}' is over the limit of {} members, with those of its structs", name,
                            kMostMembers));
        }
        memberCounts_[name] = count;
        structs_[name] = known ? name + '(' + members + ')' : "";
    }

    bool namesConstant(const std::string& name) const {
        const bool isLocal = localConstants_ && localConstants_->contains(name);
        const Constants& scope = isLocal ? *localConstants_ : globalConstants_;
        return scope.contains(name) && scope.at(name);
    }

    void declare(const Token& name, bool constant) {
        (localConstants_ ? *localConstants_ : globalConstants_)[name.text] = constant;
    }

    /// Whether the compiler works it out by itself, exactly.
    bool isConstant(std::size_t first, std::size_t end, bool integer = false) const {
        for (std::size_t at = first; at < end; ++at) {
            const Token& word = token(at);
            if (word.isName() && token(at - 1) != "." && !namesConstant(word.text) &&
                !among(kFoldedExactly, word) && !(integer && among(kFoldedForIntegers, word)) &&
                !structs_.contains(word.text) && startingValue(word).empty()) {
                return false;
            }
        }
        return true;
    }

    void rewriteDeclaration(std::size_t type) {
        std::size_t constAt = 0;
        bool output = false;
        for (std::size_t at = type - 1; among(kQualifiers, token(at)); --at) {
            constAt = token(at) == "const" ? at : constAt;
            output = output || token(at) == "out";
            edits_[at].dropped = token(at) == "precise";
        }
        edits_[type].before = "precise ";
        if (type < parametersEnd_) {
            declare(token(afterType(type)), false);
            const std::string value = output ? startingValue(token(type)) : "";
            if (!value.empty() && afterType(type) == type + 1 && token(type + 2) != "[") {
                outputs_ += fmt::format(" {} = {};", token(type + 1).text, value);
            }
            return;
        }
        // An integer may size an array, so it stays a constant wherever it can.
        const bool integer = among(kIntegers, token(type)) || among(kUnsigned, token(type));
        bool constant = constAt != 0;
        for (const Item& variable : splitAtCommas(afterType(type), statementEnd(type))) {
            constant = constant && isConstant(variable.first + 1, variable.end, integer);
            declare(token(variable.first), constant);
            const std::string value = startingValue(token(type));
            if (variable.end == variable.first + 1 && afterType(type) == type + 1 &&
                !value.empty()) {
                edits_[variable.first].after = " = " + value;
            }
        }
        // GLSL's constants may call its own functions, but not the exact ones that replace them.
        if (constAt != 0 && !constant) {
            edits_[constAt].dropped = true;
        }
        constantEnd_ = constant ? statementEnd(type) : 0;
    }

    void rewriteReturn(std::size_t keyword, const std::string& type) {
        const std::size_t end = statementEnd(keyword);
        if (end > keyword + 1 && token(end) == ";") {
            edits_[keyword] = {.before = "{ precise " + type + "salt_result = (", .dropped = true};
            edits_[end].before += ")";
            edits_[end].after = " return salt_result; }";
        }
    }

    /// Makes [first, end) the first argument of a call.
    void wrap(std::size_t first, std::size_t end, const std::string& function,
              const std::string& rest = "") {
        edits_[first - 1].after += ' ' + function + (first == end ? "((true" : "((");
        edits_[first - 1].callee = function;
        edits_[end].before += ")" + rest + ")";
    }

    /// llvmpipe counts the turns of all loops in one variable, and the time that LLVM takes to
    /// reason about it multiplies with each loop in a row: 16 took 100 s. An outer loop of one
    /// turn, whose end the compiler cannot foresee, breaks that chain.
    void guardLoop(std::size_t keyword) {
        edits_[keyword].before +=
            "for (bool salt_once = true; salt_once; salt_once = bakeSize.x < 0.0) ";
    }

    /// Whether the last argument is written as `2.0`, `3.` or `vec3(2)` is.
    bool endsInWholeNumber(std::size_t opening) const {
        const Item last = splitAtCommas(opening + 1, partner(opening)).back();
        const bool vector = last.end == last.first + 4 && among(kOtherTypes, token(last.first));
        const std::string& text = token(last.first + (vector ? 2 : 0)).text;
        const std::size_t point = text.find_first_not_of("0123456789");
        return (vector || last.end == last.first + 1) && point != 0 &&
               text.find_first_not_of(".0f", point) == text.npos;
    }

    void rewriteCall(std::size_t at) {
        const Token& word = token(at);
        const std::size_t close = partner(at + 1);
        const std::string loopNumber = fmt::format(", {}u", at);
        if (word == "if" && close > at + 2) {
            wrap(at + 2, close, "salt_condition");
        } else if (word == "while" && close > at + 2) {
            wrap(at + 2, close, "salt_loop", loopNumber);
            if (token(close + 1) != ";") {  // else it may be the end of a do
                guardLoop(at);
            }
        } else if (word == "for") {
            guardLoop(at);
            const std::size_t condition = statementEnd(at + 2) + 1;
            if (condition < close) {
                wrap(condition, statementEnd(condition), "salt_loop", loopNumber);
            }
        } else if (among(kIntegers, word) || among(kUnsigned, word)) {
            for (const Item& argument : splitAtCommas(at + 2, close)) {
                if (!isConstant(argument.first, argument.end)) {
                    wrap(argument.first, argument.end,
                         among(kIntegers, word) ? "salt_int" : "salt_uint");
                }
            }
        } else if (word == "pow" && unit_.isAuthors(word) && endsInWholeNumber(at + 1)) {
            edits_[at] = {.before = edits_[at].before + "salt_wholePow",
                          .callee = "salt_wholePow",
                          .dropped = true};
        } else if (functions_.contains("salt_" + word.text) && !functions_.contains(word.text)) {
            edits_[at].before += "salt_";
            edits_[at].callee = "salt_" + word.text;
        }
    }

    std::vector<Item> reachable(const std::vector<Item>& items) const {
        std::unordered_set<std::string_view> used = {"bakeTexel", "salt_restart"};
        std::vector<Item> kept;
        for (auto item = items.rbegin(); item != items.rend(); ++item) {
            const Token& name = token(item->name);
            if (item->name != 0 && unit_.files[name.file].builtIn && !used.contains(name.text) &&
                !name.text.starts_with("salt_default")) {
                continue;
            }
            kept.push_back(*item);
            for (std::size_t at = item->first; at < item->end; ++at) {
                used.insert(token(at).text);
                used.insert(edits_[at].callee);
            }
        }
        std::ranges::reverse(kept);
        return kept;
    }

    Rewritten spell(const std::vector<Item>& items) const {
        Rewritten out;
        for (const Item& item : items) {
            for (std::size_t at = item.first; at < item.end; ++at) {
                const Edit& edit = edits_[at];
                out.text += edit.before + (edit.dropped ? "" : token(at).text) + edit.after + '\n';
                out.lineOrigins.push_back(at);
            }
        }
        return out;
    }

    const Unit& unit_;
    std::vector<Edit> edits_;
    std::unordered_set<std::string> functions_;
    std::unordered_map<std::string, Item> bodies_;  ///< the first of each name
    std::unordered_map<std::string, Weight> weights_;
    std::unordered_map<std::string, std::string> structs_;  ///< their starting values
    std::unordered_map<std::string, std::size_t> memberCounts_;
    Constants globalConstants_;
    std::optional<Constants> localConstants_;  ///< inside a function
    std::size_t heaviest_ = 0;
    std::size_t parametersEnd_ = 0;
    std::size_t constantEnd_ = 0;  ///< of a declaration that the compiler works out
    std::string outputs_;          ///< statements that start a function's `out` parameters
};

}  // namespace

Rewritten rewriteExactly(const Unit& unit) {
    return Rewriter(unit).run();
}

}  // namespace salt::inline kit::glsl
