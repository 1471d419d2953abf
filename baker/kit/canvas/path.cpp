#include "baker/kit/canvas/path.hpp"

#include <algorithm>

#include "common/math/exact.hpp"

namespace salt::inline kit::canvas {
namespace {

constexpr int kCurveSteps = 8;
constexpr float kArcStep = kTau / 64;
constexpr int kJoinSides = 24;

template <typename Change>
Path changed(Path path, const Change& change) {
    for (Line& contour : path.contours) {
        std::ranges::transform(contour, contour.begin(), change);
    }
    return path;
}

Path reversed(Path path) {
    for (Line& contour : path.contours) {
        std::ranges::reverse(contour);
    }
    return path;
}

vec2 heading(float angle) {
    return {exact::cos(angle), exact::sin(angle)};
}

}  // namespace

Path& Path::operator+=(const Path& other) {
    contours.insert(contours.end(), other.contours.begin(), other.contours.end());
    return *this;
}

Path Path::without(const Path& hole) const {
    return *this + reversed(hole);
}

Path Path::moved(vec2 offset) const {
    return changed(*this, [&](vec2 point) { return point + offset; });
}

Path Path::scaled(vec2 factors) const {
    const Path result = changed(*this, [&](vec2 point) { return point * factors; });
    return factors.x * factors.y < 0 ? reversed(result) : result;
}

Path Path::turned(float angle) const {
    const vec2 along = heading(angle);
    return changed(*this,
                   [&](vec2 point) { return along * point.x + vec2(-along.y, along.x) * point.y; });
}

Path Path::slanted(float lean) const {
    return changed(*this, [&](vec2 point) { return vec2(point.x - lean * point.y, point.y); });
}

Bounds Path::bounds() const {
    Bounds box;
    for (const Line& contour : contours) {
        for (const vec2 point : contour) {
            box.add(vec3(point, 0));
        }
    }
    return box;
}

Path Path::fitted(vec2 centre, vec2 size) const {
    const Bounds box = bounds();
    const vec2 room = size / glm::max(vec2(box.size()), size);
    return moved(-vec2(box.centre())).scaled(vec2(std::min(room.x, room.y))).moved(centre);
}

void addQuadratic(Line& line, vec2 control, vec2 end) {
    addCubic(line, glm::mix(line.back(), control, 2.0F / 3), glm::mix(end, control, 2.0F / 3), end);
}

void addCubic(Line& line, vec2 firstControl, vec2 secondControl, vec2 end) {
    const vec2 start = line.back();
    for (int step = 1; step <= kCurveSteps; ++step) {
        const float t = static_cast<float>(step) / kCurveSteps;
        const float s = 1 - t;
        line.push_back(start * (s * s * s) + firstControl * (3 * s * s * t) +
                       secondControl * (3 * s * t * t) + end * (t * t * t));
    }
}

Line arc(vec2 centre, float radius, float from, float to) {
    const int steps = 1 + static_cast<int>(std::abs(to - from) / kArcStep);
    Line line;
    for (int step = 0; step <= steps; ++step) {
        const float share = static_cast<float>(step) / static_cast<float>(steps);
        line.push_back(centre + heading(glm::mix(from, to, share)) * radius);
    }
    return line;
}

Line spline(const Line& points) {
    if (points.size() < 3) {
        return points;
    }
    Line line = {points.front()};
    for (std::size_t index = 1; index + 1 < points.size(); ++index) {
        const float toward = index + 2 == points.size() ? 1 : 0.5F;
        addQuadratic(line, points[index], glm::mix(points[index], points[index + 1], toward));
    }
    return line;
}

std::vector<Line> dashed(const Line& line, float on, float off) {
    std::vector<Line> dashes = {{line.front()}};
    bool drawing = true;
    float left = on;
    for (std::size_t index = 1; index < line.size(); ++index) {
        const float length = glm::distance(line[index - 1], line[index]);
        float along = 0;
        while (length - along > left) {
            along += left;
            if (!drawing) {
                dashes.emplace_back();
            }
            dashes.back().push_back(glm::mix(line[index - 1], line[index], along / length));
            drawing = !drawing;
            left = drawing ? on : off;
        }
        left -= length - along;
        if (drawing) {
            dashes.back().push_back(line[index]);
        }
    }
    return dashes;
}

Path polygon(Line corners) {
    float area = 0;
    for (std::size_t index = 2; index < corners.size(); ++index) {
        const vec2 from = corners[index - 1] - corners[0];
        const vec2 to = corners[index] - corners[0];
        area += from.x * to.y - from.y * to.x;
    }
    if (area < 0) {
        std::ranges::reverse(corners);
    }
    return {{std::move(corners)}};
}

Path rectangle(vec2 centre, vec2 size) {
    return polygon({{-0.5F, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {-0.5F, 0.5F}})
        .scaled(size)
        .moved(centre);
}

Path disc(vec2 centre, float radius) {
    return polygon(arc(centre, radius, 0, kTau));
}

Path regularPolygon(int sides, float radius) {
    Line corners;
    for (int side = 0; side < sides; ++side) {
        const float turn = static_cast<float>(side) / static_cast<float>(sides);
        corners.push_back(heading((turn - 0.25F) * kTau) * radius);
    }
    return polygon(corners);
}

Path grown(const Path& path, float radius) {
    return path + outline(path, 2 * radius);
}

Path stroke(const Line& line, float width, Cap cap) {
    const Path join = regularPolygon(kJoinSides, width / 2);
    Path path;
    for (std::size_t index = 0; index < line.size(); ++index) {
        const bool isLast = index + 1 == line.size();
        if (cap == Cap::Round || (index > 0 && !isLast)) {
            path += join.moved(line[index]);
        }
        if (!isLast && line[index] != line[index + 1]) {
            const vec2 along = glm::normalize(line[index + 1] - line[index]);
            const vec2 side = vec2(-along.y, along.x) * (width / 2);
            path += polygon({line[index] + side, line[index] - side, line[index + 1] - side,
                             line[index + 1] + side});
        }
    }
    return path;
}

Path outline(const Path& path, float width) {
    Path result;
    for (Line contour : path.contours) {
        contour.push_back(contour.front());
        result += stroke(contour, width);
    }
    return result;
}

}  // namespace salt::inline kit::canvas
