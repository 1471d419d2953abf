#pragma once

#include <cstdint>
#include <vector>

#include "runtime/engine/assets/mesh.hpp"
#include "runtime/engine/assets/textures.hpp"
#include "runtime/engine/render/technique.hpp"

namespace salt::inline engine::render {

class Sieves;

/// What a draw's shaders know of its material and instance; see mesh_vertex.glsl. It arrives as
/// instanced attributes, because a shader is given no draw index.
struct DrawRecord {
    vec3 paint{-1};  ///< sRGB, instead of the vertices' unless it is negative
    float textureShift = 0;
    vec3 tint{1};
    float tintsBase = 0;
    float layer = 0;
    float roughness = 1;
    float metalness = 1;
    float normalStrength = 1;
    vec3 emission{0};
    float repeatsPerMetre = 1;
    /// Variation, wetness, porosity, and whether alpha tints. For an imported material: opacity,
    /// alpha cutoff, occlusion strength, and whether it is drawn inside out.
    vec4 surface{0};
    float flash = 0;
    float scorch = 0;
    float triplanar = 0;  ///< if so, `tileAspect` again; for a plant, whether it is foliage
    float inHand = 0;
    float firstPose = 0;
    float animation = 0;
    /// For Solid and Imported, the breadth of surface_buffer.glsl; for a plant, its translucency.
    float detail = 0;
    float tileAspect = 1;  ///< width over height
    float jointsPerVertex = 1;
    float firstWeight = 0;  ///< for a plant, its period: 0 if stiff, and below 0 if sheltered
    float weightCount = 0;  ///< for a plant, its flutter
    /// The share of its pixels that foliage gives up; below 0, the share that it alone keeps.
    float dissolve = 0;
};

/// The parts that one camera sees. Those that share a technique, a mesh, a bank of maps and a
/// culling mode go in one draw call.
class DrawList {
  public:
    struct Item {
        Technique technique = Technique::Solid;
        const assets::Mesh* mesh = nullptr;
        assets::MaterialMaps::Binding maps;
        bool doubleSided = false;
        bool mirrored = false;  ///< its front faces run clockwise
        float order = 0;  ///< smallest first: within its draw call, or among all ImportedBlend
        std::uint32_t firstVertex = 0;
        assets::Mesh::Detail detail;
        bool sifted = false;  ///< its indices are the sieve's, not its mesh's
    };

    /// Makes a mesh's layout read this list's records.
    void prepare(const assets::Mesh& mesh) const;

    void reserve(std::size_t items);
    /// In a mirror, every item counts as mirrored once more.
    void clear(bool inMirror = false);
    void add(const Item& item, const DrawRecord& record);
    /// Sorts what was added and uploads it. The sieve must last as long as the list.
    void close(const Sieves* sieve = nullptr);

    /// Makes the target's depth ready for the list: the sieve's if there is one, else the farthest.
    void startDepth(const Target& target, std::size_t attachment) const;

    /// With the program that is in use.
    void draw(Gpu& gpu, const assets::MaterialMaps& maps, Technique technique) const;
    /// With that optional technique's program, if it has one.
    void draw(Gpu& gpu, const assets::MaterialMaps& maps, const OptionalPrograms& programs,
              Technique technique, Blend blend, Depth depth) const;

  private:
    std::vector<Item> items_;
    std::vector<DrawRecord> records_;
    std::vector<std::uint32_t> sorted_;
    std::vector<device::Draw> draws_;
    device::Buffer recordBuffer_;
    device::Buffer siftedIndices_{0, device::Buffer::Holds::Indices};
    const Sieves* sieve_ = nullptr;
    bool inMirror_ = false;
};

}  // namespace salt::inline engine::render
