#include "runtime/engine/render/world_uniforms.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "runtime/engine/render/occlusion.hpp"

namespace salt::inline engine::render {
namespace {

/// Shaders get the time as a float, which would grow too coarse for rain after some hours.
constexpr double kTimeWrap = 3600;     // seconds
constexpr float kIndoorHaze = 0.014F;  // extinction per metre

void describeRoom(WorldUniforms& world, const Level& level, vec3 eye) {
    const auto nearer = [&](const Room& a, const Room& b) {
        return a.distanceTo(eye) < b.distanceTo(eye);
    };
    const auto room = std::min_element(level.indoors.begin(), level.indoors.end(), nearer);
    if (room != level.indoors.end()) {
        world.roomMin = room->box.min;
        world.roomMax = room->box.max;
        world.roomTurn = {std::cos(room->yaw), std::sin(room->yaw), 0, 0};
        world.indoorHaze = kIndoorHaze;
    }
}

/// Of the lights that reach anything in view, keeps those that are brightest from where the eye is.
void describeLights(WorldUniforms& world, const Level& level, const Frame& frame,
                    const Camera& eye) {
    if (frame.lights.empty()) {
        return;
    }
    const Occlusion occlusion(level.occluders, eye);
    std::array<float, kPointLightCount> importances{};
    for (const PointLight& light : frame.lights) {
        const Bounds lit{light.position - light.range, light.position + light.range};
        if (!eye.sees(lit) || occlusion.hides(lit)) {
            continue;
        }
        const vec3 offset = light.position - frame.view.position;
        const float rangeSquared = light.range * light.range;
        const float importance =
            glm::dot(light.colour, vec3(rangeSquared)) / (glm::dot(offset, offset) + rangeSquared);
        const auto weakest = std::min_element(importances.begin(), importances.end());
        if (importance > *weakest) {
            world.lightCount += *weakest == 0 ? 1 : 0;
            *weakest = importance;
            world.lights[weakest - importances.begin()] = {light.position, 1 / rangeSquared,
                                                           light.colour / kPi, light.cosineCone,
                                                           light.direction};
        }
    }
}

}  // namespace

std::vector<std::string> definesFor(const Level& level, const Sky& sky) {
    std::vector<std::string> defines;
    if (sky.fair) {
        defines.emplace_back("FAIR");
    }
    if (sky.fair && sky.moonlit) {
        defines.emplace_back("MOONLIT");
    }
    if (sky.darkness > 0 && !level.lamps.empty()) {
        defines.emplace_back("LAMPLIT");
    }
    return defines;
}

WorldUniforms describeWorld(const Level& level, const Sky& sky, const Frame& frame,
                            const Camera& eye) {
    const auto time = static_cast<float>(frame.time);
    const Strike strike = latestStrike(sky, time);
    WorldUniforms world{};
    world.sunDirection = sky.sunDirection;
    world.time = static_cast<float>(std::fmod(frame.time, kTimeWrap));
    world.sunColour = sky.sunColour / kPi;
    world.rain = sky.rain;
    world.lightning = frame.lightningFlashes ? flashOf(strike, time) : 0;
    world.lightningDirection = strike.direction;
    // Hills have no one height at which rain splashes up or puddles mirror.
    world.groundLevel = level.hasSlab ? level.ground.max.y
                        : level.sea   ? level.sea->level
                                      : -kSkyDistance;
    world.ambient = sky.ambient;
    world.haze = sky.haze;
    world.wind = sky.wind;
    world.cloud = sky.cloud;
    world.darkness = sky.darkness;
    world.exposureStops = sky.exposure;
    world.gusts = sky.gusts;
    describeRoom(world, level, frame.view.position);
    describeLights(world, level, frame, eye);
    return world;
}

}  // namespace salt::inline engine::render
