#include "baker/kinds/poster/daylight.hpp"

#include <cstring>

#include "baker/kinds/sky/environment.hpp"
#include "common/cache/light/light_maps.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/json.hpp"
#include "common/math/exact.hpp"

namespace salt::kinds::poster {
namespace {

using sky::halfFloatSlice;

/// It runs once round, and stops at the top and the bottom.
vec3 filtered(const Image<vec4>& map, vec2 place) {
    const vec2 texel = place * vec2(map.width, map.height) - 0.5F;
    const ivec2 low = glm::floor(texel);
    const vec2 share = texel - vec2(low);
    const auto row = [&](int y) {
        y = glm::clamp(y, 0, map.height - 1);
        return glm::mix(map.wrapped(low.x, y), map.wrapped(low.x + 1, y), share.x);
    };
    return glm::mix(row(low.y), row(low.y + 1), share.y);
}

}  // namespace

Daylight::Daylight(const Level& level, const std::function<Blob(std::string_view)>& read)
    : sky_(readSky(parseJson(asText(read(kSkyPath)), kSkyPath))),
      slopes_(readKtx2(read(kLightSlopePath), kLightSlopePath)),
      sunDepths_(readKtx2(read(kSunDepthPath), kSunDepthPath)),
      sun_(sky_.sunDirection, level.extent) {
    skyMap_ = halfFloatSlice(readKtx2(read(kSkyMapPath), kSkyMapPath), 0);
    const Texture environment = readKtx2(read(kEnvironmentPath), kEnvironmentPath);
    glow_ = halfFloatSlice(environment, environment.depth / 3);
    const Texture means = readKtx2(read(kLightMeanPath), kLightMeanPath);
    for (int slice = 0; slice < means.depthAt(0); ++slice) {
        means_.push_back(halfFloatSlice(means, slice));
    }
    origin_ = means.metadata["origin"].vec3();
    spacing_ = means.metadata["spacing"].number();
    openAir_ = {means.metadata["open_air"]["mean"].vec3(),
                means.metadata["open_air"]["slope"].vec3()};
}

vec3 Daylight::skyToward(vec3 direction) const {
    direction.y = glm::max(direction.y, 0.0F);
    return filtered(skyMap_, sky::environmentCoordinates(direction) * vec2(1, 2));
}

vec3 Daylight::glowToward(vec3 direction) const {
    return filtered(glow_, sky::environmentCoordinates(direction));
}

Daylight::Probe Daylight::probeAt(vec3 position) const {
    const vec3 last(means_[0].width - 1, means_[0].height - 1, means_.size() - 1);
    const vec3 inGrid = (position - origin_) / spacing_;
    const vec3 held = glm::clamp(inGrid, vec3(0), last);
    Probe sum{vec3(0), vec3(0)};
    for (int corner = 0; corner < 8; ++corner) {
        const vec3 place = glm::floor(held) + vec3(corner & 1, corner >> 1 & 1, corner >> 2);
        const vec3 shares = 1.0F - glm::abs(held - place);
        const ivec3 at = glm::min(place, last);
        const std::uint8_t* slope =
            &slopes_.levels[0][4 * ((at.z * std::size_t(slopes_.height) + at.y) * slopes_.width +
                                    at.x)];
        const float weight = shares.x * shares.y * shares.z;
        sum.mean += vec3(means_[at.z].at(at.x, at.y)) * weight;
        sum.slope += (vec3(slope[0], slope[1], slope[2]) - 128.0F) * (weight / kLightSlopeSteps);
    }
    const float beyond = glm::min(glm::distance(inGrid, held) / 2.5F, 1.0F);
    return {glm::mix(sum.mean, openAir_.mean, beyond), glm::mix(sum.slope, openAir_.slope, beyond)};
}

bool Daylight::isSunlit(vec3 position) const {
    const vec3 seen = transformPoint(sun_.textureFromWorld, position);
    if (seen != glm::clamp(seen, 0.0F, 0.9999F)) {
        return true;
    }
    const ivec2 texel = vec2(seen) * static_cast<float>(sunDepths_.width);
    std::uint16_t depth = 0;
    std::memcpy(
        &depth,
        &sunDepths_.levels[0][sizeof depth * (texel.y * std::size_t(sunDepths_.width) + texel.x)],
        sizeof depth);
    return seen.z * 65535 >= static_cast<float>(depth);
}

vec3 Daylight::lightOn(vec3 position, vec3 normal) const {
    constexpr float kTexelsOffSurface = 3;
    // Half a cell out, a point is clear of the probes behind its own wall.
    const Probe probe = probeAt(position + normal * (spacing_ / 2));
    const float gain = 1 + glm::dot(normal, probe.slope);
    const float texel = glm::max(sun_.span.x, sun_.span.y) / static_cast<float>(sunDepths_.width);
    const float facing = glm::dot(normal, sky_.sunDirection);
    const bool isLit = facing > 0 && isSunlit(position + normal * (kTexelsOffSurface * texel));
    return probe.mean * glm::max(gain, 0.3F + 0.15F * gain) +
           sky_.sunColour * (isLit ? facing / kPi : 0);
}

/// As shaders/render/fog.glsl has it, but for the shafts.
vec3 Daylight::throughHaze(vec3 radiance, vec3 direction, float range) const {
    if (sky_.fair) {
        const vec3 horizon = skyToward(glm::normalize(vec3(direction.x, 0, direction.z + 1e-6F)));
        return glm::mix(horizon, radiance, exact::exp(-sky_.haze * range));
    }
    constexpr float kHazeHeight = 50;  // metres
    const float rise = glm::max(direction.y, 0.0F) * range / kHazeHeight;
    const float thinning = (1 + rise / 2) / (1 + rise + rise * rise / 2);
    const vec3 level(direction.x, glm::max(glm::abs(direction.y), 0.03F), direction.z);
    const vec3 horizon = glowToward(glm::normalize(level)) *
                         glm::mix(0.78F, 0.5F, glm::clamp(direction.y / -0.3F, 0.0F, 1.0F));
    // Where the horizon outshines the open sky it owes that to the sun, and half is in shade.
    return glm::mix((horizon + glm::min(horizon, sky_.ambient)) / 2.0F, radiance,
                    exact::exp(-sky_.haze * range * thinning));
}

}  // namespace salt::kinds::poster
