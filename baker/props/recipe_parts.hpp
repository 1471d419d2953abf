#pragma once

#include "baker/graph/asset.hpp"
#include "baker/props/prop.hpp"

// A prop that a recipe spells out, as [mesh.NAME.part.PART] tables of the kit's shapes.
namespace salt {

Schema recipePartsSchema();
/// Fails at a part whose material the recipe lacks.
void checkRecipeParts(const Request& request, const Value& params);
/// Each part has a random stream of its own, so adding one leaves the others as they were.
void addRecipeParts(const PartList& parts, const Value& params, std::uint32_t seed);

}  // namespace salt
