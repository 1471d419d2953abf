#pragma once

#include <array>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "common/cache/model/material.hpp"
#include "common/core/error.hpp"
#include "runtime/engine/assets/errands.hpp"
#include "runtime/engine/assets/layer_fitting.hpp"
#include "runtime/engine/assets/texture_reader.hpp"
#include "runtime/engine/device/texture.hpp"

namespace salt::inline engine::assets {

using device::Wrap;

Texture singleTexel(Bytes rgba);

/// A two-dimensional, array or volume texture with the mips that were read, filtered linearly.
device::Texture uploadTexture(const Texture& texture, Wrap wrap);

/// In a file of the cache, and found only after its reader was made.
class LateFault : public Error {
  public:
    using Error::Error;
};

/// The maps of many materials, as layers of a few array textures, so that one draw call can show
/// many materials. Sets of maps that agree in sizes and formats share a bank.
class MaterialMaps {
  public:
    /// As shaders/render/maps.glsl has it.
    static constexpr int kReliefUnit = 31;

    /// Where a folder's maps went.
    struct Slot {
        std::size_t bank = 0;
        int layer = 0;
        vec2 tileSize{1};  ///< metres
        bool hasEmission = false;
    };

    struct Binding {
        std::size_t bank = 0;
        MapSampler sampler;

        auto operator<=>(const Binding&) const = default;
    };

    MaterialMaps(TextureReader& reader, int largestSide);

    /// Makes room for those of their maps that are new, which other threads then read and unpack.
    /// A draw can be rehearsed at once, but shows them only after uploadAll.
    void add(std::span<const Material> materials);
    // Both throw a LateFault.
    void uploadReady() { errands_.deliverReady(); }
    void uploadAll() { errands_.deliverAll(); }

    /// Uploads again if that gives sharper maps. Slots stay as they are.
    void sharpen(int largestSide);
    /// These files have other contents in the cache now. False, with nothing changed, unless all
    /// are a texture's maps, and those still fit their slots.
    bool replace(std::span<const std::string> paths);

    /// `relief` is for the ORM and normal maps.
    void setSampling(const device::Sampling& albedo, const device::Sampling& relief);

    const Slot& slot(const Material& material) const { return slots_.at(folderOf(material)); }
    /// Binds the albedo, ORM, normal and emission arrays to texture units 0 to 3, and a software
    /// driver's relief to kReliefUnit. At `low` that takes the place of the middle two.
    void bind(const Binding& binding) const;

  private:
    /// Albedo, ORM, normal and emission.
    struct MapSet {
        std::array<Texture, 4> maps;
        std::array<LayerShape, 4> shapes;
    };

    struct Folder {
        std::string path;  ///< empty for a plain colour
        bool imported = false;
        /// A coarser mip would mix a palette's colours.
        bool keepsEveryMip = false;

        auto operator<=>(const Folder&) const = default;
    };

    struct Samplers {
        device::Sampler colours;
        device::Sampler relief;
    };

    /// How a bank's arrays are made.
    struct Form {
        std::array<LayerShape, 4> shapes;
        int side = 0;
        bool hasSoftwareAlbedo = false;
        bool unpacks = false;
        LayerShape relief;  ///< of no levels, unless it has a software relief

        /// Whether the relief stands in for that map.
        bool lacks(std::size_t map) const;
    };

    struct Bank {
        std::vector<Folder> folders;  ///< one a layer
        Form form;
        std::vector<device::Texture> arrays;  ///< as in a MapSet, and then any relief
    };

    struct Layer;

    static Folder folderOf(const Material& material);
    int sideOf(const Folder& folder) const;
    Form formOf(const Folder& folder, const std::array<LayerShape, 4>& shapes,
                float tileSize) const;
    /// Mips that are larger than `side` are left empty; with no side, all are.
    static MapSet read(const Cache& cache, const Folder& folder, std::optional<int> side);
    /// The first of the mips of that map that is not too large.
    static int firstLevel(const Form& form, std::size_t map);
    /// On any thread. What it returns writes the layer.
    static Errands::Delivery unpack(MapSet set, const Form& form, const Bank& bank, int layer);
    /// Makes its arrays, and has `errands` fill them.
    void make(Bank& bank, Errands& errands) const;

    const Cache& cache_;
    int largestSide_;
    std::deque<Bank> banks_;
    std::map<Folder, Slot> slots_;
    std::map<MapSampler, Samplers> samplers_;
    device::Sampler softwareRelief_{{device::Filter::Coarse, Wrap::Repeat}};
    Errands errands_;
};

}  // namespace salt::inline engine::assets
