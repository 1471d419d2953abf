#include "runtime/stealth/view/sounds.hpp"

#include <algorithm>

namespace salt::stealth::view {
namespace {

using namespace sim;

// In pixels, as the walks are drawn.
constexpr float kPlayerStride = 14;
constexpr float kGuardStride = 10;
/// From this high, one who passes close by does not leap from ear to ear.
constexpr float kEarHeight = 2;  // metres
constexpr int kTicksBetweenShouts = 2 * kTicksASecond;
constexpr int kFewestTicksToOwl = 7 * kTicksASecond;
constexpr int kMostTicksToOwl = 25 * kTicksASecond;

vec3 inMetres(vec2 pixel, float height = 0) {
    return {pixel.x / kPixelsAMetre, height, pixel.y / kPixelsAMetre};
}

}  // namespace

Sounds::Sounds(audio::Stage& stage, const Stealth& rules)
    : stage_(stage),
      rules_(rules),
      ticksToOwl_(kFewestTicksToOwl),
      ticksUnseen_(kTicksBetweenShouts) {
    const Value& paths = rules.scene().settings["path"];
    for (const std::string& name : paths.keys()) {
        const std::vector<Value>& route = paths[name]["route"].items();
        for (std::size_t end = 1; end < route.size(); ++end) {
            paths_.push_back(
                {route[end - 1].vec2(), route[end].vec2(), paths[name]["width"].number() / 2});
        }
    }
}

bool Sounds::isPaved(vec2 at) const {
    return std::ranges::any_of(paths_, [&](const Stretch& path) {
        const vec2 along = path.to - path.from;
        const float share =
            glm::dot(at - path.from, along) / std::max(glm::dot(along, along), 1.0F);
        return glm::distance(at, path.from + along * std::clamp(share, 0.0F, 1.0F)) <
               path.halfWidth;
    });
}

bool Sounds::steps(std::size_t walker, vec2 at, float stride) {
    const float gone = glm::distance(at, footfalls_[walker]);
    footfalls_[walker] = gone < stride ? footfalls_[walker] : at;
    return gone >= stride && gone < 2 * stride;  // any further, and the game has begun again
}

void Sounds::tick(const State& before, const State& state) {
    const Cast cast = rules_.cast(state);
    const vec2 player(state.at());
    if (cast.player && steps(kMostGuards, player, kPlayerStride)) {
        constexpr float kOnTiptoe = 0.5F;
        stage_.play(isPaved(player) ? "step_concrete" : "step_soft",
                    {.position = inMetres(player), .gain = kOnTiptoe});
    }
    for (std::size_t guard = 0; guard < cast.guards.size(); ++guard) {
        if (const vec2 at(cast.guards[guard].at); steps(guard, at, kGuardStride)) {
            stage_.play("guard_step", {.position = inMetres(at)});
        }
    }
    if (state.alarm > before.alarm && ticksUnseen_ >= kTicksBetweenShouts) {
        const Piece nearest = std::ranges::min(cast.guards, {}, [&](const Piece& guard) {
            return glm::distance(vec2(guard.at), player);
        });
        stage_.play("guard_alert", {.position = inMetres(nearest.at)});
    }
    ticksUnseen_ = state.alarm > before.alarm ? 0 : ticksUnseen_ + 1;
    if (before.outcome == Outcome::Playing && state.outcome != Outcome::Playing) {
        stage_.play(state.outcome == Outcome::Won ? "scene_won" : "scene_caught");
    }
    if (--ticksToOwl_ == 0) {
        ticksToOwl_ = kFewestTicksToOwl + random_.below(kMostTicksToOwl - kFewestTicksToOwl);
        const vec3 corner = inMetres(rules_.scene().size(), 0);
        stage_.play("owl", {.position = random_.inBox(vec3(0), corner)});
    }
}

void Sounds::frame(const State& state, ivec2 centre) {
    stage_.scene().listener = {inMetres(centre, kEarHeight)};
    stage_.sustain("night", 0);
    // A guard who stands still is still heard.
    for (std::uint32_t index = 0; const Piece& guard : rules_.cast(state).guards) {
        stage_.sustain("guard_lantern", index++, {.position = inMetres(guard.at)});
    }
    if (state.alarm > 0 && state.outcome == Outcome::Playing) {
        const float share = static_cast<float>(state.alarm) / kTicksToBeCaught;
        stage_.sustain("alarm", 0, {.gain = glm::mix(0.4F, 1.0F, share), .pitch = 1 + share});
    }
}

}  // namespace salt::stealth::view
