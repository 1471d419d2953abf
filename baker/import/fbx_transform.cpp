#include "baker/import/fbx_transform.hpp"

#include <algorithm>
#include <array>
#include <glm/matrix.hpp>

#include "baker/import/scene.hpp"
#include "common/math/exact.hpp"

namespace salt::importer {
namespace {

constexpr int kInheritsNoScale = 2;
/// Files are full of rounding errors, which are not worth a step.
constexpr float kNothing = 1.1920929e-7F;

mat4 turn(int axis, float degrees) {
    mat4 matrix(1);
    if (std::abs(degrees) > kNothing) {
        const int next = (axis + 1) % 3;
        const int last = (axis + 2) % 3;
        matrix[next][next] = matrix[last][last] = exact::cos(radians(degrees));
        matrix[next][last] = exact::sin(radians(degrees));
        matrix[last][next] = -matrix[next][last];
    }
    return matrix;
}

bool isSomething(vec3 vector) {
    return glm::dot(vector, vector) > kNothing;
}

/// The seventh order, "spheric", differs from XYZ only between keys.
mat4 turned(vec3 degrees, std::int64_t order = 0) {
    constexpr std::array<std::string_view, 6> kOrders = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    const std::string_view axes = kOrders[order >= 0 && order < std::ssize(kOrders) ? order : 0];
    const auto about = [&](int step) { return turn(axes[step] - 'x', degrees[axes[step] - 'x']); };
    return isSomething(degrees) ? about(2) * about(1) * about(0) : mat4(1);
}

mat4 moved(vec3 offset) {
    return isSomething(offset) ? math::translation(offset) : mat4(1);
}

mat4 scaled(vec3 factors) {
    return isSomething(factors - 1.0F) ? scaling(factors) : mat4(1);
}

std::vector<mat4> withoutIdentities(std::vector<mat4> steps) {
    std::erase(steps, mat4(1));
    return steps;
}

vec3 undoing(vec3 scale) {
    return scale.x * scale.y * scale.z != 0 ? 1.0F / scale : vec3(1);
}

}  // namespace

FbxTransform::FbxTransform(const FbxFile& file, const FbxRecord& model)
    : translation(file.vector(model, "Lcl Translation", vec3(0))),
      rotation(file.vector(model, "Lcl Rotation", vec3(0))),
      scale(file.vector(model, "Lcl Scaling", vec3(1))),
      undoesParentScale(file.integer(model, "InheritType") == kInheritsNoScale),
      rotationOffset_(file.vector(model, "RotationOffset", vec3(0))),
      rotationPivot_(file.vector(model, "RotationPivot", vec3(0))),
      scalingOffset_(file.vector(model, "ScalingOffset", vec3(0))),
      scalingPivot_(file.vector(model, "ScalingPivot", vec3(0))),
      geometricTranslation_(file.vector(model, "GeometricTranslation", vec3(0))),
      geometricRotation_(file.vector(model, "GeometricRotation", vec3(0))),
      geometricScale_(file.vector(model, "GeometricScaling", vec3(1))) {
    if (file.integer(model, "RotationActive") != 0 &&
        file.integer(model, "RotationSpaceForLimitOnly") == 0) {
        order_ = file.integer(model, "RotationOrder");
        preRotation_ = file.vector(model, "PreRotation", vec3(0));
        postRotation_ = file.vector(model, "PostRotation", vec3(0));
    }
}

std::vector<mat4> FbxTransform::steps() const {
    const std::vector<mat4> plain =
        withoutIdentities({moved(translation), turned(rotation, order_), scaled(scale)});
    std::vector<mat4> all = withoutIdentities(
        {moved(translation), scaled(undoesParentScale ? undoing(parentScale) : vec3(1)),
         moved(rotationOffset_), moved(rotationPivot_), turned(preRotation_),
         turned(rotation, order_), glm::transpose(turned(postRotation_)), moved(-rotationPivot_),
         moved(scalingOffset_), moved(scalingPivot_), scaled(scale), moved(-scalingPivot_)});
    if (all.size() == plain.size() && geometricSteps().empty()) {
        return {productOf(plain)};
    }
    all.emplace_back(1);
    return all;
}

std::vector<mat4> FbxTransform::geometricSteps() const {
    return withoutIdentities(
        {moved(geometricTranslation_), turned(geometricRotation_), scaled(geometricScale_)});
}

Trs FbxTransform::trs() const {
    const mat4 turning =
        turned(preRotation_) * turned(rotation, order_) * glm::transpose(turned(postRotation_));
    return {productOf(steps())[3], decomposed(turning).rotation,
            undoesParentScale ? scale * undoing(parentScale) : scale};
}

mat4 productOf(const std::vector<mat4>& steps) {
    mat4 product(1);
    for (const mat4& step : steps) {
        product *= step;
    }
    return product;
}

}  // namespace salt::importer
