#include "runtime/engine/render/ground_maps.hpp"

#include "common/cache/cache.hpp"
#include "common/core/error.hpp"
#include "common/core/messages.hpp"
#include "runtime/engine/assets/textures.hpp"

namespace salt::inline engine::render {

int GroundMaps::largestSideOf(std::string_view path, bool lean) {
    return !lean                         ? INT_MAX
           : path == kGroundSlopesPath   ? 0
           : path == kGroundDetailPath   ? 512
           : path == kGroundMarkingsPath ? 1024
                                         : INT_MAX;
}

GroundMaps::GroundMaps(assets::TextureReader& reader, bool lean) : reader_(reader), lean_(lean) {
    const Cache& cache = reader.cache();
    const auto read = [&](std::string_view path, Bytes otherwise) {
        const int side = largestSideOf(path, lean);
        return cache.has(path) && side > 0 ? reader.take(path, side)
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
        Texture finest = maps[0];
        finest.levels.resize(1);
        mask_ = GroundMap(std::move(finest), cache.shownPath(kGroundMaskPath));
        origin_ = maps[0].metadata["origin"].vec2();
        jointSpacing_ = maps[0].metadata["joint_spacing"].number();
        if (const Value* glitter = maps[0].metadata.find("glitter")) {
            glitter_ = glitter->number();
        }
    }
}

void GroundMaps::setPreset(const Preset& preset) {
    device::Sampling sampling = samplingOf(preset);
    sampler_ = device::Sampler(sampling);
    // Without anisotropic filtering the ground would be a blur.
    sampling.mipBias -= preset.lean ? 1 : 0;
    detailSampler_ = device::Sampler(sampling);
}

void GroundMaps::sharpen() {
    if (!std::exchange(lean_, false)) {
        return;
    }
    try {
        for (int index = 1;
             const char* path : {kGroundMarkingsPath, kGroundDetailPath, kGroundSlopesPath}) {
            if (reader_.cache().has(path)) {
                textures_[index] = assets::uploadTexture(reader_.take(path), assets::Wrap::Repeat);
            }
            ++index;
        }
    } catch (const Error& error) {
        // The cache may be being overwritten, and the game goes on with what it has.
        say("keeping the coarser ground: {}\n", error.what());
    }
}

void GroundMaps::describe(WorldUniforms& world) const {
    world.groundOrigin = origin_;
    world.groundRepeats = 1 / maskSize_;
    world.groundDetailRepeats = 1 / detailSize_;
    world.dullestGround = glm::mix(1.0F, 0.45F, glitter_);
    world.jointSpacing = jointSpacing_;
}

void GroundMaps::bind() const {
    int unit = kGroundMaskUnit;
    for (const device::Texture& texture : textures_) {
        texture.bind(unit, unit == kGroundDetailUnit ? detailSampler_ : sampler_);
        ++unit;
    }
}

}  // namespace salt::inline engine::render
