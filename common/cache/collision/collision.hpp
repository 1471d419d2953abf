#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/cache/model/collider.hpp"

// Queries on a level's colliders, for the baker and the game alike. They give the same bits on
// every machine, allocate nothing, and may run on many threads at once. body.hpp has those for
// things that walk.
//
// What moves or comes and goes, such as a door, is left out of the colliders that the constructor
// takes. Whenever the state that places it has changed, and before the tick's first query, pass
// `transformed(collider, where)` for each one that is there to setMoving(). Compute `where` from
// the game's state alone, so that replays and checkpoints agree. A collider that has moved into a
// body does not push it: test fits() first and hold the door, or call shove() afterwards.
namespace salt::inline cache {

struct RayHit {
    float distance = 0;
    vec3 position{0};
    vec3 normal{0, 1, 0};  ///< toward the ray's origin
    SurfaceType surface = SurfaceType::Concrete;
    const Collider* collider = nullptr;
};

/// What a ray stands for, and so what stops it.
enum class Ray {
    Body,    ///< everything
    Bullet,  ///< sight as well: passes through chain link and between a ladder's rungs
};

inline bool touches(const Bounds& a, const Bounds& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/// Colliders, sorted into a grid of columns.
class Collision {
  public:
    explicit Collision(std::vector<Collider> colliders);

    /// Replaces those that move. Every query looks at the bounds of each, so they should be few.
    void setMoving(std::vector<Collider> colliders) { moving_ = std::move(colliders); }
    const std::vector<Collider>& fixed() const { return colliders_; }
    const std::vector<Collider>& moving() const { return moving_; }

    /// The nearest collider along the unit `direction`. A ray that starts in a box or a slope hits
    /// it at once; one that starts on a face and leads away does not.
    std::optional<RayHit> cast(vec3 origin, vec3 direction, float reach,
                               Ray ray = Ray::Bullet) const;
    bool isClear(vec3 from, vec3 to, Ray ray = Ray::Bullet) const;

    /// Calls `visit(const Collider&)` once for each whose bounds overlap or touch `region`.
    template <typename Visit>
    void forEachIn(const Bounds& region, Visit&& visit) const {
        const ivec2 low = cellOf(region.min);
        const ivec2 high = cellOf(region.max);
        for (int z = low.y; z <= high.y; ++z) {
            for (int x = low.x; x <= high.x; ++x) {
                const int cell = z * cells_.x + x;
                for (std::uint32_t i = starts_[cell]; i < starts_[cell + 1]; ++i) {
                    const std::uint32_t index = entries_[i];
                    // One in several cells answers from the first that the region shares.
                    const bool first = glm::max(firstCells_[index], low) == ivec2(x, z);
                    if (first && touches(colliders_[index].box, region)) {
                        visit(colliders_[index]);
                    }
                }
            }
        }
        for (const Collider& collider : moving_) {
            if (touches(collider.box, region)) {
                visit(collider);
            }
        }
    }

  private:
    ivec2 cellOf(vec3 point) const;

    std::vector<Collider> colliders_;
    std::vector<Collider> moving_;
    Bounds extent_;
    float cellSize_ = 1;
    ivec2 cells_{1};
    std::vector<ivec2> firstCells_;
    /// The colliders of cell i are entries_[starts_[i]] up to entries_[starts_[i + 1]].
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> entries_;
};

}  // namespace salt::inline cache
