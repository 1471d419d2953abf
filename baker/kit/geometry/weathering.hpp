#pragma once

#include <cstdint>

#include "baker/kit/geometry/mesh.hpp"

// Vertex colour as a second texture, which hides the tiling of the first.
namespace salt::inline kit::geometry {

/// Each strength runs from 0, for none, to 1.
struct Weathering {
    float dirt = 0;        ///< blotches, in two octaves
    float occlusion = 0;   ///< darker the less of the sky a surface faces
    float groundBand = 0;  ///< brown splashes in the lowest 20 cm
};

/// `mesh` stands in the space of its prop, with the ground at y = 0.
Mesh weathered(Mesh mesh, const Weathering& weathering, std::uint32_t seed);

/// Brightens bevels, in patches, by up to `amount`, and nothing else. A bevel is a narrow triangle
/// across which the normal turns.
Mesh wornEdges(const Mesh& mesh, float amount, std::uint32_t seed);

}  // namespace salt::inline kit::geometry
