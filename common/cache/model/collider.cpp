#include "common/cache/model/collider.hpp"

#include <algorithm>

#include "common/core/text.hpp"

namespace salt::inline cache {

const std::vector<std::string>& surfaceTypeNames() {
    static const std::vector<std::string> names = {
        "concrete", "metal", "wood", "soft", "glass", "water", "chain_link", "ladder", "gravel"};
    return names;
}

SurfaceType readSurfaceType(const Value& name) {
    const std::vector<std::string>& names = surfaceTypeNames();
    const auto found = std::ranges::find(names, name.text());
    if (found == names.end()) {
        name.fail("unknown surface '" + name.text() + "'" + suggest(name.text(), names));
    }
    return static_cast<SurfaceType>(found - names.begin());
}

}  // namespace salt::inline cache
