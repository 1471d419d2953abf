#pragma once

#include <optional>

#include "runtime/shooter/sim/tick.hpp"

// What both kinds of machine have in common in a fight: arriving, attacking, being hit and dying.
namespace salt::shooter::sim {

/// A bullet's way among the level's boxes and over the sea.
std::optional<RayHit> castInWorld(const World& world, vec3 origin, vec3 direction, float reach);

/// What the player has a line to: its middle, or its top if only that shows.
std::optional<vec3> visiblePart(const World& world, const Player& player, const Enemy& enemy);

/// Takes an empty slot, or else the oldest wreck's. Null if there is neither.
Enemy* spawnEnemy(State& state, Species species, vec3 feet, float yaw);

void startAction(Enemy& enemy, Action action, float length = 0);
bool isAttacking(const Enemy& enemy);
/// Whether it is rested, sees the player, and few enough others are attacking.
bool mayAttack(const Tick& tick, const Enemy& enemy);
/// Signals a burst, if it has a line of fire and can be fired at in return.
void tryToFire(const Tick& tick, Enemy& enemy);
/// Takes Charge, Burst and Stagger forward by a tick.
void continueAction(const Tick& tick, Enemy& enemy);
void endAttack(const Tick& tick, Enemy& enemy);

struct Blow {
    float points = 0;
    vec3 position{0};
    vec3 normal{0, 1, 0};
    bool weakPoint = false;
};

void hurtEnemy(const Tick& tick, Enemy& enemy, const Blow& blow);
void knockBack(Enemy& enemy, vec3 direction);
/// Ends Dying. The blast harms other machines, and never the player.
void explode(const Tick& tick, Enemy& enemy);

void updateBolts(const Tick& tick);

}  // namespace salt::shooter::sim
