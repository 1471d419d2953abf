#include "baker/library/decals/stamps.hpp"

namespace salt::library::decals {

std::vector<kinds::decals::StampSet> stampSets() {
    return {{signStamps}, {markStamps}, {stainStamps}};
}

}  // namespace salt::library::decals
