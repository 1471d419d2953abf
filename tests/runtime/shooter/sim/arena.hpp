#pragma once

#include <algorithm>

#include "baker/kinds/level/walkable.hpp"
#include "runtime/shooter/sim/combat.hpp"
#include "runtime/shooter/sim/simulation.hpp"
#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::sim {

using namespace kinds::level;

constexpr vec2 kForward(0, 1);
constexpr int kSecond = kTicksPerSecond;

inline Collider box(vec3 min, vec3 max, SurfaceType surface = SurfaceType::Concrete) {
    return {{min, max}, surface};
}

/// A floor 80 m square at height 0 with `boxes` on it. The player starts at the origin, facing -Z.
inline Level levelOf(std::vector<Collider> boxes) {
    Level level;
    level.extent = {{-40, -1, -40}, {40, 20, 40}};
    level.ground = {{-40, -1, -40}, {40, 0, 40}};
    level.colliders = std::move(boxes);
    level.colliders.push_back({level.ground});
    return level;
}

/// The same, 36 m square, with the grid that machines and the bot walk on.
inline World worldOf(std::vector<Collider> boxes, Mission mission = {}) {
    Level level = levelOf(std::move(boxes));
    level.extent = {{-18, -1, -18}, {18, 20, 18}};
    return World(level, findWalkable(level), std::move(mission));
}

inline Input pressing(std::initializer_list<Button> buttons, vec2 move = vec2(0)) {
    Input input{.move = move};
    for (const Button button : buttons) {
        input.buttons.set(button);
    }
    return input;
}

/// A game under test, with every event so far.
struct Arena {
    explicit Arena(World made) : world(std::move(made)), state(startGame(world)) {}
    explicit Arena(std::vector<Collider> boxes = {}) : Arena(World(levelOf(std::move(boxes)))) {}

    void play(const Input& input, int ticks = 1) {
        for (int tick = 0; tick < ticks; ++tick) {
            step(world, input, state, events);
        }
    }
    /// Returns the seconds that it took for `isDone()`, or more than `seconds`.
    template <typename Condition>
    float playUntil(const Input& input, int seconds, const Condition& isDone) {
        int ticks = 0;
        for (; ticks <= seconds * kSecond && !isDone(); ++ticks) {
            play(input);
        }
        return static_cast<float>(ticks) * kTickSeconds;
    }
    void lookAt(vec3 point) {
        const vec2 angles = anglesOf(point - player.eye());
        player.yaw = angles.x;
        player.pitch = angles.y;
    }
    /// One that keeps watch from `feet`, at first along `yaw`; pi faces +Z.
    Enemy& post(Species species, vec3 feet, float yaw = kPi) {
        Enemy& enemy = *spawnEnemy(state, species, feet, yaw);
        enemy.mind.patrol = static_cast<int>(world.mission.patrols.size());
        world.mission.patrols.push_back({species, {feet}});
        return enemy;
    }
    long count(EventType type) const {
        return std::count_if(events.begin(), events.end(),
                             [type](const Event& event) { return event.type == type; });
    }

    World world;
    State state;
    Player& player = state.player;
    Rifle& rifle = state.rifle;
    Tuning& tuning = world.mission.tuning;
    Events events;
};

}  // namespace salt::shooter::sim
