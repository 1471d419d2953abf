#pragma once

#include <algorithm>
#include <string>

#include "baker/library/actors/hands.hpp"
#include "baker/library/actors/rifle.hpp"
#include "baker/library/actors/robots.hpp"
#include "common/cache/model/glb.hpp"
#include "runtime/shooter/view/actors/rig.hpp"

namespace salt::shooter::view::actors {

using namespace geometry;
using namespace kinds::mesh;
using namespace library::actors;

/// As the game gets it: through a file.
inline Model modelOf(const std::string& name) {
    for (const std::vector<Prop>& props : {rifleProps(), handProps(), robotProps()}) {
        for (const Prop& prop : props) {
            if (prop.name == name) {
                const PartList parts;
                Random random(1);
                prop.build(parts, Value::table({{"grime", prop.grime}}), random);
                const Model model =
                    parts.toModel([](const std::string& of) { return Material{.name = of}; });
                return readGlb(writeGlb(model), name);
            }
        }
    }
    return {};
}

inline Rig rigOf(const std::string& name) {
    return {modelOf(name), name};
}

inline float gap(const mat4& first, const mat4& second) {
    float most = 0;
    for (int column = 0; column < 4; ++column) {
        most = std::max(most, glm::distance(first[column], second[column]));
    }
    return most;
}

}  // namespace salt::shooter::view::actors
