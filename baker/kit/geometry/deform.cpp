#include "baker/kit/geometry/deform.hpp"

#include <algorithm>
#include <cmath>

namespace salt::inline kit::geometry {

float noise(vec3 point, std::uint32_t seed) {
    const vec3 cell = glm::floor(point);
    const vec3 inside = point - cell;
    const vec3 eased = inside * inside * (3.0F - 2.0F * inside);
    float sum = 0;
    for (int corner = 0; corner < 8; ++corner) {
        float weight = 1;
        std::uint32_t hash = seed;
        for (int axis = 0; axis < 3; ++axis) {
            const int step = (corner >> axis) & 1;
            weight *= step == 1 ? eased[axis] : 1 - eased[axis];
            const auto line = static_cast<std::int64_t>(cell[axis]) + step;
            hash = Random(hash + static_cast<std::uint32_t>(line)).next();
        }
        sum += weight * Random(hash).spread(1);
    }
    return sum;
}

Mesh deformed(Mesh mesh, const Deformation& deformation) {
    constexpr float kProbe = 0.004F;  // metres
    for (MeshVertex& vertex : mesh.vertices) {
        const vec3 aside = std::abs(vertex.normal.y) < 0.9F ? vec3(0, 1, 0) : vec3(1, 0, 0);
        const vec3 tangent = glm::normalize(glm::cross(aside, vertex.normal));
        const auto stretched = [&](vec3 direction) {
            const vec3 step = direction * kProbe;
            return deformation(vertex.position + step) - deformation(vertex.position - step);
        };
        vertex.normal =
            unitOr(glm::cross(stretched(tangent), stretched(glm::cross(vertex.normal, tangent))),
                   vertex.normal);
        vertex.position = deformation(vertex.position);
    }
    return mesh;
}

std::vector<Dent> scatterDents(Random& random, int count, const Bounds& region, float radius,
                               vec3 push) {
    constexpr float kSmallest = 0.4F;
    std::vector<Dent> dents(count);
    for (Dent& dent : dents) {
        dent.centre = random.inBox(region.min, region.max);
        dent.radius = radius * random.range(kSmallest, 1);
        dent.push = push * random.range(kSmallest, 1);
    }
    return dents;
}

vec3 dentOffset(const std::vector<Dent>& dents, vec3 point) {
    vec3 offset(0);
    for (const Dent& dent : dents) {
        const vec3 away = (point - dent.centre) / dent.radius;
        const float inside = std::max(1 - glm::dot(away, away), 0.0F);
        offset += dent.push * (inside * inside);
    }
    return offset;
}

Mesh dented(Mesh mesh, const std::vector<Dent>& dents) {
    return deformed(std::move(mesh), [&](vec3 point) { return point + dentOffset(dents, point); });
}

}  // namespace salt::inline kit::geometry
