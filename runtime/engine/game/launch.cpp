#include "runtime/engine/game/launch.hpp"

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace salt::inline engine::game {

std::size_t parseChoice(const char* what, const std::string& name,
                        const std::vector<std::string>& names) {
    const auto found = std::ranges::find(names, lowerCase(name));
    if (found == names.end()) {
        fail("unknown {} '{}'{}", what, name, suggest(name, names));
    }
    return found - names.begin();
}

void failCache(const std::string& folder, const std::exception& error) {
    // out/NAME is where the recipe NAME is baked by default.
    const bool named = folder.starts_with("out/") && folder.size() > 4;
    fail("{}\nTo bake this cache, run: saltbake build {} -o {}", error.what(),
         named ? folder.substr(4, folder.find('/', 4) - 4) : "RECIPE", folder);
}

}  // namespace salt::inline engine::game
