#include "baker/kit/geometry/extrusion.hpp"

#include <algorithm>
#include <cmath>

#include "common/core/error.hpp"
#include "common/math/exact.hpp"

namespace salt::inline kit::geometry {
namespace {

using Ring = std::vector<std::uint32_t>;

/// Positive if `c` is to the left of the line from `a` to `b`.
double turn(vec2 a, vec2 b, vec2 c) {
    return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

bool liesWithin(vec2 point, vec2 from, vec2 to) {
    return turn(from, to, point) == 0 && glm::dot(from - point, to - point) < 0;
}

/// Whether two segments meet anywhere but at an end that they share.
bool meet(vec2 a, vec2 b, vec2 c, vec2 d) {
    return (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) ||
           liesWithin(c, a, b) || liesWithin(d, a, b) || liesWithin(a, c, d) || liesWithin(b, c, d);
}

bool encloses(const Outline& outline, vec2 point) {
    bool inside = false;
    vec2 from = outline.back();
    for (const vec2 to : outline) {
        if ((from.y > point.y) != (to.y > point.y)) {
            inside ^= (turn(from, to, point) > 0) == (to.y > from.y);
        }
        from = to;
    }
    return inside;
}

bool meetsAnEdge(const std::vector<Outline>& loops, vec2 a, vec2 b) {
    for (const Outline& loop : loops) {
        for (std::size_t at = 0; at < loop.size(); ++at) {
            if (meet(a, b, loop[at], loop[(at + 1) % loop.size()])) {
                return true;
            }
        }
    }
    return false;
}

/// The outline anticlockwise, then the holes clockwise, so that the solid is always on the left.
std::vector<Outline> checkedLoops(const Outline& outline, const std::vector<Outline>& holes) {
    std::vector<Outline> loops = {outline};
    loops.insert(loops.end(), holes.begin(), holes.end());
    for (Outline& loop : loops) {
        loop.erase(std::unique(loop.begin(), loop.end()), loop.end());
        if (loop.size() > 1 && loop.front() == loop.back()) {
            loop.pop_back();
        }
    }
    for (Outline& loop : loops) {
        for (std::size_t at = 0; at < loop.size(); ++at) {
            if (meetsAnEdge(loops, loop[at], loop[(at + 1) % loop.size()])) {
                fail("an outline's edge from ({}, {}) crosses another", loop[at].x, loop[at].y);
            }
        }
        if (signedArea(loop) == 0) {
            fail("an outline has no area");
        }
        const bool isHole = &loop != loops.data();
        if ((signedArea(loop) < 0) != isHole) {
            std::ranges::reverse(loop);
        }
        for (const Outline& other : loops) {
            if (isHole && &other != &loop && encloses(other, loop[0]) != (&other == loops.data())) {
                fail("the hole at ({}, {}) is outside the outline or inside another hole",
                     loop[0].x, loop[0].y);
            }
        }
    }
    return loops;
}

/// Ear clipping, after joining each hole to the outline by a bridge (Eberly, "Triangulation by Ear
/// Clipping"). Indices count through the loops in order.
class Triangulator {
  public:
    explicit Triangulator(const std::vector<Outline>& loops) : obstacles_(loops) {
        std::vector<Ring> rings;
        for (const Outline& loop : loops) {
            Ring& ring = rings.emplace_back();
            for (const vec2 point : loop) {
                ring.push_back(static_cast<std::uint32_t>(points_.size()));
                points_.push_back(point);
            }
            std::ranges::rotate(ring, std::ranges::max_element(ring, {}, [&](std::uint32_t index) {
                                    return points_[index].x;
                                }));
        }
        // From right to left, each hole's rightmost point can see what is joined already.
        std::stable_sort(rings.begin() + 1, rings.end(), [&](const Ring& one, const Ring& other) {
            return points_[one[0]].x > points_[other[0]].x;
        });
        ring_ = rings[0];
        for (std::size_t hole = 1; hole < rings.size(); ++hole) {
            bridge(std::move(rings[hole]));
        }
    }

    std::vector<std::uint32_t> triangles() {
        std::vector<std::uint32_t> indices;
        std::size_t at = 0;
        for (std::size_t misses = 0; ring_.size() >= 3 && misses < ring_.size(); ++misses) {
            at = (at + 1) % ring_.size();
            if (isEar(at)) {
                indices.insert(indices.end(), {indexAt(at, -1), ring_[at], indexAt(at, 1)});
                ring_.erase(ring_.begin() + static_cast<std::ptrdiff_t>(at));
                misses = 0;
            }
        }
        return indices;
    }

  private:
    std::uint32_t indexAt(std::size_t at, int step) const {
        return ring_[(at + ring_.size() + step) % ring_.size()];
    }
    vec2 pointAt(std::size_t at, int step = 0) const { return points_[indexAt(at, step)]; }

    bool facesInward(std::size_t at, vec2 target) const {
        const bool leftOfBefore = turn(pointAt(at, -1), pointAt(at), target) > 0;
        const bool leftOfAfter = turn(pointAt(at), pointAt(at, 1), target) > 0;
        return turn(pointAt(at, -1), pointAt(at), pointAt(at, 1)) >= 0
                   ? leftOfBefore && leftOfAfter
                   : leftOfBefore || leftOfAfter;
    }

    void bridge(Ring hole) {
        const vec2 start = points_[hole[0]];
        std::size_t best = ring_.size();
        for (std::size_t at = 0; at < ring_.size(); ++at) {
            const bool nearer = best == ring_.size() || glm::distance(start, pointAt(at)) <
                                                            glm::distance(start, pointAt(best));
            if (nearer && facesInward(at, start) && !meetsAnEdge(obstacles_, start, pointAt(at))) {
                best = at;
            }
        }
        if (best == ring_.size()) {
            fail("the hole at ({}, {}) touches another edge", start.x, start.y);
        }
        obstacles_.push_back({start, pointAt(best)});
        hole.push_back(hole[0]);
        hole.insert(hole.begin(), ring_[best]);
        ring_.insert(ring_.begin() + static_cast<std::ptrdiff_t>(best), hole.begin(), hole.end());
    }

    bool isEar(std::size_t at) const {
        const vec2 a = pointAt(at, -1);
        const vec2 b = pointAt(at);
        const vec2 c = pointAt(at, 1);
        // A point that only rounding keeps off the new edge would leave a sliver behind.
        const double margin = -1e-5 * glm::dot(c - a, c - a);
        return turn(a, b, c) > -margin && std::ranges::none_of(ring_, [&](std::uint32_t index) {
                   const vec2 point = points_[index];
                   return point != a && point != b && point != c && turn(a, b, point) >= 0 &&
                          turn(b, c, point) >= 0 && turn(c, a, point) >= margin;
               });
    }

    std::vector<Outline> obstacles_;
    std::vector<vec2> points_;
    Ring ring_;
};

vec2 edgeNormal(const Outline& loop, std::size_t first) {
    const vec2 along = loop[(first + 1) % loop.size()] - loop[first % loop.size()];
    return glm::normalize(vec2(along.y, -along.x));
}

/// A point of a loop, moved into the solid so that both its edges move by `distance`.
vec2 inset(const Outline& loop, std::size_t point, float distance) {
    constexpr float kSharpest = 0.25F;
    const vec2 before = edgeNormal(loop, point + loop.size() - 1);
    const vec2 after = edgeNormal(loop, point);
    return loop[point % loop.size()] -
           (before + after) * (distance / std::max(1 + glm::dot(before, after), kSharpest));
}

Mesh cap(const std::vector<Outline>& loops, float bevel) {
    Mesh mesh;
    std::vector<Outline> rims;
    for (const Outline& loop : loops) {
        Outline& rim = rims.emplace_back();
        for (std::size_t point = 0; point < loop.size(); ++point) {
            const vec2 at = rim.emplace_back(inset(loop, point, bevel));
            mesh.addVertex({vec3(at, 0), {0, 0, 1}, {at.x, -at.y}});
        }
    }
    // A thin triangle of the outline can turn over when its corners move in, so the rims are what
    // is triangulated, unless the bevel is so wide that they cross.
    bool crossed = false;
    for (const Outline& rim : rims) {
        for (std::size_t at = 0; at < rim.size() && bevel > 0; ++at) {
            crossed = crossed || meetsAnEdge(rims, rim[at], rim[(at + 1) % rim.size()]);
        }
    }
    crossed = crossed || signedArea(rims.front()) <= 0;
    mesh.indices = Triangulator(crossed ? loops : rims).triangles();
    return mesh;
}

void addWall(Mesh& mesh, const Outline& loop, float half, float bevel, float creaseCosine) {
    for (std::size_t edge = 0; edge < loop.size(); ++edge) {
        const vec2 own = edgeNormal(loop, edge);
        const auto addRim = [&](float side) {
            for (const std::size_t point : {edge, edge + 1}) {
                mesh.addVertex({vec3(inset(loop, point, bevel), side * half), {0, 0, side}});
            }
        };
        addRim(-1);
        for (const float z : {bevel - half, half - bevel}) {
            for (const std::size_t point : {edge, edge + 1}) {
                const vec2 other = edgeNormal(loop, point == edge ? edge + loop.size() - 1 : point);
                const bool smooth = glm::dot(own, other) > creaseCosine;
                const vec3 normal = unitOr(vec3(smooth ? own + other : own, 0), vec3(own, 0));
                mesh.addVertex({vec3(loop[point % loop.size()], z), normal});
            }
        }
        addRim(1);
        mesh.joinGrid(2, 4);
    }
}

}  // namespace

Outline rectangle(vec2 size, vec2 centre) {
    const vec2 low = centre - size / 2.0F;
    const vec2 high = centre + size / 2.0F;
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

Outline circle(float radius, int segments, vec2 centre) {
    Outline outline;
    for (int segment = 0; segment < segments; ++segment) {
        const float angle = kTau * static_cast<float>(segment) / static_cast<float>(segments);
        outline.push_back(centre + radius * vec2(exact::cos(angle), exact::sin(angle)));
    }
    return outline;
}

Outline roundedRectangle(vec2 size, float radius, int arcSteps, vec2 centre) {
    return roundedCorners(rectangle(size, centre), std::min(radius, std::min(size.x, size.y) / 2),
                          arcSteps);
}

Outline roundedCorners(const Outline& outline, float reach, int arcSteps) {
    Outline result;
    for (std::size_t at = 0; at < outline.size(); ++at) {
        const vec2 corner = outline[at];
        const auto toward = [&](std::size_t step) {
            const vec2 edge = outline[(at + step) % outline.size()] - corner;
            return corner + edge * std::min(reach / glm::length(edge), 0.48F);
        };
        const vec2 start = toward(outline.size() - 1);
        const vec2 end = toward(1);
        for (int step = 0; step <= arcSteps; ++step) {
            const float share = static_cast<float>(step) / static_cast<float>(arcSteps);
            result.push_back(
                glm::mix(glm::mix(start, corner, share), glm::mix(corner, end, share), share));
        }
    }
    return result;
}

Outline iSection(vec2 size, float thickness) {
    const vec2 half = size / 2.0F;
    const vec2 root(thickness / 2, half.y - thickness);
    Outline outline = {
        {half.x, -half.y}, {half.x, -root.y}, {root.x, -root.y}, root, {half.x, root.y}, half};
    for (std::size_t point = 0; point < 6; ++point) {
        outline.push_back(-outline[point]);
    }
    return outline;
}

Outline channelSection(vec2 size, float thickness) {
    const vec2 half = size / 2.0F;
    const vec2 root(thickness - half.x, half.y - thickness);
    return {-half, {half.x, -half.y}, {half.x, -root.y}, {root.x, -root.y}, root, {half.x, root.y},
            half,  {-half.x, half.y}};
}

Outline angleSection(vec2 size, float thickness) {
    const vec2 half = size / 2.0F;
    const vec2 root = thickness - half;
    return {-half, {half.x, -half.y}, {half.x, root.y}, root, {root.x, half.y}, {-half.x, half.y}};
}

float signedArea(const Outline& outline) {
    double sum = 0;
    for (std::size_t point = 2; point < outline.size(); ++point) {
        sum += turn(outline[0], outline[point - 1], outline[point]);
    }
    return static_cast<float>(sum / 2);
}

Mesh polygon(const Outline& outline, const std::vector<Outline>& holes) {
    return cap(checkedLoops(outline, holes), 0);
}

Mesh extrude(const Outline& outline, float depth, const Extrusion& options) {
    const std::vector<Outline> loops = checkedLoops(outline, options.holes);
    const float half = depth / 2;
    const float bevel = std::min(options.bevel, 0.8F * half);
    const Mesh end = cap(loops, bevel);
    Mesh mesh = moved(end, {0, 0, half});
    mesh.append(moved(flipped(end), {0, 0, -half}));
    for (const Outline& loop : loops) {
        addWall(mesh, loop, half, bevel, exact::cos(options.creaseAngle));
    }
    return boxProjected(mesh);
}

}  // namespace salt::inline kit::geometry
