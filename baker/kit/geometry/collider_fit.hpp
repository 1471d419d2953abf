#pragma once

#include <cstdint>
#include <vector>

#include "baker/kit/geometry/mesh.hpp"
#include "common/cache/model/collider.hpp"

namespace salt::inline kit::geometry {

constexpr float kColliderTolerance = 0.04F;  // metres

enum class Fit : std::uint8_t {
    Auto,       ///< each piece that is a box or a wedge as that, however turned; the rest as below
    Box,        ///< one round it all, on the mesh's own axes
    Slope,      ///< the wedge in that box that rises as the mesh does
    Triangles,  ///< as few as stay within the tolerance
    None,
};

struct FitOptions {
    Fit fit = Fit::Auto;
    SurfaceType surface = SurfaceType::Concrete;
    float tolerance = kColliderTolerance;
    std::size_t mostTriangles = SIZE_MAX;
};

struct Fitted {
    std::vector<Collider> colliders;
    /// Metres by which they stray, if `mostTriangles` took them past the tolerance; otherwise 0.
    float excess = 0;
};

/// Reads only the mesh's positions. Straying is measured both ways, at the corners and the middles
/// of up to 20,000 triangles.
Fitted fitColliders(const Mesh& mesh, const FitOptions& options);

}  // namespace salt::inline kit::geometry
