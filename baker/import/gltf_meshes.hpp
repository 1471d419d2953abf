#pragma once

#include "baker/import/gltf_file.hpp"
#include "baker/import/scene.hpp"

namespace salt::importer {

/// Points and lines give no triangles. Of its sets of UVs, it keeps `uvSet`.
geometry::StreamMesh readGltfPrimitive(GltfFile& file, const Value& primitive, int uvSet);

}  // namespace salt::importer
