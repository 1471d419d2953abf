#pragma once

#include "baker/kinds/all/content.hpp"
#include "tests/support/support.hpp"

namespace salt::test {

using namespace kinds;
using namespace kinds::mesh;

/// The props of one of the library's folders.
inline std::vector<Prop> propsIn(const std::string& folder) {
    std::vector<Prop> props = builtInContent().props;
    std::erase_if(props, [&](const Prop& prop) {
        return !contains(prop.declaredAt.file_name(), "/library/" + folder + "/");
    });
    return props;
}

}  // namespace salt::test
