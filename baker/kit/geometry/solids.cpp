#include "baker/kit/geometry/solids.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/math/exact.hpp"

namespace salt::inline kit::geometry {
namespace {

/// One of a box's faces. Seen from outside, axis `across` times `side` runs right and `up` up.
struct Face {
    int axis;
    float side;
    int across() const { return (axis + 1) % 3; }
    int up() const { return (axis + 2) % 3; }
    vec3 point(float right, float upward, float outward) const {
        vec3 result;
        result[across()] = right * side;
        result[up()] = upward;
        result[axis] = outward * side;
        return result;
    }
    vec3 normal() const { return point(0, 0, 1); }
};

constexpr std::array<Face, 6> kFaces = {{{0, -1}, {0, 1}, {1, -1}, {1, 1}, {2, -1}, {2, 1}}};

/// Six faces of four vertices, each shrunk by `inset` all round.
Mesh boxFaces(vec3 size, float inset) {
    const vec3 half = size / 2.0F;
    Mesh mesh;
    for (const Face& face : kFaces) {
        for (const float up : {-1.0F, 1.0F}) {
            for (const float right : {-1.0F, 1.0F}) {
                const vec3 position = face.point(right * (half[face.across()] - inset),
                                                 up * (half[face.up()] - inset), half[face.axis]);
                mesh.addVertex({position, face.normal(), boxUv(position, face.normal())});
            }
        }
        mesh.joinGrid(2, 2);
    }
    return mesh;
}

/// The vertex of boxFaces on the face across `axis` that is nearest the corner with these signs.
std::uint32_t faceVertex(int axis, vec3 signs) {
    const Face face{axis, signs[axis]};
    const auto bit = [](float sign) { return sign > 0 ? 1 : 0; };
    return 8 * axis + 4 * bit(face.side) + 2 * bit(signs[face.up()]) +
           bit(signs[face.across()] * face.side);
}

float leastOf(vec3 size) {
    return std::min({size.x, size.y, size.z});
}

/// Where a rounded box's grid lines cross one axis, before its edges are pulled in.
std::vector<float> gridLines(float half, float radius, int arcSteps, int cells) {
    std::vector<float> lines = spreadEvenly(cells + 1, 2 * (half - radius));
    for (int step = 1; step <= arcSteps; ++step) {
        const float angle = kPi / 4 * static_cast<float>(step) / static_cast<float>(arcSteps);
        const float line = step == arcSteps ? half : half - radius + radius * exact::tan(angle);
        lines.insert(lines.begin(), -line);
        lines.push_back(line);
    }
    return lines;
}

/// The outward normal of the profile's segment that starts at `first`, as long as the segment.
vec2 segmentNormal(const std::vector<vec2>& profile, std::size_t first) {
    const vec2 step = profile[first + 1] - profile[first];
    return {step.y, -step.x};
}

vec2 profileNormal(const std::vector<vec2>& profile, std::size_t point) {
    const std::size_t last = profile.size() - 1;
    const bool loops = profile.front() == profile.back();
    vec2 sum(0);
    if (point > 0 || loops) {
        sum += segmentNormal(profile, (point + last - 1) % last);
    }
    if (point < last || loops) {
        sum += segmentNormal(profile, point % last);
    }
    if (profile[point].x == 0 && std::abs(sum.y) > std::abs(sum.x)) {
        sum.x = 0;  // a dome's pole
    }
    return unitOr(vec3(sum, 0), {1, 0, 0});
}

/// Whether a segment is better mapped from above than unrolled.
bool isLevel(vec2 from, vec2 to) {
    return std::abs(to.y - from.y) < 0.7F * std::abs(to.x - from.x);
}

/// The mean radius of the unrolled segments from `first` on, so that they share one scale of u.
float unrolledRadius(const std::vector<vec2>& profile, std::size_t first) {
    float length = 0;
    float moment = 0;
    for (std::size_t at = first; at + 1 < profile.size() && !isLevel(profile[at], profile[at + 1]);
         ++at) {
        const float step = glm::distance(profile[at], profile[at + 1]);
        length += step;
        moment += step * (profile[at].x + profile[at + 1].x) / 2;
    }
    return length > 0 ? moment / length : profile[first].x;
}

}  // namespace

Mesh box(vec3 size) {
    return boxFaces(size, 0);
}

Mesh chamferBox(vec3 size, float bevel) {
    Mesh mesh = boxFaces(size, std::min(bevel, 0.4F * leastOf(size)));
    for (int corner = 0; corner < 8; ++corner) {
        const vec3 signs = vec3(corner & 1, (corner >> 1) & 1, corner >> 2) * 2.0F - 1.0F;
        const bool rightHanded = signs.x * signs.y * signs.z > 0;
        mesh.addTriangle(faceVertex(0, signs), faceVertex(rightHanded ? 1 : 2, signs),
                         faceVertex(rightHanded ? 2 : 1, signs));
        for (int along = 0; along < 3; ++along) {
            if (signs[along] < 0) {
                continue;
            }
            vec3 farEnd = signs;
            farEnd[along] = -1;
            const int one = (along + (rightHanded ? 1 : 2)) % 3;
            const int other = 3 - along - one;
            mesh.addQuad(faceVertex(one, signs), faceVertex(one, farEnd), faceVertex(other, farEnd),
                         faceVertex(other, signs));
        }
    }
    return mesh;
}

Mesh roundedBox(vec3 size, float radius, int arcSteps, ivec3 cells) {
    radius = std::min(radius, 0.49F * leastOf(size));
    const vec3 half = size / 2.0F;
    const auto linesOn = [&](int axis) {
        return gridLines(half[axis], radius, arcSteps, cells[axis]);
    };
    Mesh mesh;
    for (const Face& face : kFaces) {
        const std::vector<float> columns = linesOn(face.across());
        const std::vector<float> rows = linesOn(face.up());
        for (const float up : rows) {
            for (const float right : columns) {
                const vec3 onBox = face.point(right, up, half[face.axis]);
                const vec3 core = glm::clamp(onBox, radius - half, half - radius);
                const vec3 normal = unitOr(onBox - core, face.normal());
                const vec3 position = core + normal * radius;
                mesh.addVertex({position, normal, boxUv(position, face.normal())});
            }
        }
        mesh.joinGrid(static_cast<int>(columns.size()), static_cast<int>(rows.size()));
    }
    return mesh;
}

Mesh sheet(vec2 size, ivec2 cells) {
    Mesh mesh;
    for (const float y : spreadEvenly(cells.y + 1, size.y)) {
        for (const float x : spreadEvenly(cells.x + 1, size.x)) {
            mesh.addVertex({{x, y, 0}, {0, 0, 1}, {x, -y}});
        }
    }
    mesh.joinGrid(cells.x + 1, cells.y + 1);
    return mesh;
}

Mesh disc(float radius, int segments) {
    std::vector<vec3> corners;
    for (int segment = 0; segment < segments; ++segment) {
        const float angle = kTau * static_cast<float>(segment) / static_cast<float>(segments);
        corners.emplace_back(radius * exact::cos(angle), radius * exact::sin(angle), 0);
    }
    Mesh mesh;
    mesh.addFace(corners);
    return mesh;
}

Mesh corrugated(const Corrugation& corrugation) {
    const float periods = std::max(1.0F, std::round(corrugation.size.x / corrugation.period));
    const float period = corrugation.size.x / periods;
    const float halfFlat = (0.5F - corrugation.slope) / 2;
    const float left = -corrugation.size.x / 2;

    // (x, z) across the sheet, from the middle of one crest to the middle of another.
    std::vector<vec2> section = {{left, 0}};
    for (float rib = 0; rib < periods; ++rib) {
        section.emplace_back(left + period * (rib + halfFlat), 0);
        section.emplace_back(left + period * (rib + 0.5F - halfFlat), -corrugation.depth);
        section.emplace_back(left + period * (rib + 0.5F + halfFlat), -corrugation.depth);
        section.emplace_back(left + period * (rib + 1 - halfFlat), 0);
    }
    section.emplace_back(-left, 0);

    Mesh mesh;
    for (const float y : spreadEvenly(corrugation.rows + 1, corrugation.size.y)) {
        for (const vec2 point : section) {
            const float shade = point.y < 0 ? corrugation.grooveShade : 1;
            mesh.addVertex({{point.x, y, point.y}, {0, 0, 1}, {point.x, -y}, vec3(shade)});
        }
    }
    mesh.joinGrid(static_cast<int>(section.size()), corrugation.rows + 1);
    return weldedNormals(std::move(mesh));
}

Mesh lathe(const std::vector<vec2>& profile, int segments, float sweep) {
    // A full turn has its seam at the back.
    const bool whole = sweep >= kTau;
    std::vector<float> angles = spreadEvenly(segments + 1, sweep);
    std::vector<vec3> outward;
    for (float& angle : angles) {
        angle += whole ? 0 : sweep / 2;
        outward.emplace_back(exact::sin(angle), 0, exact::cos(angle));
    }
    if (whole) {
        outward.back() = outward.front();
    }

    Mesh mesh;
    float climbed = 0;
    float uRadius = 0;
    for (std::size_t first = 0; first + 1 < profile.size(); ++first) {
        const bool level = isLevel(profile[first], profile[first + 1]);
        if (first == 0 || isLevel(profile[first - 1], profile[first])) {
            uRadius = unrolledRadius(profile, first);
        }
        const float length = glm::distance(profile[first], profile[first + 1]);
        if (length == 0) {
            continue;
        }
        const vec3 facing(0, segmentNormal(profile, first).y, 0);
        for (const std::size_t point : {first, first + 1}) {
            const vec2 normal = profileNormal(profile, point);
            climbed += point > first ? length : 0;
            for (int step = 0; step <= segments; ++step) {
                const vec3 at = outward[step] * profile[point].x + vec3(0, profile[point].y, 0);
                mesh.addVertex(
                    {at, outward[step] * normal.x + vec3(0, normal.y, 0),
                     level ? boxUv(at, facing) : vec2(angles[step] * uRadius, -climbed)});
            }
        }
        mesh.joinGrid(segments + 1, 2);
    }
    return mesh;
}

std::vector<vec2> hardCorners(const std::vector<vec2>& profile, float creaseAngle) {
    const float creaseCosine = exact::cos(creaseAngle);
    std::vector<vec2> result;
    for (std::size_t point = 0; point < profile.size(); ++point) {
        result.push_back(profile[point]);
        const bool isLast = point + 1 == profile.size();
        if (point > 0 && (!isLast || profile.front() == profile.back())) {
            const vec2 before = profile[point] - profile[point - 1];
            const vec2 after = profile[isLast ? 1 : point + 1] - profile[point];
            if (glm::dot(before, after) < creaseCosine * glm::length(before) * glm::length(after)) {
                result.push_back(profile[point]);
                if (isLast) {
                    result.insert(result.begin(), profile.front());
                }
            }
        }
    }
    return result;
}

Mesh cylinder(float radius, float height, int segments, float bevel) {
    const float top = height / 2;
    bevel = std::min({bevel, 0.8F * radius, 0.8F * top});
    return lathe({{0, -top},
                  {radius - bevel, -top},
                  {radius, bevel - top},
                  {radius, top - bevel},
                  {radius - bevel, top},
                  {0, top}},
                 segments);
}

Mesh cone(float bottomRadius, float topRadius, float height, int segments) {
    const vec2 foot(bottomRadius, -height / 2);
    const vec2 head(topRadius, height / 2);
    return lathe({{0, foot.y}, foot, foot, head, head, {0, head.y}}, segments);
}

Mesh hollowCylinder(float outerRadius, float innerRadius, float height, int segments) {
    const float top = height / 2;
    return lathe(hardCorners({{innerRadius, -top},
                              {outerRadius, -top},
                              {outerRadius, top},
                              {innerRadius, top},
                              {innerRadius, -top}}),
                 segments);
}

Mesh sphere(float radius, int segments) {
    std::vector<vec2> profile;
    for (const float latitude : spreadEvenly(std::max(segments / 2, 2) + 1, kPi)) {
        profile.emplace_back(radius * exact::cos(latitude), radius * exact::sin(latitude));
    }
    profile.front().x = 0;
    profile.back().x = 0;
    return lathe(profile, segments);
}

Mesh torus(float radius, float tubeRadius, int segments, int sides) {
    std::vector<vec2> profile;
    for (const float angle : spreadEvenly(sides + 1, kTau)) {
        profile.emplace_back(radius + tubeRadius * exact::cos(angle),
                             tubeRadius * exact::sin(angle));
    }
    profile.back() = profile.front();
    return lathe(profile, segments);
}

}  // namespace salt::inline kit::geometry
