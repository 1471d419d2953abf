#include "runtime/stealth/sim/stealth.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <set>
#include <tuple>

#include "common/math/exact.hpp"

namespace salt::stealth::sim {
namespace {

using namespace sprites;

constexpr int kSlantSpeed = 181;     // subpixels a tick along each axis: 256 over root two
constexpr float kSightShare = 0.8F;  // of a lantern's radius; the fringe is too dim to betray you
constexpr int kArmsLength = 9;       // pixels; nearer than this, a guard needs no light
constexpr float kPixelsAFrame = 5;   // of a walk
constexpr int kTicksBeforeAgain = 20;

struct Pose {
    vec2 at{0};
    vec2 heading{1, 0};
    float walked = -1;  ///< along this leg; negative while standing
};

vec2 legOf(const Bearer& bearer, std::size_t index) {
    const std::size_t count = bearer.route.size();
    return bearer.route[(index + 1) % count] - bearer.route[index % count];
}

/// Swings round by the south, where a lantern stays in view.
vec2 turning(vec2 from, vec2 to, float share) {
    const vec2 aside = vec2(-from.y, from.x) * (from.x < 0 ? -1.0F : 1.0F);
    const float bulge = share * (1 - share) * 2 * (1 - glm::dot(from, to));
    return glm::normalize(glm::mix(from, to, share) + aside * bulge);
}

Pose poseOf(const Bearer& bearer, int tick) {
    const std::size_t legs = bearer.route.size();
    if (legs == 1) {
        return {.at = bearer.route[0]};
    }
    double round = 0;
    for (std::size_t leg = 0; leg < legs; ++leg) {
        round += glm::length(legOf(bearer, leg)) / bearer.speed + bearer.pause;
    }
    auto time = static_cast<float>(std::fmod(static_cast<double>(tick) / kTicksASecond, round));
    for (std::size_t leg = 0;; ++leg) {
        const vec2 along = legOf(bearer, leg);
        const vec2 heading = glm::normalize(along);
        const float walk = glm::length(along) / bearer.speed;
        if (time < walk) {
            return {bearer.route[leg % legs] + along * (time / walk), heading, time * bearer.speed};
        }
        time -= walk;
        if (time < bearer.pause) {
            const vec2 next = glm::normalize(legOf(bearer, leg + 1));
            return {bearer.route[(leg + 1) % legs], turning(heading, next, time / bearer.pause)};
        }
        time -= bearer.pause;
    }
}

Piece figureOf(const std::vector<std::size_t>& frames, ivec2 at, bool facesWest, float walked) {
    const bool steps = walked >= 0 && frames.size() > 1;
    const auto step = static_cast<std::size_t>(std::max(walked, 0.0F) / kPixelsAFrame);
    return {frames[steps ? 1 + step % (frames.size() - 1) : 0], at, facesWest};
}

Piece guardOf(const Bearer& bearer, const Pose& pose) {
    return figureOf(bearer.frames, ivec2(pose.at), pose.heading.x < 0, pose.walked);
}

/// A guard holds it out to the side that he faces, and ahead.
ivec3 lightOf(const Scene& scene, const Bearer& bearer, const Pose& pose) {
    ivec2 at(pose.at);
    if (bearer.isGuard()) {
        const int reach = scene.sprites[bearer.frames[0]].picture.width / 2 + 1;
        at += ivec2(pose.heading.x < 0 ? -reach - 1 : reach, std::round(pose.heading.y * 2) + 3);
    }
    return {at.x, bearer.height, at.y};
}

float flickerOf(const Bearer& bearer, int tick, std::size_t index) {
    const double time = static_cast<double>(tick) / kTicksASecond + static_cast<double>(index) * 7;
    const double waver = exact::sin(time * 11) * exact::sin(time * 3.7) + exact::sin(time * 1.9);
    return 1 + bearer.flicker * static_cast<float>(waver) / 3;
}

struct Attempt {
    State state;
    std::size_t before = 0;
    Keys keys = 0;
};

std::vector<Keys> keysLeadingTo(const std::vector<Attempt>& attempts, std::size_t index) {
    std::vector<Keys> keys;
    for (; index != 0; index = attempts[index].before) {
        const Attempt& attempt = attempts[index];
        keys.insert(keys.end(), attempt.state.tick - attempts[attempt.before].state.tick,
                    attempt.keys);
    }
    std::ranges::reverse(keys);
    return keys;
}

}  // namespace

bool isClearBetween(const Scene& scene, std::span<const Piece> figures, ivec3 from, ivec3 to) {
    const ivec3 span = glm::abs(to - from);
    const int count = std::max({span.x, span.y, span.z});
    const ivec3 step = glm::sign(to - from) * (span * 65536 / std::max(count, 1));
    for (int index = 0; index < count; ++index) {
        const ivec3 voxel = (from * 65536 + 32768 + step * index) >> 16;
        const auto blocks = [&](const Piece& figure) {
            return figure.holds(scene.sprites[figure.sprite], voxel);
        };
        if (scene.volume.isSolid(voxel) || std::ranges::any_of(figures, blocks)) {
            return false;
        }
    }
    return true;
}

State Stealth::start() const {
    return {.position = scene_.start * kSubpixels + kSubpixels / 2};
}

State Stealth::carryOver(const State& old) const {
    const bool isInside = old.at() == glm::clamp(old.at(), ivec2(0), scene_.size() - 1);
    if (scene_.playerFrames.empty()) {
        return {.tick = old.tick, .position = isInside ? old.position : start().position};
    }
    return isInside && footing_.isFree(old.at()) ? old : start();
}

State Stealth::advance(State state, Keys keys) const {
    if (state.outcome != Outcome::Playing) {
        ++state.sinceEnd;
        return (keys & kAgain) != 0 && state.sinceEnd > kTicksBeforeAgain ? start() : state;
    }
    ++state.tick;
    const auto held = [&](Keys key) { return (keys & key) != 0 ? 1 : 0; };
    const ivec2 way(held(kEast) - held(kWest), held(kSouth) - held(kNorth));
    const bool hasPlayer = !scene_.playerFrames.empty();
    const ivec2 before = state.position;
    for (int axis = 0; axis < 2; ++axis) {
        ivec2 next = state.position;
        next[axis] += way[axis] * (way.x != 0 && way.y != 0 ? kSlantSpeed : kSubpixels);
        next = glm::clamp(next, ivec2(0), scene_.size() * kSubpixels - 1);
        state.position = !hasPlayer || footing_.isFree(next / kSubpixels) ? next : state.position;
    }
    state.facesWest = way.x == 0 ? state.facesWest : way.x < 0;
    state.walked = state.position == before ? 0 : state.walked + 1;
    if (hasPlayer) {
        state.alarm = std::max(state.alarm + (isSeen(state) ? 1 : -1), 0);
        state.outcome = isAtGoal(scene_, state.at()) ? Outcome::Won : Outcome::Playing;
        state.outcome = state.alarm >= kTicksToBeCaught ? Outcome::Caught : state.outcome;
    }
    return state;
}

Cast Stealth::cast(const State& state) const {
    Cast cast;
    if (scene_.look.moon != vec3(0)) {
        cast.lights.push_back({scene_.look.towardMoon, scene_.look.moon});
    }
    for (const Bearer& bearer : scene_.bearers) {
        const Pose pose = poseOf(bearer, state.tick);
        const ivec3 light = lightOf(scene_, bearer, pose);
        const float strength = flickerOf(bearer, state.tick, cast.lights.size());
        cast.lights.push_back({light, bearer.colour * strength, bearer.radius});
        if (bearer.isGuard()) {
            cast.guards.push_back(guardOf(bearer, pose));
        }
        if (bearer.lamp) {
            const int lift = std::max(light.y - scene_.sprites[*bearer.lamp].picture.height / 2, 0);
            cast.lamps.push_back({.sprite = *bearer.lamp, .at = {light.x, light.z}, .lift = lift});
        }
    }
    if (!scene_.playerFrames.empty()) {
        const float walked = state.walked == 0 ? -1 : static_cast<float>(state.walked) * 0.7F;
        cast.player = figureOf(scene_.playerFrames, state.at(), state.facesWest, walked);
    }
    return cast;
}

bool Stealth::isSeen(const State& state) const {
    std::vector<Piece> guards;
    std::vector<ivec3> lanterns;
    for (const Bearer& bearer : scene_.bearers) {
        if (!bearer.isGuard()) {
            continue;
        }
        const Pose pose = poseOf(bearer, state.tick);
        const ivec3 lantern = lightOf(scene_, bearer, pose);
        if (glm::distance(pose.at, vec2(state.at())) < kArmsLength) {
            return true;
        }
        guards.push_back(guardOf(bearer, pose));
        if (glm::distance(vec2(lantern.x, lantern.z), vec2(state.at())) <
            static_cast<float>(bearer.radius) * kSightShare) {
            lanterns.push_back(lantern);
        }
    }
    // Shins and chest: a headstone as tall as the player is enough to hide behind.
    const int tall = scene_.sprites[scene_.playerFrames[0]].picture.height;
    return std::ranges::any_of(lanterns, [&](ivec3 lantern) {
        return isClearBetween(scene_, guards, {state.at().x, tall / 5, state.at().y}, lantern) ||
               isClearBetween(scene_, guards, {state.at().x, tall * 3 / 5, state.at().y}, lantern);
    });
}

std::vector<Keys> Stealth::findWay() const {
    // A* through place and time, playing each move by the real rules.
    constexpr int kMoveTicks = 6;
    constexpr int kWaitTicks = 30;
    constexpr int kHaste = 3;  // how much more the way ahead weighs than the time spent
    constexpr std::size_t kMostAttempts = 400'000;
    const Image<int> distances = footing_.distancesToGoal(scene_);
    std::vector<Attempt> attempts = {{start()}};
    std::priority_queue<std::pair<int, std::size_t>> open;
    std::set<std::tuple<int, int, int>> tried;
    for (open.emplace(0, 0); !open.empty() && attempts.size() < kMostAttempts;) {
        const std::size_t index = open.top().second;
        open.pop();
        for (const Keys keys : {kNorth, kEast, kWest, kSouth, Keys{0}}) {
            State state = attempts[index].state;
            for (int left = keys == 0 ? kWaitTicks : kMoveTicks; left > 0 && state.alarm == 0;
                 --left) {
                state = advance(state, keys);
            }
            const ivec2 cell = state.at() / kMoveTicks;
            const int distance = distances.at(state.at().x, state.at().y);
            const bool hasWon = state.outcome == Outcome::Won;
            if (state.alarm > 0 || distance == Footing::kUnreachable ||
                !(hasWon || tried.emplace(cell.x, cell.y, state.tick / kWaitTicks).second)) {
                continue;
            }
            attempts.push_back({state, index, keys});
            if (hasWon) {
                return keysLeadingTo(attempts, attempts.size() - 1);
            }
            open.emplace(-state.tick - kHaste * distance, attempts.size() - 1);
        }
    }
    return {};
}

}  // namespace salt::stealth::sim
