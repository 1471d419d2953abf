#pragma once

#include <vector>

#include "baker/kinds/decals/stamp.hpp"
#include "baker/kinds/mesh/prop.hpp"
#include "baker/kinds/sprite/art.hpp"

namespace salt::kinds {

/// What recipes can name besides their own files.
struct Content {
    std::vector<mesh::Prop> props;
    std::vector<decals::StampSet> stamps;
    std::vector<sprite::Art> sprites;
};

/// Defined by baker/library or, in a baker built without that, as nothing.
Content builtInContent();

}  // namespace salt::kinds
