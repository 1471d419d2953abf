#include "runtime/engine/render/occlusion.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace salt::inline engine::render {
namespace {

constexpr int kWidth = Occlusion::kWidth;
constexpr int kHeight = Occlusion::kHeight;
/// Pixels by which a box is grown, since the buffer knows only their centres.
constexpr float kMargin = 1.5F;
/// An eye nearer than this to an occluder may be clipping the wall that it stands for.
constexpr float kEyeRoom = 0.06F;  // metres

/// Pixels of one row, with the nearness of a face at x = 0 and its change from pixel to pixel.
struct Run {
    int row;
    int first;
    int end;
    float nearness;
    float slope;
};

/// The rows that a face may cover.
std::pair<int, int> rowsOf(const std::array<vec3, 4>& corners) {
    float low = kHeight;
    float high = -1;
    int behind = 0;
    for (const vec3& corner : corners) {
        if (corner.z > 0) {
            low = std::min(low, corner.y / corner.z);
            high = std::max(high, corner.y / corner.z);
        } else {
            ++behind;
        }
    }
    if (behind > 0) {
        return {0, behind == 4 ? 0 : kHeight};
    }
    return {static_cast<int>(std::ceil(std::max(low, 0.0F))),
            static_cast<int>(std::min<float>(high + 1, kHeight))};
}

/// Calls `visit` for each run of the parallelogram, and returns false once that does. Each edge is
/// a plane through the eye, so a face that reaches behind the eye needs no clipping.
template <typename Visit>
bool scanFace(vec3 centre, vec3 across, vec3 along, const Visit& visit) {
    const std::array<vec3, 4> corners = {centre - across - along, centre + across - along,
                                         centre + across + along, centre - across + along};
    const vec3 normal = glm::cross(across, along);
    const float offset = glm::dot(normal, centre);
    if (offset == 0) {
        return true;
    }
    std::array<vec3, 4> edges;
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
        edges[edge] = glm::cross(corners[edge], corners[(edge + 1) % 4]) * glm::sign(offset);
    }
    const vec3 plane = normal / offset;
    const auto [firstRow, endRow] = rowsOf(corners);
    for (int row = firstRow; row < endRow; ++row) {
        const auto y = static_cast<float>(row);
        float left = 0;
        float right = kWidth - 1;
        for (const vec3& edge : edges) {
            const float rest = edge.y * y + edge.z;
            if (edge.x > 0) {
                left = std::max(left, -rest / edge.x);
            } else if (edge.x < 0) {
                right = std::min(right, -rest / edge.x);
            } else if (rest < 0) {
                right = -1;
            }
        }
        if (left <= right &&
            !visit(Run{row, static_cast<int>(std::ceil(left)), static_cast<int>(right) + 1,
                       plane.y * y + plane.z, plane.x})) {
            return false;
        }
    }
    return true;
}

/// The same for the faces of a box that are toward the eye, which is given in the box's space.
template <typename Visit>
bool scanBox(const mat4& bufferFromBox, vec3 half, vec3 eye, const Visit& visit) {
    const auto reach = [&](int axis) { return vec3(bufferFromBox[axis % 3]) * half[axis % 3]; };
    for (int axis = 0; axis < 3; ++axis) {
        const vec3 centre = vec3(bufferFromBox[3]) + reach(axis) * glm::sign(eye[axis]);
        if (std::abs(eye[axis]) > half[axis] &&
            !scanFace(centre, reach(axis + 1), reach(axis + 2), visit)) {
            return false;
        }
    }
    return true;
}

bool isWithin(vec3 point, vec3 half) {
    return glm::all(glm::lessThanEqual(glm::abs(point), half));
}

}  // namespace

Occlusion::Occlusion(std::span<const Occluder> occluders, const Camera& camera)
    : eye_(camera.uniforms.eye) {
    const ViewUniforms& view = camera.uniforms;
    const vec2 size(kWidth, kHeight);
    const vec2 pixel = 2 * view.lens * vec2(view.aspect, 1) / size;
    const vec2 middle = (size - 1.0F) / 2.0F;
    pixelAngle_ = std::max(pixel.x, pixel.y);
    const mat3 rows(view.right / pixel.x + view.forward * middle.x,
                    view.up / pixel.y + view.forward * middle.y, view.forward);
    bufferFromWorld_ = mat4(glm::transpose(rows)) * translation(-eye_);

    const auto draw = [&](const Run& run) {
        float* row = &nearness_[static_cast<std::size_t>(run.row) * kWidth];
        for (int x = run.first; x < run.end; ++x) {
            row[x] = std::max(row[x], run.nearness + run.slope * static_cast<float>(x));
        }
        return true;
    };
    for (const Occluder& occluder : occluders) {
        const mat4 turn = orientation(occluder.yaw);
        const vec3 eye = (eye_ - occluder.centre) * mat3(turn);
        const vec3 half = occluder.size / 2.0F;
        if (!isWithin(eye, half + kEyeRoom)) {
            scanBox(bufferFromWorld_ * translation(occluder.centre) * turn, half, eye, draw);
        }
    }
}

bool Occlusion::hides(const Bounds& box) const {
    const vec3 eye = eye_ - box.centre();
    const float furthest = glm::length(glm::abs(eye) + box.size() / 2.0F);
    const vec3 half = box.size() / 2.0F + furthest * pixelAngle_ * kMargin;
    const auto isBehind = [&](const Run& run) {
        const float* row = &nearness_[static_cast<std::size_t>(run.row) * kWidth];
        for (int x = run.first; x < run.end; ++x) {
            if (row[x] <= run.nearness + run.slope * static_cast<float>(x)) {
                return false;
            }
        }
        return true;
    };
    return !isWithin(eye, half) &&
           scanBox(bufferFromWorld_ * translation(box.centre()), half, eye, isBehind);
}

}  // namespace salt::inline engine::render
