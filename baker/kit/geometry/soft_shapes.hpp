#pragma once

#include <cstdint>
#include <vector>

#include "baker/kit/geometry/deform.hpp"

// Cloth, sacks and card. Each is a rounded box, deformed and welded, that stands on y = 0.
namespace salt::inline kit::geometry {

/// Moves the vertices and shades the result smooth, across UV seams too.
Mesh softened(Mesh mesh, const Deformation& deformation);

/// Long along X and pinched flat at both ends. With more `load`, 0 to 1, it is squatter and wider;
/// `droop` is how many metres its ends hang below its middle.
Mesh sandbag(vec3 size, float load, float droop, std::uint32_t seed);

/// Caves in the top of a box of `size` toward one corner and buckles its sides; `amount` is 0 to 1.
Deformation crushing(vec3 size, float amount, std::uint32_t seed);

/// A sheet thrown over crates and lashed down.
class Tarp {
  public:
    /// It covers `size`, tents between the `crates`, and is drawn in at each x of `lashings`.
    Tarp(vec3 size, std::vector<Bounds> crates, std::vector<float> lashings, std::uint32_t seed);

    /// Open underneath, with vertices about `cell` metres apart.
    Mesh mesh(float cell) const;
    /// Points on the surface at `x`, from the front hem over the top to the back hem.
    std::vector<vec3> pathOver(float x) const;
    /// Where the point of the undeformed rounded box goes.
    vec3 drape(vec3 point) const;

  private:
    float heightAt(vec2 place) const;
    /// 0 under a rope, rising to 1 away from it.
    float freedomAt(float x) const;

    vec3 size_;
    std::vector<Bounds> crates_;
    std::vector<float> lashings_;
    std::uint32_t seed_;
};

}  // namespace salt::inline kit::geometry
