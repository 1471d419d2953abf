#pragma once

#include <climits>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/cache/texture/texture.hpp"
#include "runtime/engine/device/texture.hpp"

namespace salt::inline cache {
class Cache;
}

namespace salt::inline engine::assets {

using device::Wrap;

Texture singleTexel(Bytes rgba);
Texture readTexture(const Cache& cache, std::string_view path);

/// A two-dimensional, array or volume texture, filtered linearly. Mips larger than `largestSide`
/// are left out, as long as one remains.
device::Texture uploadTexture(const Texture& texture, Wrap wrap, int largestSide = INT_MAX);

/// The maps of many materials, as layers of a few array textures, so that one draw call can show
/// many materials. Sets of maps that agree in sizes and formats share a bank.
class MaterialMaps {
  public:
    /// Where a folder's maps went.
    struct Slot {
        std::size_t bank = 0;
        int layer = 0;
        float tileSize = 1;
    };

    MaterialMaps(const Cache& cache, int largestSide);

    /// Uploads those of these Material::maps that are new. An empty name is a plain colour.
    void add(std::span<const std::string> folders);
    /// Uploads again if that gives sharper maps. Slots stay as they are.
    void sharpen(int largestSide);

    /// `relief` is for the ORM and normal maps.
    void setSampling(const device::Sampling& albedo, const device::Sampling& relief);

    const Slot& slot(const std::string& folder) const { return slots_.at(folder); }
    /// Binds the albedo, ORM and normal arrays to texture units 0, 1 and 2.
    void bind(std::size_t bank) const;

  private:
    /// Albedo, ORM and normal.
    using MapSet = std::vector<Texture>;

    struct Bank {
        std::vector<std::string> folders;  ///< one a layer
        std::vector<device::Texture> arrays;
    };

    int sideOf(const std::string& folder) const;
    /// Mips that are too large are left empty.
    MapSet read(const std::string& folder) const;
    void upload(Bank& bank, std::vector<MapSet> layers) const;

    const Cache& cache_;
    int largestSide_;
    std::vector<Bank> banks_;
    std::map<std::string, Slot> slots_;
    device::Sampler albedoSampler_;
    device::Sampler reliefSampler_;
};

}  // namespace salt::inline engine::assets
