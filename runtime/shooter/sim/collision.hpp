#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/cache/model/collider.hpp"

namespace salt::shooter::sim {

struct RayHit {
    float distance = 0;
    vec3 position{0};
    vec3 normal{0, 1, 0};
    SurfaceType surface = SurfaceType::Concrete;
};

/// What a ray stands for, and so what stops it.
enum class Ray {
    Body,    ///< every box
    Bullet,  ///< sight as well: passes through chain link and between a ladder's rungs
};

/// A level's boxes, sorted into a grid of columns. Queries allocate nothing.
class Collision {
  public:
    explicit Collision(std::vector<Collider> colliders);

    /// The nearest box along the unit `direction`. A ray that starts in a box hits it at once.
    std::optional<RayHit> cast(vec3 origin, vec3 direction, float reach,
                               Ray ray = Ray::Bullet) const;
    bool isClear(vec3 from, vec3 to, Ray ray = Ray::Bullet) const;

    /// Calls `visit(const Collider&)` once for each box that overlaps or touches `region`.
    template <typename Visit>
    void forEachIn(const Bounds& region, Visit&& visit) const {
        const ivec2 low = cellOf(region.min);
        const ivec2 high = cellOf(region.max);
        for (int z = low.y; z <= high.y; ++z) {
            for (int x = low.x; x <= high.x; ++x) {
                const int cell = z * cells_.x + x;
                for (std::uint32_t i = starts_[cell]; i < starts_[cell + 1]; ++i) {
                    const std::uint32_t index = entries_[i];
                    // A box in several cells answers from the first that the region shares.
                    const bool first = glm::max(firstCells_[index], low) == ivec2(x, z);
                    if (first && touches(colliders_[index].box, region)) {
                        visit(colliders_[index]);
                    }
                }
            }
        }
    }

  private:
    static bool touches(const Bounds& a, const Bounds& b) {
        return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y &&
               b.min.y <= a.max.y && a.min.z <= b.max.z && b.min.z <= a.max.z;
    }
    ivec2 cellOf(vec3 point) const;

    std::vector<Collider> colliders_;
    Bounds extent_;
    float cellSize_ = 1;
    ivec2 cells_{1};
    std::vector<ivec2> firstCells_;
    /// The boxes of cell i are entries_[starts_[i]] up to entries_[starts_[i + 1]].
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> entries_;
};

}  // namespace salt::shooter::sim
