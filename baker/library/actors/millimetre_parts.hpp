#pragma once

#include <utility>

#include "baker/library/props/hardware.hpp"

// What the rifle, the hands and the robots share. They are drawn in millimetres, facing -Z.
namespace salt::library::actors {

using namespace geometry;

constexpr float kMillimetre = 0.001F;

inline PartList inMillimetres(const PartList& parts) {
    return parts.within(scaling(vec3(kMillimetre)));
}

/// PartList::add for a list in millimetres: UVs stay in metres.
inline Part& put(const PartList& parts, Mesh mesh) {
    for (MeshVertex& vertex : mesh.vertices) {
        vertex.uv *= kMillimetre;
    }
    return parts.add(std::move(mesh));
}

/// Points of (radius, distance along the axis).
using Profile = std::vector<vec2>;

/// A lathe about Z, from a profile that runs from front to back.
inline Mesh spindle(const Profile& profile, int segments) {
    return props::alongZ(lathe(hardCorners(profile, radians(30)), segments));
}

/// A rectangle with its corners cut off.
inline Outline octagon(vec2 size, float cut, vec2 centre = vec2(0)) {
    return roundedCorners(rectangle(size, centre), cut, 1);
}

/// The right half of an outline, from bottom to top, and its mirror image.
inline Outline symmetric(Outline half) {
    for (std::size_t point = half.size(); point-- > 0;) {
        half.emplace_back(-half[point].x, half[point].y);
    }
    return half;
}

/// Where a fist closes on the rifle: the middle of a handle that stands along Y.
struct Handle {
    vec3 centre{0};
    float rake = 0;   ///< a pitch
    vec2 section{0};  ///< its width and depth

    PartList on(const PartList& parts) const { return parts.at(centre, 0, rake); }
};

// The rifle's origin is on the axis of its bore, above the trigger.
constexpr Handle kPistolGrip{{0, -98, 56}, radians(-16), {30, 46}};
constexpr Handle kForegrip{{0, -68, -262}, radians(-6), {31, 36}};

}  // namespace salt::library::actors
