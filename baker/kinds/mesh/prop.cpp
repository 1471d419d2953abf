#include "baker/kinds/mesh/prop.hpp"

#include "common/core/text.hpp"

namespace salt::kinds::mesh {

const Prop& findProp(const std::vector<Prop>& props, const Value& name, const std::string& hint) {
    std::vector<std::string> names;
    for (const Prop& prop : props) {
        if (prop.name == lowerCase(name.text())) {
            return prop;
        }
        names.push_back(prop.name);
    }
    name.fail("unknown prop '" + name.text() + "'" + suggest(name.text(), names) + hint);
}

}  // namespace salt::kinds::mesh
