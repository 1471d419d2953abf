#include "runtime/shooter/sim/simulation.hpp"

#include "runtime/shooter/sim/combat.hpp"
#include "runtime/shooter/sim/gull.hpp"
#include "runtime/shooter/sim/hound.hpp"
#include "runtime/shooter/sim/objectives.hpp"
#include "runtime/shooter/sim/player.hpp"
#include "runtime/shooter/sim/rifle.hpp"
#include "runtime/shooter/sim/steering.hpp"
#include "runtime/shooter/sim/triggers.hpp"

namespace salt::shooter::sim {
namespace {

/// Nobody is sent back to a checkpoint with less than they started with.
Rifle issueRifle(const RifleTuning& tuning, int rounds) {
    const int magazine = static_cast<int>(tuning.magazine);
    return {.magazine = magazine,
            .reserve = std::max(static_cast<int>(tuning.startingReserve), rounds - magazine)};
}

/// At a relay, the player has their back to it.
Player placePlayer(const World& world, const Checkpoint& from) {
    Pose pose = world.level.spawn;
    if (from.relaysCut.count() > 0) {
        const Site& relay = world.mission.relays[from.lastRelay];
        pose = {relay.position, relay.yaw + kPi};
    }
    return settled(world, {.position = pose.position, .yaw = wrapAngle(pose.yaw)});
}

void retry(const Tick& tick) {
    State& state = tick.state;
    Checkpoint checkpoint = state.checkpoint;
    checkpoint.score = state.score;
    const std::uint32_t ticks = state.tick;
    state = startGame(tick.world, checkpoint);
    state.tick = ticks;
    tick.emit({EventType::Retry, state.player.position});
}

void updateEnemy(const Tick& tick, Enemy& enemy) {
    for (float* clock : {&enemy.actionTime, &enemy.sinceHit, &enemy.sinceShot}) {
        *clock = std::min(*clock + kTickSeconds, kLongAgo);
    }
    if (enemy.action == Action::Wreck) {
        return;
    }
    if (enemy.species == Species::Hound) {
        updateHound(tick, enemy);
    } else {
        updateGull(tick, enemy);
    }
}

}  // namespace

bool belongsTo(const Checkpoint& checkpoint, const Mission& mission) {
    return checkpoint.relaysCut.bits >> mission.relays.size() == 0 &&
           (checkpoint.relaysCut.count() == 0 || checkpoint.relaysCut.has(checkpoint.lastRelay));
}

State startGame(const World& world, const Checkpoint& from) {
    const Works works = worksAt(world, from);
    poseDoors(world, works);
    // Each try goes differently, so that no checkpoint is the same death over and over.
    State state{.random = Random(deriveSeed(world.mission.seed, from.score.ticks)),
                .player = placePlayer(world, from),
                .rifle = issueRifle(world.mission.tuning.rifle, from.rounds),
                .progress = {.relaysCut = from.relaysCut},
                .score = from.score,
                .checkpoint = from,
                .works = works};
    Events unheard;
    beginMission({world, state, unheard});
    return state;
}

State carryOver(const World& world, const State& old, bool sameMission) {
    State state = old;
    if (!sameMission) {
        const bool valid = belongsTo(old.checkpoint, world.mission);
        Checkpoint from = valid ? old.checkpoint : Checkpoint{old.checkpoint.difficulty};
        from.works = {};  // its triggers and doors may be others now
        state = startGame(world, from);
        state.tick = old.tick;
    }
    poseDoors(world, state.works);
    Player player = old.player;
    player.health = sameMission ? player.health : 1;
    state.player = settled(world, player);
    return state;
}

void step(const World& world, const Input& input, State& state, Events& events) {
    const Tick tick{world, state, events};
    poseDoors(world, state.works);
    if (input.buttons.has(Button::Retry) && !state.held.has(Button::Retry)) {
        retry(tick);
    }
    const Input heeded = tick.isPlaying() ? input : Input{};
    updatePlayer(tick, heeded);
    updateRifle(tick, heeded);
    updateBolts(tick);
    for (Enemy& enemy : state.enemies) {
        if (enemy.exists()) {
            updateEnemy(tick, enemy);
        }
    }
    updateMission(tick, heeded);
    updateTriggers(tick, heeded);
    state.held = input.buttons;
    ++state.tick;
}

}  // namespace salt::shooter::sim
