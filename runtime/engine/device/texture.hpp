#pragma once

#include <optional>

#include "common/math/vectors.hpp"
#include "runtime/engine/device/buffer.hpp"

namespace salt::inline engine::device {

/// The numbers are Vulkan's, so a cache's TextureFormat can be cast to it.
enum class Format {
    R8 = 9,
    R8Ui = 13,
    Rg8 = 16,
    Rgba8 = 37,
    Rgba8Srgb = 43,
    R16 = 70,
    Rgba16 = 91,
    Rgba16Ui = 95,
    Rgba16F = 97,
    R32Ui = 98,
    Rg32Ui = 101,
    Rgba32Ui = 107,
    Rgba32I = 108,
    Rgba32F = 109,
    Depth16 = 124,
    Depth32F = 126,
    Bc1 = 131,
    Bc1Srgb = 132,
    Bc3 = 137,
    Bc3Srgb = 138,
    Bc4 = 139,
    Bc5 = 141,
};

enum class Filter {
    Nearest,  ///< reads no mips, nor does the next
    Linear,
    Coarse,      ///< one texel of the nearest mip, but linear where it magnifies
    NearestMip,  ///< linear within that mip
    Trilinear,
    Blocky,  ///< one texel of the nearest mip, even where it magnifies
};

enum class Wrap {
    Clamp,
    Repeat,
    RepeatAcross,  ///< and clamp the other axes
    Border,        ///< 0 outside; read it through shaders/render/device.glsl
    Mirror,
};

struct Sampling {
    Filter filter = Filter::Trilinear;
    Wrap wrap = Wrap::Clamp;
    bool compares = false;  ///< for a sampler2DShadow: 1 where the given depth is no further
    // A back end may ignore these two.
    float anisotropy = 1;
    float mipBias = 0;
    std::optional<Wrap> wrapDown;  ///< where the second axis differs
};

/// Stands in for the sampling that a texture was made with.
class Sampler : public Handle {
  public:
    explicit Sampler(const Sampling& sampling = {});
};

/// An image, an array of images or a volume. It holds anything at all until it is written.
class Texture : public Handle {
  public:
    struct Shape {
        Format format = Format::Rgba8;
        ivec2 size{1};
        int levels = 1;
        int layers = 0;   ///< 0 unless it is an array
        int depth = 0;    ///< 0 unless it is a volume
        int samples = 0;  ///< up to Capabilities::mostSamples
    };

    Texture() = default;
    /// Integers, and colours of 32-bit floats, are never filtered.
    explicit Texture(const Shape& shape, const Sampling& sampling = {});

    /// From the corner of a level, and from that slice or layer on. Rows have no padding.
    void write(const void* texels, ivec3 size, int level = 0, int firstSlice = 0) const;
    /// From another image of the same format, which must be one that a Target can have.
    void copy(const Texture& from, ivec2 fromCorner, ivec2 toCorner, ivec2 size) const;
    void makeMips() const;

    void bind(int unit) const;
    void bind(int unit, const Sampler& sampler) const;

  private:
    Shape shape_;
};

// Two data textures, which a shader reads by index through shaders/render/device.glsl.

/// For texels that change with each frame.
class List {
  public:
    /// It grows past `bytes` if it must, but a software driver may then compile its readers again.
    List(Format texel, std::size_t bytes);

    /// Draws that were given before keep the old texels.
    void set(const void* texels, std::size_t bytes);
    void bind(int unit) const { image_.bind(unit); }

  private:
    Format format_;
    std::size_t capacity_;  ///< bytes
    Texture image_;
};

/// For texels that never change, and may be millions.
class Table {
  public:
    Table() = default;
    Table(Format texel, const void* texels, std::size_t bytes);

    void bind(int unit) const;

  private:
    Buffer buffer_;
    Handle texture_;
};

}  // namespace salt::inline engine::device
