#include "common/core/quality.hpp"

#include <array>

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace salt::inline core {
namespace {
constexpr std::array<std::string_view, 4> kNames = {"low", "medium", "high", "ultra"};
}

std::string_view qualityName(Quality quality) {
    return kNames.at(static_cast<std::size_t>(quality));
}

Quality parseQuality(std::string_view name) {
    for (std::size_t index = 0; index < kNames.size(); ++index) {
        if (kNames[index] == lowerCase(name)) {
            return static_cast<Quality>(index);
        }
    }
    fail("unknown quality '{}'{}", name, suggest(name, {kNames.begin(), kNames.end()}));
}

}  // namespace salt::inline core
