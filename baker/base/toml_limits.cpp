#include "baker/base/toml_limits.hpp"

#include <algorithm>

#include "common/core/error.hpp"

namespace salt::inline base {
namespace {

constexpr std::size_t kMostTableNames = 250'000;

/// The length of the string that starts `text`.
std::size_t stringLength(std::string_view text) {
    const char quote = text[0];
    const std::string_view triple = quote == '"' ? R"(""")" : "'''";
    const bool spansLines = text.starts_with(triple);
    for (std::size_t at = spansLines ? triple.size() : 1; at < text.size(); ++at) {
        if (text[at] == '\\' && quote == '"') {
            ++at;
        } else if (spansLines && text.substr(at).starts_with(triple)) {
            return std::min(text.find_first_not_of(quote, at), text.size());
        } else if (!spansLines && (text[at] == quote || text[at] == '\n')) {
            return at + 1;
        }
    }
    return text.size();
}

/// Counts from the punctuation that lies outside strings and comments.
class Tally {
  public:
    void add(char letter) {
        if (letter == '.') {
            ++dots_;
        } else if (letter == '[' || letter == '{') {
            values_ += inValue_ ? 1 : 0;
            ++depth_;
        } else if (letter == ']' || letter == '}') {
            depth_ = std::max(0, depth_ - 1);
            tableNames_ += !inValue_ && depth_ == 0 ? dots_ + 1 : 0;
        } else if (letter == '=') {
            tableNames_ += std::exchange(dots_, 0);
            values_ += depth_ == 0 ? 1 : 0;
            inValue_ = true;
        } else if (letter == ',') {
            ++values_;
            dots_ = 0;
        } else if (letter == '\n') {
            inValue_ = inValue_ && depth_ > 0;
            dots_ = 0;
        }
    }

    /// Empty while all is within the limits.
    std::string excess() const {
        if (dots_ > kDeepestToml || depth_ > kDeepestToml) {
            return fmt::format("nested deeper than {}", kDeepestToml);
        }
        if (values_ > kMostTomlValues) {
            return fmt::format("over the limit of {} values", kMostTomlValues);
        }
        if (tableNames_ > kMostTableNames) {
            return fmt::format("over the limit of {} names of tables, in headers and dotted keys",
                               kMostTableNames);
        }
        return {};
    }

  private:
    int dots_ = 0;
    int depth_ = 0;
    bool inValue_ = false;
    std::size_t values_ = 0;
    std::size_t tableNames_ = 0;
};

}  // namespace

void checkTomlLimits(std::string_view text, const Place& file) {
    Tally tally;
    for (std::size_t at = 0; at < text.size();) {
        if (text[at] == '#') {
            at = text.find('\n', at);
        } else if (text[at] == '"' || text[at] == '\'') {
            at += stringLength(text.substr(at));
        } else {
            tally.add(text[at++]);
            if (const std::string excess = tally.excess(); !excess.empty()) {
                const auto line = static_cast<int>(std::ranges::count(text.substr(0, at), '\n'));
                throw Error(Place{file.file, line + 1}.describe(excess));
            }
        }
    }
}

std::size_t countValues(const Value& tree) {
    constexpr std::size_t kLettersAValue = 100;
    std::size_t count = 1;
    if (tree.type() == Value::Type::Text) {
        count += tree.text().size() / kLettersAValue;
    } else if (tree.type() == Value::Type::List) {
        for (const Value& item : tree.items()) {
            count += countValues(item);
        }
    } else if (tree.type() == Value::Type::Table) {
        for (const std::string& key : tree.keys()) {
            count += key.size() / kLettersAValue + countValues(tree[key]);
        }
    }
    return count;
}

}  // namespace salt::inline base
