#pragma once

#include <cstdint>
#include <queue>
#include <vector>

#include "baker/kinds/terrain/sheet.hpp"

namespace salt::kinds::terrain {

/// A Delaunay triangulation of some of a rectangle's points, which grows by the one that it misses
/// most (Garland and Heckbert, 1995). So each stage has a known error, and uses the vertices of
/// those before. Whole-numbered places make every decision exact.
class Triangulation {
  public:
    /// Starts with the corners. `leanings` turn each point's error in height into one square to
    /// the ground; above 1, they make it count for more. Both fields must outlive it.
    Triangulation(const Field& heights, const Field& leanings, float spacing, ivec2 first,
                  ivec2 last);

    /// The only way for a point of the rim to join. One that has joined already is passed over.
    void insert(ivec2 point);
    /// Until no point within the rim is further off than this many metres.
    void refine(float error);

    const std::vector<ivec2>& points() const { return points_; }
    /// Anticlockwise, seen from above.
    std::vector<std::uint32_t> indices() const;

  private:
    struct Triangle {
        std::array<int, 3> corners{};
        /// The triangle across the edge from each corner to the next, or -1.
        std::array<int, 3> beyond{};
        ivec2 worst{0};
        int version = 0;
        bool measured = false;
    };

    using Candidate = std::tuple<float, int, int>;  ///< an error, a triangle and its version

    float heightOf(ivec2 point) const { return heights_.at(point.x, point.y); }
    void set(int triangle, std::array<int, 3> corners, std::array<int, 3> beyond);
    int edgeToward(int triangle, int corner) const;
    void split(int triangle, ivec2 point);
    void legalise(int triangle);
    void measure(int triangle);

    const Field& heights_;
    const Field& leanings_;
    float spacing_;
    ivec2 first_;
    ivec2 last_;
    std::vector<ivec2> points_;
    std::vector<Triangle> triangles_;
    std::vector<int> unmeasured_;
    std::priority_queue<Candidate> queue_;
};

}  // namespace salt::kinds::terrain
