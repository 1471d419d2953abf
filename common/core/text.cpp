#include "common/core/text.hpp"

#include <algorithm>

namespace salt::inline core {
namespace {

/// Insertions, deletions, replacements and swaps of neighbours each count one.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> cost(a.size() + 1,
                                               std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                                   cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.size()][b.size()];
}

}  // namespace

std::string normaliseText(std::string_view text) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    if (text.starts_with(kByteOrderMark)) {
        text.remove_prefix(kByteOrderMark.size());
    }
    std::string clean;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!text.substr(at).starts_with("\r\n")) {
            clean += text[at] == '\r' ? '\n' : text[at];
        }
    }
    return clean;
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts(1);
    for (const char letter : text) {
        if (letter == separator) {
            parts.emplace_back();
        } else {
            parts.back() += letter;
        }
    }
    return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string joined;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        joined += index == 0 ? "" : separator;
        joined += parts[index];
    }
    return joined;
}

std::string suggest(std::string_view unknown, const std::vector<std::string>& known) {
    constexpr std::size_t kMostListed = 24;
    constexpr std::size_t kLongestCompared = 128;
    const std::string typed = lowerCase(unknown.substr(0, kLongestCompared));
    const std::string* nearest = nullptr;
    std::size_t limit = std::max<std::size_t>(2, typed.size() / 4) + 1;
    for (const std::string& name : known) {
        const std::size_t distance =
            editDistance(typed, lowerCase(name.substr(0, kLongestCompared)));
        if (distance < limit && distance < name.size()) {
            nearest = &name;
            limit = distance;
        }
    }
    if (nearest != nullptr) {
        return "; did you mean '" + *nearest + "'?";
    }
    if (known.empty() || known.size() > kMostListed) {
        return "";
    }
    return "; expected one of: " + join(known, ", ");
}

}  // namespace salt::inline core
