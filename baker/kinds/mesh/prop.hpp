#pragma once

#include <source_location>
#include <string>
#include <vector>

#include "baker/base/params.hpp"
#include "baker/kit/geometry/part_list.hpp"
#include "common/math/random.hpp"

namespace salt::kinds::mesh {

/// What a recipe can name with `prop = "..."`. A prop is built in metres, with its origin on the
/// ground at the centre of its footprint and its front toward +Z.
///
/// Each file of props has a header of its own with one function that returns them, which only
/// the library's catalogue includes. So an edit to the file rebakes its own props and no others.
struct Prop {
    std::string name;
    std::string summary;
    Schema schema;
    void (*build)(const geometry::PartList& parts, const Value& params, Random& random) = nullptr;
    /// The default of the `grime` parameter that every prop takes; 0 leaves colours as built.
    double grime = 0.5;
    std::source_location declaredAt = std::source_location::current();
};

/// Fails at `name`, with the nearest match.
const Prop& findProp(const std::vector<Prop>& props, const Value& name,
                     const std::string& hint = "");

}  // namespace salt::kinds::mesh
