#include "common/cache/model/collider.hpp"

#include <algorithm>

#include "common/core/text.hpp"

namespace salt::inline cache {

const std::vector<std::string>& surfaceTypeNames() {
    static const std::vector<std::string> names = {"concrete", "metal", "wood",       "soft",
                                                   "glass",    "water", "chain_link", "ladder"};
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

Value toValue(const Collider& collider) {
    return Value::table(
        {{"min", collider.box.min},
         {"max", collider.box.max},
         {"surface", surfaceTypeNames()[static_cast<std::size_t>(collider.surface)]}});
}

Collider readCollider(const Value& value) {
    return {{value["min"].vec3(), value["max"].vec3()}, readSurfaceType(value["surface"])};
}

}  // namespace salt::inline cache
