#pragma once

#include <string>
#include <vector>

#include "common/core/value.hpp"
#include "common/math/transform.hpp"

// What a model asks of the level that places it. They are kept in the model's extras, as the
// lists "lamps" and "labels", in the model's space.
namespace salt::inline cache {

struct Lamp {
    vec3 position{0};
    vec3 direction{0, -1, 0};
    vec3 colour{1};        ///< linear
    float intensity = 10;  ///< on a surface that faces it from 1 m
    float range = 10;      ///< metres
    float cone = kPi;      ///< from the axis to the edge of the beam; pi shines all round
};

/// A rectangle in which a logo, a number or a sign belongs. Whoever places the model picks one of
/// that kind, so copies of one mesh can differ.
struct LabelSlot {
    std::string kind;
    vec3 centre{0};
    vec2 size{1};
    vec3 normal{0, 0, 1};
    vec3 up{0, 1, 0};
    /// How far in front of and behind the rectangle the surface may lie, as corrugation does.
    float depth = 0.01F;
};

Lamp transformed(Lamp lamp, const mat4& matrix);
LabelSlot transformed(LabelSlot slot, const mat4& matrix);

Value toValue(const Lamp& lamp);
Value toValue(const LabelSlot& slot);
std::vector<Lamp> readLamps(const Value& modelExtras);
std::vector<LabelSlot> readLabelSlots(const Value& modelExtras);

}  // namespace salt::inline cache
