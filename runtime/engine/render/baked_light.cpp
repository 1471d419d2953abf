#include "runtime/engine/render/baked_light.hpp"

#include <bit>
#include <glm/packing.hpp>

#include "common/cache/cache.hpp"
#include "common/cache/light/light_maps.hpp"
#include "common/core/error.hpp"
#include "runtime/engine/assets/textures.hpp"
#include "runtime/engine/device/context.hpp"
#include "runtime/engine/render/software_light.hpp"

namespace salt::inline engine::render {
namespace {

constexpr float kVoxelsOffSurface = 1.2F;

Texture halfFloatTexel(vec3 light) {
    const auto bytes = std::bit_cast<std::array<std::uint8_t, 8>>(
        std::array{glm::packHalf2x16({light.r, light.g}), glm::packHalf2x16({light.b, 1})});
    Texture texture = assets::singleTexel({bytes.begin(), bytes.end()});
    texture.format = TextureFormat::Rgba16F;
    return texture;
}

Texture asVolume(Texture texel) {
    texel.depth = 1;
    return texel;
}

ivec3 sizeOf(const Texture& volume) {
    return {volume.width, volume.height, volume.depth};
}

}  // namespace

BakedLight::BakedLight(assets::TextureReader& reader, vec3 even) : openMean_(even) {
    const Cache& cache = reader.cache();
    const auto read = [&](std::string_view path, const Texture& otherwise) {
        Texture texture = cache.has(path) ? reader.take(path) : otherwise;
        if (texture.format != otherwise.format || (texture.depth > 0) != (otherwise.depth > 0)) {
            fail("{}: has the wrong format or shape", cache.shownPath(path));
        }
        return texture;
    };
    const Texture light = halfFloatTexel(even);
    const Texture level = asVolume(assets::singleTexel({128, 128, 128, 255}));
    const std::array maps = {read(kSkyMapPath, light),
                             read(kEnvironmentPath, asVolume(light)),
                             read(kLightMeanPath, asVolume(light)),
                             read(kLightSlopePath, level),
                             read(kLightWarmthPath, level),
                             read(kLightWallsPath, asVolume(assets::singleTexel({0, 0, 0, 0})))};
    const auto mapAt = [&](int unit) -> const Texture& { return maps[unit - kSkyUnit]; };
    const bool packs = device::capabilities().isSoftware;
    if (packs) {
        for (const auto& [unit, path] :
             {std::pair(kLightSlopeUnit, kLightSlopePath), {kLightWallsUnit, kLightWallsPath}}) {
            if (sizeOf(mapAt(unit)) != sizeOf(mapAt(kLightMeanUnit))) {
                fail("{}: has the wrong format or shape", cache.shownPath(path));
            }
        }
        textures_[kEnvironmentUnit - kSkyUnit] = packEnvironment(mapAt(kEnvironmentUnit));
        textures_[kLightMeanUnit - kSkyUnit] =
            packProbes(mapAt(kLightMeanUnit), mapAt(kLightSlopeUnit), mapAt(kLightWallsUnit));
    }
    for (std::size_t index = 0; index < maps.size(); ++index) {
        if (packs && index != 0 && index != kLightWarmthUnit - kSkyUnit) {
            continue;
        }
        // The sky and its blurred copies run all round the horizon.
        const bool goesRound = index <= kEnvironmentUnit - kSkyUnit;
        textures_[index] = assets::uploadTexture(
            maps[index], goesRound ? assets::Wrap::RepeatAcross : assets::Wrap::Clamp);
    }
    if (cache.has(kLightMeanPath)) {
        const Texture& means = maps[kLightMeanUnit - kSkyUnit];
        origin_ = means.metadata["origin"].vec3();
        size_ = sizeOf(means);
        const Value& open = means.metadata["open_air"];
        openMean_ = open["mean"].vec3();
        openSlope_ = open["slope"].vec3();
        openWarmth_ = open["warmth"].vec3();
        spacing_ = means.metadata["spacing"].number();
        voxel_ = means.metadata["voxel"].number();
    }
}

void BakedLight::describe(WorldUniforms& world) const {
    world.probeOrigin = origin_;
    world.probesPerMetre = 1 / spacing_;
    world.openMean = vec4(openMean_, 1);
    world.openSlope = vec4(openSlope_, 0);
    world.openWarmth = openWarmth_;
    world.probeCounts = size_;
    world.probeLift = voxel_ * kVoxelsOffSurface;
}

void BakedLight::bind() const {
    int unit = kSkyUnit;
    for (const device::Texture& texture : textures_) {
        texture.bind(unit++);
    }
}

}  // namespace salt::inline engine::render
