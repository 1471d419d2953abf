#pragma once

#include <cstdint>
#include <vector>

#include "runtime/engine/assets/mesh.hpp"
#include "runtime/engine/assets/textures.hpp"
#include "runtime/engine/render/gpu.hpp"

namespace salt::inline engine::render {

/// Which program draws a part, and when.
enum class Technique : std::uint8_t { Posed, Solid, Ground, Cutout, Decal, Glass };

/// What a draw's shaders know of its material and instance; see mesh_vertex.glsl. It arrives as
/// instanced attributes, because a shader is given no draw index.
struct DrawRecord {
    vec3 tint{1};
    float tintsBase = 0;
    float layer = 0;
    float roughness = 1;
    float metalness = 1;
    float normalStrength = 1;
    vec3 emission{0};
    float repeatsPerMetre = 1;
    float variation = 0;
    float wetness = 0;
    float porosity = 0;
    float alphaTints = 0;
    float flash = 0;
    float scorch = 0;
    float triplanar = 0;
    float inHand = 0;
    float firstPose = 0;
    float animation = 0;
    float detail = 0;
    float unused = 0;
};

/// The parts that one camera sees. Those that share a technique, a mesh, a bank of maps and a
/// culling mode go in one draw call.
class DrawList {
  public:
    struct Item {
        Technique technique = Technique::Solid;
        const assets::Mesh* mesh = nullptr;
        std::size_t bank = 0;
        bool doubleSided = false;
        float order = 0;  ///< within its draw call, smallest first
        std::uint32_t firstVertex = 0;
        assets::Mesh::Detail detail;
    };

    /// Makes a mesh's layout read this list's records.
    void prepare(const assets::Mesh& mesh) const;

    void reserve(std::size_t items);
    void clear();
    void add(const Item& item, const DrawRecord& record);
    /// Sorts what was added and uploads it.
    void close();

    /// With the program that is in use.
    void draw(Gpu& gpu, const assets::MaterialMaps& maps, Technique technique) const;

  private:
    std::vector<Item> items_;
    std::vector<DrawRecord> records_;
    std::vector<std::uint32_t> sorted_;
    std::vector<device::Draw> draws_;
    device::Buffer recordBuffer_;
};

}  // namespace salt::inline engine::render
