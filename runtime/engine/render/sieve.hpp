#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "common/math/transform.hpp"

namespace salt::inline engine::render {

/// Finds the triangles that show at the centre of some pixel, by drawing their depth on the CPU.
///
/// A software driver takes far longer over a triangle than this takes to drop it, and
/// most are hidden, face away or fall between pixels. Unlike baked visibility or coarser stand-ins,
/// this holds for any eye and any level, and changes no pixel: it errs toward keeping, by more than
/// a driver with 8 subpixel bits can round. It is of no use with several samples a pixel.
class Sieve {
  public:
    enum class Front : std::uint8_t { Anticlockwise, Clockwise, Both };

    struct Batch {
        std::span<const vec3> positions;  ///< four bytes past the last must be readable
        std::span<const std::uint32_t> indices;
        /// Depth is reversed: 1 is the near plane.
        mat4 clipFromMesh{1};
        Front front = Front::Anticlockwise;
        bool isOpaque = true;
        /// The largest coordinate on the way to the eye's space, by which the driver's floats err.
        float magnitude = 1;
    };

    /// Starts a picture, in which a metre spans `focalLength` pixels where w is 1.
    void start(ivec2 size, float focalLength) { start(size, focalLength, 0, size.x); }
    /// The same, but it heeds only the columns from `left` up to `right`.
    void start(ivec2 size, float focalLength, int left, int right);
    /// False if what was added so far hides all of the box.
    bool mayShow(const Bounds& box, const mat4& clipFromWorld) const;
    /// Appends to `shown` the numbers of those of its triangles that no earlier one hides, in their
    /// order. So give it the nearest first.
    void add(const Batch& batch, std::vector<std::uint32_t>& shown);

    /// Of its columns, row by row from the bottom, and never nearer than the driver will find the
    /// opaque batches. A depth buffer that starts so spares it all shading of what is hidden.
    std::span<const float> depths() const { return depths_; }

  private:
    /// A triangle, or a piece of a clipped one. Pixels' centres are at whole numbers.
    struct Shard {
        std::array<vec3, 3> corners;
        float margin;  ///< pixels
        float slack;   ///< of depth
        bool isCut;    ///< by the driver, at the picture's edge
    };

    /// How far the driver's arithmetic may put a vertex from where it is found here.
    struct Doubt {
        float pixels;  ///< at a metre
        float metres;
    };

    template <bool Writes>
    bool scan(const Shard& shard);
    bool shows(const Batch& batch, const Shard& shard);
    bool showsClipped(const Batch& batch, const mat4& pixelFromMesh, Doubt doubt,
                      const std::uint32_t* triangle);
    mat4 pixelFromClip() const;

    ivec2 picture_{0};
    int left_ = 0;
    ivec2 size_{0};  ///< of its columns
    float focalLength_ = 1;
    std::vector<float> depths_;
};

}  // namespace salt::inline engine::render
