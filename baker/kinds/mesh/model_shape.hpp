#pragma once

#include <optional>

#include "baker/import/scene.hpp"
#include "baker/kit/geometry/part_list.hpp"

// The shape of a user's model in metres. `params` are the keys of a [mesh] with a `model`.
namespace salt::kinds::mesh {

/// Scales the scene and stands it up.
mat4 rootOf(const importer::Scene& scene, const Value& params);

/// Brings it down to `most` triangles, counting each copy of a mesh.
void simplifyScene(importer::Scene& scene, std::size_t most);

/// The [material] that the recipe puts in the place of the model's own, if any.
std::optional<std::string> chosenFor(const importer::SceneMaterial& material, const Value& params);

void checkFinite(const geometry::Mesh& placed);
/// To where `origin` wants it. Fails if `whole` is empty, or of no believable size.
vec3 shiftOf(const geometry::Mesh& whole, const Value& params);

/// Adds the pose that was saved as one still mesh, with projected UVs and the recipe's materials.
void addShape(const geometry::PartList& parts, importer::Scene scene, const Value& params);

}  // namespace salt::kinds::mesh
