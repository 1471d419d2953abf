#include "baker/kit/geometry/sweeps.hpp"

#include <algorithm>
#include <cmath>

#include "baker/kit/geometry/solids.hpp"
#include "common/math/exact.hpp"

namespace salt::inline kit::geometry {
namespace {

using Path = std::vector<vec3>;

vec3 centreOf(const Path& ring) {
    vec3 sum(0);
    for (const vec3 point : ring) {
        sum += point;
    }
    return sum / static_cast<float>(ring.size());
}

/// Newell's normal: the ring winds anticlockwise about it, and it is twice the area long.
vec3 ringNormal(const Path& ring) {
    vec3 sum(0);
    for (std::size_t point = 2; point < ring.size(); ++point) {
        sum += glm::cross(ring[point - 1] - ring[0], ring[point] - ring[0]);
    }
    return sum;
}

/// Faces the side from which the ring winds anticlockwise.
Mesh capOf(Path ring) {
    const vec3 normal = unitOr(ringNormal(ring), vec3(0));
    if (normal == vec3(0)) {
        return {};
    }
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    const mat4 frame = frameBetween(vec3(0), normal);
    Outline outline;
    for (const vec3 point : ring) {
        outline.emplace_back(glm::dot(point, vec3(frame[0])), glm::dot(point, vec3(frame[1])));
    }
    Mesh mesh = polygon(outline);
    for (MeshVertex& vertex : mesh.vertices) {
        const auto own = std::ranges::find(outline, vec2(vertex.position));
        vertex.position = ring[own - outline.begin()];
        vertex.normal = normal;
    }
    return mesh;
}

Mesh skinOf(const std::vector<Path>& rings) {
    const std::size_t count = rings[0].size();
    std::vector<float> travelled(count, 0);
    Mesh mesh;
    for (std::size_t at = 0; at < rings.size(); ++at) {
        const Path& ring = rings[at];
        std::vector<float> around = {0};
        for (std::size_t point = 0; point < count; ++point) {
            around.push_back(around.back() + glm::distance(ring[point], ring[(point + 1) % count]));
            travelled[point] += at > 0 ? glm::distance(ring[point], rings[at - 1][point]) : 0;
        }
        for (std::size_t point = 0; point <= count; ++point) {
            mesh.addVertex({.position = ring[point % count],
                            .uv = {around[point] - around.back() / 2, -travelled[point % count]}});
        }
    }
    mesh.joinGrid(static_cast<int>(count + 1), static_cast<int>(rings.size()));
    return mesh;
}

Path reversed(Path path) {
    std::ranges::reverse(path);
    return path;
}

int stepsOver(float length, float step) {
    constexpr float kMostSteps = 1000;
    return static_cast<int>(std::clamp(std::round(length / step), 1.0F, kMostSteps));
}

}  // namespace

Mesh loft(const std::vector<Path>& rings, const Loft& options) {
    float advance = 0;
    for (std::size_t at = 1; at < rings.size(); ++at) {
        advance += glm::dot(ringNormal(rings[at - 1]) + ringNormal(rings[at]),
                            centreOf(rings[at]) - centreOf(rings[at - 1]));
    }
    std::vector<Path> wound;
    for (const Path& ring : rings) {
        wound.push_back(advance < 0 ? reversed(ring) : ring);
    }
    Mesh mesh = skinOf(wound);
    if (options.capped) {
        mesh.append(capOf(reversed(wound.front())));
        mesh.append(capOf(wound.back()));
    }
    return creasedNormals(mesh, options.creaseAngle);
}

Mesh loft(const Outline& profile, const std::vector<Station>& stations, const Loft& options) {
    std::vector<Path> rings;
    for (const Station& station : stations) {
        const mat4 frame = translation(station.centre) * rotation({0, 0, 1}, station.roll);
        Path& ring = rings.emplace_back();
        for (const vec2 point : profile) {
            ring.push_back(transformPoint(frame, vec3(point * station.scale, 0)));
        }
    }
    return loft(rings, options);
}

Path smoothPath(const Path& points, float step) {
    Path path;
    for (std::size_t span = 0; span + 1 < points.size(); ++span) {
        const vec3 from = points[span];
        const vec3 to = points[span + 1];
        const vec3 leaving = span > 0 ? (to - points[span - 1]) / 2.0F : to - from;
        const vec3 arriving =
            span + 2 < points.size() ? (points[span + 2] - from) / 2.0F : to - from;
        const int steps = stepsOver(glm::distance(from, to), step);
        for (int at = 0; at < steps; ++at) {
            const float t = static_cast<float>(at) / static_cast<float>(steps);
            path.push_back(from + (to - from) * (t * t * (3 - 2 * t)) +
                           (leaving * (1 - t) - arriving * t) * (t * (1 - t)));
        }
    }
    path.push_back(points.back());
    return path;
}

Path bentPath(const Path& points, float reach, int arcSteps) {
    Path path = {points.front()};
    for (std::size_t at = 1; at + 1 < points.size(); ++at) {
        const vec3 corner = points[at];
        const auto toward = [&](vec3 other) {
            return glm::mix(corner, other, std::min(reach / glm::distance(corner, other), 0.48F));
        };
        const vec3 start = toward(points[at - 1]);
        const vec3 end = toward(points[at + 1]);
        for (int step = 0; step <= arcSteps; ++step) {
            const float share = static_cast<float>(step) / static_cast<float>(arcSteps);
            path.push_back(
                glm::mix(glm::mix(start, corner, share), glm::mix(corner, end, share), share));
        }
    }
    path.push_back(points.back());
    return path;
}

Mesh pipe(const Path& path, float radius, int sides) {
    const std::size_t last = path.size() - 1;
    const bool loops = last > 2 && path.front() == path.back();
    const auto heading = [&](std::size_t span) {
        return unitOr(path[span + 1] - path[span], {0, 0, 1});
    };
    const std::vector<float> angles = spreadEvenly(sides + 1, kTau);

    Mesh mesh;
    std::vector<Path> rings(path.size());
    vec3 across = frameBetween(path[0], path[1])[0];
    float travelled = 0;
    for (std::size_t at = 0; at <= last; ++at) {
        const vec3 before = heading(at > 0 ? at - 1 : (loops ? last - 1 : 0));
        const vec3 after = heading(at < last ? at : (loops ? 0 : last - 1));
        const vec3 along = unitOr(before + after, after);
        // Carrying the last ring's frame along keeps the pipe from twisting.
        across = unitOr(across - along * glm::dot(across, along), frameBetween(vec3(0), along)[0]);
        const vec3 bend = unitOr(after - before, vec3(0));
        const float mitre = 1 / std::max(glm::dot(along, after), 0.5F) - 1;
        travelled += at > 0 ? glm::distance(path[at], path[at - 1]) : 0;
        for (int side = 0; side <= sides; ++side) {
            const float angle = angles[side % sides] + kPi / static_cast<float>(sides);
            const vec3 normal =
                across * exact::cos(angle) + glm::cross(along, across) * exact::sin(angle);
            MeshVertex vertex{path[at] + (normal + bend * glm::dot(normal, bend) * mitre) * radius,
                              normal};
            vertex = loops && at == last ? mesh.vertices[side] : vertex;
            vertex.uv = {angles[side] * radius, -travelled};
            mesh.addVertex(vertex);
            rings[at].push_back(vertex.position);
        }
        rings[at].pop_back();
    }
    mesh.joinGrid(sides + 1, static_cast<int>(path.size()));
    if (!loops) {
        mesh.addFace(reversed(rings.front()));
        mesh.addFace(rings.back());
    }
    return mesh;
}

Mesh rod(vec3 from, vec3 to, float radius, int sides) {
    return pipe({from, to}, radius, sides);
}

Mesh tube(const Path& points, float radius, int sides, float step) {
    return pipe(smoothPath(points, step), radius, sides);
}

Mesh turned(const std::vector<vec2>& profile, int segments) {
    return lathe(hardCorners(profile, radians(50)), segments);
}

Mesh bentPipe(const std::vector<vec3>& points, float radius, float reach, int sides) {
    return pipe(bentPath(points, reach, sides > 5 ? 3 : 2), radius, sides);
}

Mesh cable(vec3 from, vec3 to, float sag, float radius, int sides, float step) {
    const int steps = std::max(stepsOver(glm::distance(from, to) + sag, step), 4);
    Path path;
    for (const float offset : spreadEvenly(steps + 1, 2)) {
        path.push_back(glm::mix(from, to, (offset + 1) / 2) -
                       vec3(0, sag * (1 - offset * offset), 0));
    }
    return pipe(path, radius, sides);
}

mat4 frameBetween(vec3 from, vec3 to) {
    const vec3 along = unitOr(to - from, {0, 0, 1});
    const vec3 level = unitOr(glm::cross({0, 1, 0}, along), {1, 0, 0});
    return {vec4(level, 0), vec4(glm::cross(along, level), 0), vec4(along, 0),
            vec4((from + to) / 2.0F, 1)};
}

Mesh beam(vec3 from, vec3 to, vec2 section, float bevel) {
    const vec3 size(section, glm::distance(from, to));
    return boxProjected(
        transformed(bevel > 0 ? chamferBox(size, bevel) : box(size), frameBetween(from, to)));
}

Mesh beam(vec3 from, vec3 to, const Outline& section) {
    return boxProjected(
        transformed(extrude(section, glm::distance(from, to)), frameBetween(from, to)));
}

}  // namespace salt::inline kit::geometry
