#pragma once

#include <array>
#include <cstdint>

#include "common/math/transform.hpp"
#include "runtime/engine/render/gpu.hpp"
#include "runtime/engine/render/layer.hpp"

namespace salt::shooter::view::actors {

#include "shaders/render/glow_shared.glsl"

/// The quads that shine or blur: flashes, the reticle, eyes, rotors and beams. They take one draw
/// call. Each frame is a matrix that looks along its -Z.
class Glows : public render::Layer {
  public:
    explicit Glows(render::Gpu& gpu);

    void clear() { count_ = 0; }
    int count() const { return count_; }

    // These two are in the eye's space, and drawn through the rifle's lens.
    /// Eight quads, laid out anew for each `seed`; `age` runs from 0 to 1.
    void addMuzzleFlash(const mat4& muzzle, std::uint32_t seed, float age);
    /// The dot is where the eye looks parallel to the sight's axis, wherever the eye is.
    void addReticle(const mat4& sight, float radius);

    // These are in the world.
    void addEye(const mat4& eye, vec3 colour, float warning);
    void addStar(vec3 position, float radius, vec3 colour, std::uint32_t seed);
    /// A disc about the frame's Y.
    void addRotor(const mat4& rotor, float radius, float angle, float opacity);
    void addBeam(const mat4& lamp, float length, float halfAngle, vec3 colour);

    void drawInWorld() override;

  private:
    /// Past the capacity, a quad is dropped.
    void add(const GlowQuad& quad);

    render::Gpu& gpu_;
    render::Program program_;
    std::array<GlowQuad, kMostGlows> quads_{};
    int count_ = 0;
};

}  // namespace salt::shooter::view::actors
