#pragma once

#include "baker/kit/geometry/triangle_tree.hpp"
#include "common/cache/model/model.hpp"

namespace salt::kinds::texture {

/// A model's triangles, in its saved pose and its own space.
struct Shell {
    struct Triangle {
        std::array<vec3, 3> positions;
        std::array<vec3, 3> normals;
        std::array<vec2, 3> uvs;
        std::array<vec4, 3> tangents;  ///< zero if the model has none
        vec3 facing;                   ///< the unit normal of its plane
        float area = 0;
    };

    /// Leaves out those with no area.
    explicit Shell(const Model& model);

    std::vector<Triangle> triangles;
    Bounds bounds;
};

template <typename T>
T blend(const std::array<T, 3>& corners, vec3 weights) {
    return corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
}

inline vec3 unitOr(vec3 vector, vec3 otherwise) {
    return glm::dot(vector, vector) > 1e-30F ? glm::normalize(vector) : otherwise;
}

/// The mean curvature of a shell as it is shaded, times a radius. Smooth normals give it directly,
/// so the facets of a coarse cylinder do not show. A hard edge has all of its turn in a line, which
/// is spread over the radius: a right angle comes to 0.8.
class Curvature {
  public:
    Curvature(const Shell& shell, float radius);

    /// `nearby` is scratch space.
    float at(std::size_t triangle, vec3 weights, std::vector<std::uint32_t>& nearby) const;

  private:
    struct Crease {
        vec3 from;
        vec3 to;
        vec3 outward;
        float angle = 0;  ///< negative in a hollow
    };

    void findCreases();
    void averageBends();

    const Shell& shell_;
    float radius_;
    std::vector<std::array<float, 3>> bends_;  ///< at each corner, in 1 / metres
    std::vector<Crease> creases_;
    geometry::TriangleTree creaseTree_{{}};
};

}  // namespace salt::kinds::texture
