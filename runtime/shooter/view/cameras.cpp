#include "runtime/shooter/view/cameras.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/core/messages.hpp"
#include "runtime/shooter/sim/state.hpp"
#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::view {

void flyCamera(const sim::Input& input, float seconds, render::View& view) {
    constexpr float kSpeed = 5;  // metres a second
    constexpr float kHurry = 4;
    view.yaw = sim::wrapAngle(view.yaw + input.turn.x);
    view.pitch = std::clamp(view.pitch + input.turn.y, -sim::kMaxPitch, sim::kMaxPitch);
    const auto held = [&](sim::Button button) { return input.buttons.has(button) ? 1.0F : 0.0F; };
    const vec3 way = lookDirection(view.yaw, view.pitch) * input.move.y +
                     sim::rightOf(lookDirection(view.yaw)) * input.move.x +
                     vec3(0, held(sim::Button::Jump) - held(sim::Button::Crouch), 0);
    view.position += way * (seconds * kSpeed * glm::mix(1.0F, kHurry, held(sim::Button::Sprint)));
}

void printAsRecipe(const render::View& view) {
    const auto point = [](vec3 at) {
        return fmt::format("[{:.2f}, {:.2f}, {:.2f}]", at.x, at.y, at.z);
    };
    say("[level.camera.NAME]\nat = {}\nlook_at = {}\n", point(view.position),
        point(view.position + lookDirection(view.yaw, view.pitch) * 10.0F));
}

render::View viewOf(const LevelCamera& camera) {
    return {.position = camera.position,
            .yaw = camera.yaw,
            .pitch = camera.pitch,
            .fieldOfView = camera.fieldOfView};
}

render::View titleView(const Level& level, double time) {
    constexpr double kThereAndBack = 50;  // seconds
    const auto named = std::ranges::find(level.cameras, "title", &LevelCamera::name);
    const LevelCamera& camera = named != level.cameras.end() ? *named : level.cameras.front();
    const vec3 travel = camera.travel != vec3(0) ? camera.travel : lookDirection(camera.yaw);
    render::View view = viewOf(camera);
    view.position += travel * static_cast<float>(0.5 - 0.5 * std::cos(time / kThereAndBack * kTau));
    return view;
}

}  // namespace salt::shooter::view
