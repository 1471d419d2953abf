#include "runtime/shooter/sim/player.hpp"

#include "runtime/shooter/sim/movement.hpp"
#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::sim {
namespace {

// Metres and seconds.
constexpr float kWadingDepth = 0.5F;
constexpr float kLostDepth = 4;  // below the extent of a level without a sea
constexpr float kSinkingSpeed = 0.6F;
constexpr float kSafeFromEdge = 1;
constexpr float kFallenEyeHeight = 0.28F;
constexpr float kCollapseSpeed = 2.6F;
constexpr float kHoundsRoom = 0.85F;

constexpr float kAimingPace = 0.6F;
constexpr std::uint32_t kTicksBetweenFootholds = 15;

bool isInside(const Bounds& extent, vec3 feet) {
    return levelDistance(feet, glm::clamp(feet, extent.min, extent.max)) == 0;
}

/// The rifle comes first: using it ends a sprint, and the sight slows a walk.
Input restrained(const State& state, Input input) {
    if (input.buttons.has(Button::Fire) || input.buttons.has(Button::Aim) ||
        state.rifle.shotWanted > 0 || state.rifle.handling == Handling::Melee) {
        input.buttons.set(Button::Sprint, false);
    }
    input.move *=
        glm::mix(1.0F, kAimingPace, state.rifle.aim) / std::max(glm::length(input.move), 1.0F);
    return input;
}

/// Water over the ankles drags, and over the knees it ends a sprint.
Input wading(const Level& level, vec3 feet, Input input) {
    constexpr float kKnee = 0.5F;
    constexpr float kSlowestWade = 0.55F;
    if (const Pool* pool = level.poolAt(feet)) {
        const float depth = pool->centre.y - feet.y;
        input.move *= glm::mix(1.0F, kSlowestWade, glm::smoothstep(0.1F, 2 * kKnee, depth));
        if (depth > kKnee) {
            input.buttons.set(Button::Sprint, false);
        }
    }
    return input;
}

void stopAtHounds(State& state) {
    Player& player = state.player;
    for (const Enemy& enemy : state.enemies) {
        if (enemy.isAlive() && enemy.species == Species::Hound &&
            glm::distance(enemy.position, player.position) < kHoundsRoom) {
            const vec3 toward = unitOr(flattened(enemy.position - player.position));
            player.velocity -= toward * std::max(glm::dot(player.velocity, toward), 0.0F);
        }
    }
}

/// A place from which the spawn can be walked to, and where one more step is not another swim.
bool isFoothold(const World& world, const Player& player) {
    const Spot* spot = world.paths.spotNear(player.position, kSafeFromEdge);
    if (!player.grounded || player.crouching ||
        (!world.paths.grid().spots.empty() && (spot == nullptr || spot->region != 0))) {
        return false;
    }
    for (const vec3 side : {vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0, 0, -1)}) {
        const vec3 above = player.position + side * kSafeFromEdge + vec3(0, kStepHeight, 0);
        if (!world.collision.cast(above, {0, -1, 0}, 2 * kStepHeight, Ray::Body)) {
            return false;
        }
    }
    return true;
}

void watchFooting(const Tick& tick) {
    const Level& level = tick.world.level;
    Player& player = tick.state.player;
    if (player.position.y <
        (level.sea ? level.sea->level - kWadingDepth : level.extent.min.y - kLostDepth)) {
        player.adrift = kTickSeconds;
        player.velocity = vec3(0);
        player.sprinting = false;
        player.climbing = false;
        if (level.sea) {
            tick.emit({EventType::Splash,
                       {player.position.x, level.sea->level, player.position.z},
                       SurfaceType::Water});
        }
    } else if (tick.state.tick % kTicksBetweenFootholds == 0 && isFoothold(tick.world, player)) {
        player.dryLand = player.position;
    }
}

void drift(const Tick& tick) {
    Player& player = tick.state.player;
    player.adrift += kTickSeconds;
    player.eyeHeight -= kSinkingSpeed * kTickSeconds;
    if (player.adrift < kRescueSeconds) {
        return;
    }
    const vec3 inland = unitOr(flattened(player.dryLand - player.position), vec3(0, 0, -1));
    player = {.position = player.dryLand,
              .yaw = anglesOf(inland).x,
              .health = player.health,
              .dryLand = player.dryLand};
    tick.emit({EventType::Rescue, player.position});
    hurtPlayer(tick, std::min(tick.tuning().player.seaDamage, player.health * kPlayerPoints - 1));
}

void heal(const PlayerTuning& tuning, Player& player) {
    player.sinceHurt = std::min(player.sinceHurt + kTickSeconds, kLongAgo);
    if (player.health > 0 && player.sinceHurt >= tuning.healDelay) {
        player.health = approach(player.health, 1, tuning.healRate / kPlayerPoints * kTickSeconds);
    }
}

}  // namespace

Player settled(const World& world, Player player) {
    const Bounds& extent = world.level.extent;
    if (!isInside(extent, player.position)) {
        player.position = world.level.spawn.position;
    }
    while (!fits(world.collision, bodyOf(player), player.position) &&
           player.position.y < extent.max.y) {
        player.position.y += kStepHeight;
    }
    player.dryLand = player.position;
    return player;
}

void updatePlayer(const Tick& tick, const Input& input) {
    Player& player = tick.state.player;
    const PlayerTuning& tuning = tick.tuning().player;
    heal(tuning, player);
    if (player.adrift > 0) {
        if (player.health > 0) {
            drift(tick);
        }
        return;
    }
    const float eyeHeight = player.eyeHeight;
    stopAtHounds(tick.state);
    const float fall =
        movePlayer(tick.world.collision, tuning,
                   wading(tick.world.level, player.position, restrained(tick.state, input)),
                   tick.state.held, player, tick.events);
    if (player.health <= 0) {
        player.eyeHeight = approach(eyeHeight, kFallenEyeHeight, kCollapseSpeed * kTickSeconds);
    }
    hurtPlayer(tick, (fall - kHarmfulFall) * tuning.fallDamage);
    watchFooting(tick);
}

void hurtPlayer(const Tick& tick, float points, vec3 towardCause) {
    State& state = tick.state;
    if (points <= 0 || !tick.isPlaying() || state.player.adrift > 0) {
        return;
    }
    const float lost = std::min(points / kPlayerPoints, state.player.health);
    state.player.health -= lost;
    state.player.sinceHurt = 0;
    // Work at a relay cannot be done under fire.
    runDown(state.progress.cutting, lost);
    tick.emit({.type = EventType::Hurt,
               .position = state.player.position,
               .strength = lost,
               .direction = towardCause});
    if (state.player.health <= 0) {
        state.progress.outcome = Outcome::Dead;
        ++state.score.deaths;
        tick.emit({EventType::Death, state.player.position});
    }
}

vec3 chestOf(const Player& player) {
    constexpr float kShareOfHeight = 0.68F;
    return player.position + vec3(0, bodyOf(player).height * kShareOfHeight, 0);
}

}  // namespace salt::shooter::sim
