#include "runtime/engine/render/ground_maps.hpp"

#include "common/cache/cache.hpp"
#include "common/cache/level/ground_map.hpp"
#include "runtime/engine/assets/textures.hpp"

namespace salt::inline engine::render {

GroundMaps::GroundMaps(const Cache& cache) {
    const auto read = [&](std::string_view path, Bytes otherwise) {
        return cache.has(path) ? assets::readTexture(cache, path)
                               : assets::singleTexel(std::move(otherwise));
    };
    const std::array maps = {
        read(kGroundMaskPath, {255, 200, 0, 0}), read(kGroundMarkingsPath, {0, 0, 0, 0}),
        read(kGroundDetailPath, {128, 128, 0, 0}), read(kGroundSlopesPath, {128, 128, 128, 128})};
    for (std::size_t index = 0; index < maps.size(); ++index) {
        textures_[index] = assets::uploadTexture(maps[index], assets::Wrap::Repeat);
    }
    maskSize_ = maps[0].tileSize;
    detailSize_ = maps[2].tileSize;
    if (cache.has(kGroundMaskPath)) {
        origin_ = maps[0].metadata["origin"].vec2();
        jointSpacing_ = maps[0].metadata["joint_spacing"].number();
    }
}

void GroundMaps::setPreset(const Preset& preset) {
    sampler_ = device::Sampler(samplingOf(preset));
}

void GroundMaps::describe(WorldUniforms& world) const {
    world.groundOrigin = origin_;
    world.groundRepeats = 1 / maskSize_;
    world.groundDetailRepeats = 1 / detailSize_;
    world.jointSpacing = jointSpacing_;
}

void GroundMaps::bind() const {
    int unit = kGroundMaskUnit;
    for (const device::Texture& texture : textures_) {
        texture.bind(unit++, sampler_);
    }
}

}  // namespace salt::inline engine::render
