#pragma once

#include <vector>

#include "baker/import/fbx_file.hpp"
#include "common/cache/model/clip.hpp"

namespace salt::importer {

/// Where an FBX model stands in its parent. Angles are degrees.
struct FbxTransform {
    FbxTransform(const FbxFile& file, const FbxRecord& model);

    /// Factors whose product is the transform, outermost first: one, unless it has pivots.
    std::vector<mat4> steps() const;
    /// The same for what moves its mesh but not its children: usually none.
    std::vector<mat4> geometricSteps() const;
    Trs trs() const;

    vec3 translation;
    vec3 rotation;
    vec3 scale;
    /// Its parent's own scale. It is undone if the model does not inherit it, as Maya's joints do.
    vec3 parentScale{1};
    bool undoesParentScale;

  private:
    std::int64_t order_ = 0;
    vec3 preRotation_{0};
    vec3 postRotation_{0};
    vec3 rotationOffset_;
    vec3 rotationPivot_;
    vec3 scalingOffset_;
    vec3 scalingPivot_;
    vec3 geometricTranslation_;
    vec3 geometricRotation_;
    vec3 geometricScale_;
};

mat4 productOf(const std::vector<mat4>& steps);

}  // namespace salt::importer
