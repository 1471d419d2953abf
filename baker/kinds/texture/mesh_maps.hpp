#pragma once

#include "baker/base/params.hpp"
#include "baker/kit/glsl/images.hpp"
#include "common/cache/model/model.hpp"

namespace salt::kinds::texture {

/// What a mesh is like at each texel of its UVs; shaders/lib/mesh.glsl says what each number means.
/// Outside the islands, a texel repeats the nearest one within them.
struct MeshMaps {
    Image<vec4> place;    ///< position and occlusion
    Image<vec4> bearing;  ///< normal and curvature
    Image<vec4> detail;   ///< the normal in the tangent frame, and thickness
    Image<vec2> strides;  ///< the metres that a texel covers, across and down
    float metresPerTile = 1;
    std::vector<std::string> warnings;
};

/// The keys of a texture that is baked `on` a mesh.
Schema meshMapsSchema();

/// `params` has those keys and `size`. `detailed`, if there is one, gives all but the UVs.
MeshMaps bakeMeshMaps(const Model& model, const Model* detailed, const Value& params,
                      std::uint32_t seed);

/// For the images of mesh.glsl, in its order.
std::vector<glsl::ShaderImage> imagesOf(const MeshMaps& maps);

/// Unit normals for a normal map: the detailed mesh's, bent by `heights` in metres.
Image<vec4> normalsOnMesh(const MeshMaps& maps, const Image<float>& heights);

}  // namespace salt::kinds::texture
