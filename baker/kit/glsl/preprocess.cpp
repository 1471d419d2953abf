#include "baker/kit/glsl/preprocess.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <span>
#include <unordered_map>

#include "baker/kit/glsl/depth.hpp"
#include "common/core/error.hpp"

namespace salt::inline kit::glsl {
namespace {

constexpr std::size_t kLargestFile = 1 << 20;
constexpr std::size_t kMostFiles = 128;
constexpr std::size_t kMostIncludes = 2048;
constexpr std::size_t kMostTokens = 1'000'000;
/// Of tokens that are read or scanned for macros, which may all come to nothing.
constexpr std::size_t kMostScanned = 4 * kMostTokens;
constexpr int kDeepestNesting = 64;
/// The driver's time and memory grow faster than an array does.
constexpr std::int64_t kLongestArray = 1024;

using Tokens = std::vector<Token>;
using Span = std::span<const Token>;

/// An #if's condition or an array's size, whose macros are expanded already.
class IntegerExpression {
  public:
    IntegerExpression(const Unit& unit, const Token& directive, Span tokens)
        : unit_(unit), directive_(directive), rest_(tokens) {}

    std::int64_t evaluate() {
        const std::int64_t value = binary(0, 0);
        expect(rest_.empty());
        return value;
    }

  private:
    using Number = std::int64_t;
    struct Operator {
        std::string_view symbol;
        int rank;
        Number (*apply)(Number, Number);
    };

    static constexpr std::array<Operator, 18> kOperators = {{
        {"||", 1, [](Number a, Number b) -> Number { return a != 0 || b != 0; }},
        {"&&", 2, [](Number a, Number b) -> Number { return a != 0 && b != 0; }},
        {"|", 3, [](Number a, Number b) { return a | b; }},
        {"^", 4, [](Number a, Number b) { return a ^ b; }},
        {"&", 5, [](Number a, Number b) { return a & b; }},
        {"==", 6, [](Number a, Number b) -> Number { return a == b; }},
        {"!=", 6, [](Number a, Number b) -> Number { return a != b; }},
        {"<", 7, [](Number a, Number b) -> Number { return a < b; }},
        {">", 7, [](Number a, Number b) -> Number { return a > b; }},
        {"<=", 7, [](Number a, Number b) -> Number { return a <= b; }},
        {">=", 7, [](Number a, Number b) -> Number { return a >= b; }},
        {"<<", 8, [](Number a, Number b) { return a << (b & 31); }},
        {">>", 8, [](Number a, Number b) { return a >> (b & 31); }},
        {"+", 9, [](Number a, Number b) { return a + b; }},
        {"-", 9, [](Number a, Number b) { return a - b; }},
        {"*", 10, [](Number a, Number b) { return a * b; }},
        {"/", 10, [](Number a, Number b) { return b == 0 ? 0 : a / b; }},
        {"%", 10, [](Number a, Number b) { return b == 0 ? 0 : a % b; }},
    }};

    void expect(bool wellFormed) const {
        if (!wellFormed) {
            unit_.fail(directive_, "expected an integer expression");
        }
    }

    const Token& take() {
        expect(!rest_.empty());
        return std::exchange(rest_, rest_.subspan(1)).front();
    }

    Number unary(int depth) {
        expect(depth < kDeepestNesting);
        const Token& token = take();
        if (token == "(") {
            const Number value = binary(0, depth + 1);
            expect(take() == ")");
            return value;
        }
        if (token.kind == Token::Kind::Symbol) {
            expect(token == "!" || token == "-" || token == "+" || token == "~");
            const Number value = unary(depth + 1);
            return token == "!"   ? value == 0
                   : token == "-" ? -value
                   : token == "~" ? ~value
                                  : value;
        }
        expect(token.text.find('.') == std::string::npos);
        return static_cast<std::int32_t>(std::strtoll(token.text.c_str(), nullptr, 0));
    }

    Number binary(int aboveRank, int depth) {
        Number value = unary(depth);
        while (!rest_.empty()) {
            const auto found = std::ranges::find(kOperators, rest_[0].text, &Operator::symbol);
            if (found == kOperators.end() || found->rank <= aboveRank) {
                break;
            }
            take();
            value = static_cast<std::int32_t>(found->apply(value, binary(found->rank, depth)));
        }
        return value;
    }

    const Unit& unit_;
    const Token& directive_;
    Span rest_;
};

using Constants = std::unordered_map<std::string, std::int64_t>;

/// The value of what lies between `opening` and `closing`, if it is plain integer arithmetic.
std::optional<std::int64_t> constantAfter(const Unit& unit, std::size_t opening,
                                          std::string_view closing, const Constants& constants) {
    constexpr std::string_view kSymbols = "+-*/%()<<>>";
    Tokens expression;
    for (Token token : Span(unit.tokens).subspan(opening + 1)) {
        if (token == closing && !expression.empty()) {
            return IntegerExpression(unit, token, expression).evaluate();
        }
        const bool whole =
            token.kind == Token::Kind::Number && token.text.find('.') == std::string::npos;
        if (const auto found = constants.find(token.text); found != constants.end()) {
            token.text = std::to_string(found->second);
        } else if (!whole && kSymbols.find(token.text) == kSymbols.npos) {
            break;
        }
        expression.push_back(std::move(token));
    }
    return std::nullopt;
}

/// Sizes and constant indices alike, as such an index is past the end of any array that is allowed.
void limitArrays(const Unit& unit) {
    Constants constants;
    std::int64_t elements = 1;
    for (std::size_t at = 3; at < unit.tokens.size(); ++at) {
        const Token& token = unit.tokens[at];
        const Token& previous = unit.tokens[at - 1];
        if (token == "=" && unit.tokens[at - 3] == "const" &&
            (unit.tokens[at - 2] == "int" || unit.tokens[at - 2] == "uint")) {
            constants[previous.text] = constantAfter(unit, at, ";", constants).value_or(1);
        } else if (token == "[") {
            const std::int64_t size = constantAfter(unit, at, "]", constants).value_or(1);
            elements = std::max<std::int64_t>(size, 1) * (previous == "]" ? elements : 1);
            if (elements > kLongestArray) {
                unit.fail(token, fmt::format("an array is limited to {} elements", kLongestArray));
            }
        }
    }
}

/// Every float is a whole one here, whatever it asks for.
void dropPrecision(Tokens& tokens) {
    static constexpr std::string_view kPrecisions = " highp mediump lowp ";
    for (std::size_t at = 0; at + 3 < tokens.size(); ++at) {
        if (tokens[at] == "precision" && among(kPrecisions, tokens[at + 1]) &&
            tokens[at + 3] == ";") {
            tokens[at] = tokens[at + 2] = tokens[at + 3] = tokens[at + 1];
        }
    }
    std::erase_if(tokens, [](const Token& token) {
        return token.text.ends_with('p') && among(kPrecisions, token);
    });
}

class Preprocessor {
  public:
    explicit Preprocessor(const IncludeReader& include) : include_(include) {}

    Unit run(std::vector<File> parts) {
        const auto count = static_cast<int>(parts.size());
        unit_.files = std::move(parts);
        for (int file = 0; file < count; ++file) {
            readFile(file);
        }
        dropPrecision(unit_.tokens);
        limitDepth(unit_);
        limitArrays(unit_);
        return std::move(unit_);
    }

  private:
    struct Macro {
        bool takesArguments = false;
        std::vector<std::string> parameters;
        Tokens body;
        bool authors = false;
        bool expanding = false;
    };

    struct Branch {
        Token directive;
        bool active = false;
        bool taken = false;
    };

    void readFile(int file) {
        if (unit_.files[file].text.size() > kLargestFile) {
            fail("{}: a shader file is limited to {} bytes", unit_.files[file].path, kLargestFile);
        }
        const Tokens tokens = tokenise(unit_, file);
        countScanned(tokens);
        const auto startsDirective = [](const Token& at) { return at.startsLine && at == "#"; };
        std::vector<Branch> branches;
        for (auto at = tokens.begin(); at != tokens.end();) {
            const bool active = branches.empty() || branches.back().active;
            if (!startsDirective(*at)) {
                const auto end = std::find_if(at, tokens.end(), startsDirective);
                expand(active ? Span(at, end) : Span(), unit_.tokens, 0);
                at = end;
                continue;
            }
            const auto end = std::ranges::find_if(at + 1, tokens.end(), &Token::startsLine);
            const Span line(at + 1, end);
            if (!line.empty() && !branch(line, active, branches) && active) {
                carryOut(line[0], line.subspan(1));
            }
            at = end;
        }
        if (!branches.empty()) {
            unit_.fail(branches.back().directive, "this has no #endif");
        }
    }

    /// Handles the line if it is #if or one of its kin.
    bool branch(Span line, bool active, std::vector<Branch>& branches) {
        const Token& directive = line[0];
        if (directive == "if" || directive == "ifdef" || directive == "ifndef") {
            const bool holds = active && test(directive, line.subspan(1));
            branches.push_back({directive, holds, holds || !active});
            return true;
        }
        if (directive != "elif" && directive != "else" && directive != "endif") {
            return false;
        }
        if (branches.empty()) {
            unit_.fail(directive, fmt::format("#{} without #if", directive.text));
        }
        if (directive == "endif") {
            branches.pop_back();
            return true;
        }
        Branch& open = branches.back();
        open.active = !open.taken && (directive == "else" || test(directive, line.subspan(1)));
        open.taken = open.taken || open.active;
        return true;
    }

    bool test(const Token& directive, Span rest) {
        if (directive == "ifdef" || directive == "ifndef") {
            return macros_.contains(nameAfter(directive, rest)) == (directive == "ifdef");
        }
        Tokens tokens(rest.begin(), rest.end());
        bool asked = false;
        for (Token& token : tokens) {
            if (token.isName() && std::exchange(asked, token == "defined")) {
                token.text = macros_.contains(token.text) ? "1" : "0";
            }
        }
        std::erase(tokens, "defined");
        Tokens expanded;
        expand(tokens, expanded, 0);
        return IntegerExpression(unit_, directive, expanded).evaluate() != 0;
    }

    const std::string& nameAfter(const Token& directive, Span rest) const {
        if (rest.empty() || !rest[0].isName()) {
            unit_.fail(directive, fmt::format("#{} needs a name", directive.text));
        }
        return rest[0].text;
    }

    static std::string spell(Span tokens) {
        std::string text;
        for (const Token& token : tokens) {
            text += (token.afterSpace && !text.empty() ? " " : "") + token.text;
        }
        return text;
    }

    void carryOut(const Token& directive, Span rest) {
        if (directive == "define") {
            const std::string& name = nameAfter(directive, rest);
            macros_[name] = readMacro(directive, rest.subspan(1));
            macros_[name].authors = unit_.isAuthors(directive);
        } else if (directive == "undef") {
            macros_.erase(nameAfter(directive, rest));
        } else if (directive == "include") {
            includeFile(directive, spell(rest));
        } else if (directive == "pragma") {
            unit_.pragmas.emplace_back(rest.begin(), rest.end());
        } else if (directive == "error") {
            unit_.fail(directive, "#error " + spell(rest));
        } else if (!among(" version extension line ", directive)) {
            unit_.fail(directive, fmt::format("#{} is not supported", directive.text));
        }
    }

    Macro readMacro(const Token& directive, Span rest) const {
        Macro macro{.takesArguments = !rest.empty() && rest[0] == "(" && !rest[0].afterSpace};
        auto body = rest.begin();
        if (macro.takesArguments) {
            for (; body != rest.end() && *body != ")"; ++body) {
                if (body->isName()) {
                    macro.parameters.push_back(body->text);
                }
            }
            if (body == rest.end() || macro.parameters.size() > kDeepestNesting) {
                unit_.fail(directive, "the macro's parameters have no ')', or are too many");
            }
            ++body;
        }
        macro.body.assign(body, rest.end());
        if (body != rest.end() && (*body == "##" || rest.back() == "##")) {
            unit_.fail(directive, "## needs something on each side");
        }
        return macro;
    }

    void includeFile(const Token& directive, const std::string& written) {
        const bool library = written.starts_with('<') && written.ends_with('>');
        if (written.size() < 3 || !(library || (written[0] == '"' && written.ends_with('"')))) {
            unit_.fail(directive, "#include needs <a library file> or \"a file of your own\"");
        }
        if (++includes_ > kMostIncludes) {
            unit_.fail(directive,
                       fmt::format("a shader is limited to {} #include lines", kMostIncludes));
        }
        Value name = written.substr(1, written.size() - 2);
        name.setPlace(unit_.placeOf(directive));
        File file = include_(name, library);
        // By text and not by path, since one file can be reached along many paths.
        if (std::ranges::find(unit_.files, file.text, &File::text) != unit_.files.end()) {
            return;
        }
        if (unit_.files.size() == kMostFiles) {
            unit_.fail(directive, fmt::format("a shader is limited to {} files", kMostFiles));
        }
        unit_.files.push_back(std::move(file));
        readFile(static_cast<int>(unit_.files.size()) - 1);
    }

    /// Moves `at` from a macro's name to the ')' that closes its arguments.
    std::vector<Span> readArguments(const Token& name, Span tokens, std::size_t& at) const {
        std::vector<Span> arguments;
        std::size_t start = at + 2;
        int depth = 0;
        for (++at; at < tokens.size(); ++at) {
            depth += tokens[at] == "(" ? 1 : tokens[at] == ")" ? -1 : 0;
            if (depth == 0 || (depth == 1 && tokens[at] == ",")) {
                arguments.push_back(tokens.subspan(start, at - start));
                start = at + 1;
            }
            if (depth == 0) {
                return arguments;
            }
        }
        unit_.fail(name, fmt::format("the arguments of '{}' have no ')'", name.text));
    }

    void countScanned(Span tokens) {
        scanned_ += tokens.size();
        if (scanned_ > kMostScanned) {
            unit_.fail(tokens.back(), fmt::format("the shader expands to over {} tokens on the way",
                                                  kMostScanned));
        }
    }

    void emit(const Token& token, Tokens& out) {
        if (++emitted_ > kMostTokens) {
            unit_.fail(token, fmt::format("the shader expands to over {} tokens", kMostTokens));
        }
        out.push_back(token);
    }

    /// Joins the token at `right` to the one before it.
    void paste(Tokens& tokens, std::size_t right) const {
        Token& left = tokens[right - 1];
        const std::string text = left.text + tokens[right].text;
        const Tokens joined =
            text.size() > kLongestToken || text == "/*" ? Tokens() : makeTokens(text, left);
        if (joined.size() != 1) {
            unit_.fail(left,
                       fmt::format("## makes '{}', which is not one word, number or symbol", text));
        }
        left = joined[0];
        left.made = false;
        tokens.erase(tokens.begin() + static_cast<std::ptrdiff_t>(right));
    }

    /// What a macro stands for is placed where the macro was used.
    Tokens substitute(const Macro& macro, const Token& use, std::vector<Span> arguments,
                      int depth) {
        if (macro.parameters.empty() && arguments.size() == 1 && arguments[0].empty()) {
            arguments.clear();
        }
        if (arguments.size() != macro.parameters.size()) {
            unit_.fail(use, fmt::format("'{}' takes {} arguments, not {}", use.text,
                                        macro.parameters.size(), arguments.size()));
        }
        Tokens result;
        std::size_t runStart = 0;  // of the pieces that are being pasted, any of which may be empty
        for (std::size_t at = 0; at < macro.body.size(); ++at) {
            Token token = macro.body[at];
            if (token == "##") {
                continue;
            }
            const bool joins = at > 0 && macro.body[at - 1] == "##";
            const bool pasted = joins || (at + 1 < macro.body.size() && macro.body[at + 1] == "##");
            const std::size_t start = result.size();
            runStart = joins ? runStart : start;
            const auto parameter = std::ranges::find(macro.parameters, token.text);
            token.file = use.file;
            token.line = use.line;
            emit(token, result);
            if (parameter != macro.parameters.end()) {
                result.pop_back();
                const Span argument = arguments[parameter - macro.parameters.begin()];
                for (const Token& written : pasted ? argument : Span()) {
                    emit(written, result);
                }
                expand(pasted ? Span() : argument, result, depth + 1);
            }
            if (start > runStart && result.size() > start) {
                paste(result, start);
            }
        }
        return result;
    }

    /// The library does not see the author's macros, which would change its meaning.
    Macro* macroFor(const Token& token) {
        const auto found =
            token.isName() && !token.spent ? macros_.find(token.text) : macros_.end();
        const bool seen =
            found != macros_.end() && (!found->second.authors || unit_.isAuthors(token));
        return seen ? &found->second : nullptr;
    }

    void expand(Span tokens, Tokens& out, int depth) {
        countScanned(tokens);
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            const std::size_t start = out.size();
            emit(tokens[at], out);
            if (out.back() == "__LINE__") {
                out.back() = makeTokens(std::to_string(tokens[at].line), tokens[at])[0];
            }
            // What a macro stands for may end in the name of another, whose arguments follow here.
            for (bool first = true; out.size() > start; first = false) {
                Macro* macro = macroFor(out.back());
                const bool called = at + 1 < tokens.size() && tokens[at + 1] == "(";
                if (macro == nullptr || macro->expanding ||
                    !(macro->takesArguments ? called : first)) {
                    out.back().spent = out.back().spent || (macro != nullptr && macro->expanding);
                    break;
                }
                const Token use = std::move(out.back());
                out.pop_back();
                --emitted_;
                if (depth > kDeepestNesting) {
                    unit_.fail(use, fmt::format("macros nest over {} deep", kDeepestNesting));
                }
                const auto arguments =
                    macro->takesArguments ? readArguments(use, tokens, at) : std::vector<Span>();
                const Tokens replacement = substitute(*macro, use, arguments, depth);
                macro->expanding = true;
                expand(replacement, out, depth + 1);
                macro->expanding = false;
            }
        }
    }

    const IncludeReader& include_;
    Unit unit_;
    std::unordered_map<std::string, Macro> macros_;
    std::size_t emitted_ = 0;
    std::size_t scanned_ = 0;
    std::size_t includes_ = 0;
};

}  // namespace

Unit preprocess(std::vector<File> parts, const IncludeReader& include) {
    return Preprocessor(include).run(std::move(parts));
}

}  // namespace salt::inline kit::glsl
