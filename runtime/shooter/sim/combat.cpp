#include "runtime/shooter/sim/combat.hpp"

#include "common/math/transform.hpp"
#include "runtime/shooter/sim/anatomy.hpp"
#include "runtime/shooter/sim/mind.hpp"
#include "runtime/shooter/sim/movement.hpp"
#include "runtime/shooter/sim/player.hpp"
#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::sim {
namespace {

// Metres and seconds.
constexpr float kGullLaunchHeight = 1.3F;
constexpr float kHoundShotGap = 0.12F;
constexpr float kGullShotGap = 0.4F;
constexpr float kStaggerTime = 0.45F;
constexpr float kKnockBackTime = 0.9F;
constexpr float kKnockBackSpeed = 5;
constexpr float kHoundDyingTime = 0.8F;
constexpr float kBlastRadius = 3;
constexpr float kBoltRadius = 0.06F;
constexpr float kBoltLife = 4;
constexpr float kNearMiss = 1.6F;

constexpr float kBlastPoints = 70;
/// The share of its health that a machine must lose in about a second to reel.
constexpr float kStaggeringStrain = 0.4F;
constexpr float kFurthestFire = 1.8F;  // times its favourite range
constexpr float kFacingEnough = 0.8F;  // a cosine

float shotGapOf(const Enemy& enemy) {
    return enemy.species == Species::Hound ? kHoundShotGap : kGullShotGap;
}

/// The chest, or the head if only that shows. Without sight, where the player was.
vec3 aimPoint(const Tick& tick, const Enemy& enemy) {
    const Player& player = tick.state.player;
    if (!enemy.mind.seesPlayer) {
        return enemy.mind.target + (chestOf(player) - player.position);
    }
    return tick.world.collision.isClear(muzzleOf(enemy), chestOf(player)) ? chestOf(player)
                                                                          : player.eye();
}

/// A hound leads its target by a guess. A gull fires by turns at where the player is and where
/// they are heading, so that it takes a change of step to dodge both.
void fireBolt(const Tick& tick, Enemy& enemy) {
    State& state = tick.state;
    const EnemyTuning& tuning = tick.tuningOf(enemy.species);
    const vec3 muzzle = muzzleOf(enemy);
    vec3 aim = aimPoint(tick, enemy);
    if (enemy.mind.seesPlayer) {
        const float lead = enemy.species == Species::Hound
                               ? state.random.range(0.3F, 1.1F)
                               : static_cast<float>(enemy.mind.shotsLeft % 2);
        aim += flattened(state.player.velocity) *
               (lead * glm::distance(muzzle, aim) / tuning.boltSpeed);
    }
    const vec3 direction =
        scattered(unitOr(aim - muzzle, enemy.gaze), radians(tuning.spread), state.random);
    // An empty slot has the lowest id, and then the oldest bolt.
    *std::ranges::min_element(state.bolts, {}, &Bolt::id) = {++state.lastId, enemy.species, muzzle,
                                                             direction * tuning.boltSpeed};
    enemy.sinceShot = 0;
    --enemy.mind.shotsLeft;
    tick.emit(enemy, {.type = EventType::EnemyShot, .position = muzzle, .direction = direction});
}

void kill(const Tick& tick, Enemy& enemy) {
    enemy.health = 0;
    ++tick.state.score.kills;
    startAction(enemy, Action::Dying, enemy.species == Species::Hound ? kHoundDyingTime : 0);
    tick.emit(enemy, {EventType::EnemyKilled, middleOf(enemy), SurfaceType::Metal});
}

Capsule capsuleOf(const Player& player) {
    const Cylinder body = bodyOf(player);
    return {player.position + vec3(0, body.radius, 0),
            player.position + vec3(0, body.height - body.radius, 0), body.radius + kBoltRadius};
}

/// Returns whether it flies on.
bool fly(const Tick& tick, Bolt& bolt) {
    const Player& player = tick.state.player;
    const vec3 direction = glm::normalize(bolt.velocity);
    const float stride = glm::length(bolt.velocity) * kTickSeconds;
    const std::optional<RayHit> wall = castInWorld(tick.world, bolt.position, direction, stride);
    const float reach = wall ? wall->distance : stride;
    // From a little behind, for the player who has stepped onto the bolt.
    const float back = kStandingBody.radius;
    const auto wound = intersect(capsuleOf(player), bolt.position - direction * back, direction);
    if (wound && *wound - back <= reach && tick.isPlaying()) {
        hurtPlayer(tick, tick.tuningOf(bolt.species).boltDamage * tick.difficulty().damage,
                   -direction);
        return false;
    }
    const float untilAbreast = glm::dot(player.eye() - bolt.position, direction);
    const vec3 abreast = bolt.position + direction * untilAbreast;
    if (untilAbreast >= 0 && untilAbreast < reach &&
        glm::distance(abreast, player.eye()) < kNearMiss) {
        tick.emit({.type = EventType::BoltPass,
                   .position = abreast,
                   .direction = direction,
                   .species = bolt.species});
    }
    if (wall) {
        tick.emit({.type = EventType::BoltImpact,
                   .position = wall->position,
                   .surface = wall->surface,
                   .direction = wall->normal,
                   .species = bolt.species});
    }
    bolt.position += direction * stride;
    bolt.age += kTickSeconds;
    return !wall && bolt.age < kBoltLife;
}

}  // namespace

std::optional<RayHit> castInWorld(const World& world, vec3 origin, vec3 direction, float reach) {
    const std::optional<RayHit> box = world.collision.cast(origin, direction, reach);
    if (world.level.sea && direction.y < 0 && origin.y > world.level.sea->level) {
        const float distance = (world.level.sea->level - origin.y) / direction.y;
        if (distance < (box ? box->distance : reach)) {
            return RayHit{distance, origin + direction * distance, {0, 1, 0}, SurfaceType::Water};
        }
    }
    const Pool* pool = box ? world.level.poolAt(box->position) : nullptr;
    if (pool != nullptr && origin.y > pool->centre.y) {
        // It shows at the surface, but reaches the bed, so that a pool shields no one.
        const vec3 entry = origin + direction * ((pool->centre.y - origin.y) / direction.y);
        return RayHit{box->distance, entry, {0, 1, 0}, SurfaceType::Water};
    }
    return box;
}

std::optional<vec3> visiblePart(const World& world, const Player& player, const Enemy& enemy) {
    const vec3 top = middleOf(enemy) + vec3(0, anatomyOf(enemy.species).hull.radii.y * 0.7F, 0);
    for (const vec3 point : {middleOf(enemy), top}) {
        if (world.collision.isClear(player.eye(), point)) {
            return point;
        }
    }
    return std::nullopt;
}

Enemy* spawnEnemy(State& state, Species species, vec3 feet, float yaw) {
    Enemy* slot = nullptr;
    for (Enemy& enemy : state.enemies) {
        if ((!enemy.exists() || enemy.action == Action::Wreck) &&
            (slot == nullptr || enemy.id < slot->id)) {
            slot = &enemy;
        }
    }
    if (slot != nullptr) {
        const bool flies = species == Species::Gull;
        const float side = state.random.chance(0.5F) ? 1.0F : -1.0F;
        *slot = {.id = ++state.lastId,
                 .species = species,
                 .position = feet + vec3(0, flies ? kGullLaunchHeight : 0, 0),
                 .yaw = yaw,
                 .gaze = lookDirection(yaw),
                 .grounded = !flies,
                 .mind = {.target = feet, .goal = feet, .side = side}};
    }
    return slot;
}

void startAction(Enemy& enemy, Action action, float length) {
    enemy.action = action;
    enemy.actionTime = 0;
    enemy.actionLength = length;
}

bool isAttacking(const Enemy& enemy) {
    return enemy.action == Action::Charge || enemy.action == Action::Burst ||
           enemy.action == Action::Coil || enemy.action == Action::Lunge;
}

bool mayAttack(const Tick& tick, const Enemy& enemy) {
    return enemy.action == Action::Move && enemy.awareness == Awareness::Engage &&
           enemy.mind.seesPlayer && enemy.mind.untilAttack == 0 &&
           std::ranges::count_if(tick.state.enemies, isAttacking) <
               static_cast<int>(tick.difficulty().attackers);
}

void tryToFire(const Tick& tick, Enemy& enemy) {
    const EnemyTuning& tuning = tick.tuningOf(enemy.species);
    const vec3 offset = chestOf(tick.state.player) - middleOf(enemy);
    if (mayAttack(tick, enemy) && glm::length(offset) < tuning.range * kFurthestFire &&
        glm::dot(unitOr(offset), enemy.gaze) > kFacingEnough &&
        visiblePart(tick.world, tick.state.player, enemy) &&
        tick.world.collision.isClear(middleOf(enemy), muzzleOf(enemy)) &&
        tick.world.collision.isClear(muzzleOf(enemy), aimPoint(tick, enemy))) {
        startAction(enemy, Action::Charge, tuning.warning * tick.difficulty().warning);
        tick.emit(enemy, {EventType::FireWarning, eyeOf(enemy)});
    }
}

void endAttack(const Tick& tick, Enemy& enemy) {
    const float whim = tick.state.random.range(0.75F, 1.25F);
    enemy.mind.untilAttack = tick.tuningOf(enemy.species).rest * whim;
    enemy.mind.untilPlan = 0;
    startAction(enemy, Action::Move);
}

void continueAction(const Tick& tick, Enemy& enemy) {
    if (enemy.action == Action::Stagger && enemy.progress() >= 1) {
        startAction(enemy, Action::Move);
    } else if (enemy.action == Action::Charge && enemy.progress() >= 1) {
        enemy.mind.shotsLeft = static_cast<int>(tick.tuningOf(enemy.species).burst);
        startAction(enemy, Action::Burst);
        fireBolt(tick, enemy);
    } else if (enemy.action == Action::Burst && enemy.sinceShot >= shotGapOf(enemy)) {
        if (enemy.mind.shotsLeft > 0) {
            fireBolt(tick, enemy);
        } else {
            endAttack(tick, enemy);
        }
    }
}

void hurtEnemy(const Tick& tick, Enemy& enemy, const Blow& blow) {
    const float whole = tick.tuningOf(enemy.species).health * tick.difficulty().enemyHealth;
    const float share = blow.points / whole;
    enemy.health -= share;
    enemy.sinceHit = 0;
    enemy.mind.strain += share;
    tick.emit(enemy, {blow.weakPoint ? EventType::WeakPointHit : EventType::EnemyHit, blow.position,
                      SurfaceType::Metal, std::min(share, 1.0F), blow.normal});
    // Shares that add up to the whole must kill, whichever way they round.
    constexpr float kRounding = 1e-4F;
    if (enemy.health < kRounding) {
        kill(tick, enemy);
        return;
    }
    engage(tick, enemy);
    if (enemy.mind.strain > kStaggeringStrain && enemy.action != Action::Stagger) {
        enemy.mind.strain = 0;
        enemy.mind.untilPlan = 0;
        startAction(enemy, Action::Stagger, kStaggerTime);
    }
}

void knockBack(Enemy& enemy, vec3 direction) {
    enemy.velocity = unitOr(flattened(direction)) * kKnockBackSpeed;
    startAction(enemy, Action::Stagger, kKnockBackTime);
}

void explode(const Tick& tick, Enemy& enemy) {
    const vec3 middle = middleOf(enemy);
    startAction(enemy, Action::Wreck);
    enemy.velocity = vec3(0);
    enemy.holdsRounds = true;
    tick.emit(enemy, {EventType::Explosion, middle, SurfaceType::Metal});
    for (Enemy& other : tick.state.enemies) {
        const vec3 offset = middle - middleOf(other);
        if (other.isAlive() && glm::length(offset) < kBlastRadius &&
            tick.world.collision.isClear(middle, middleOf(other))) {
            hurtEnemy(tick, other, {kBlastPoints, middleOf(other), unitOr(offset, vec3(0, 1, 0))});
        }
    }
}

void updateBolts(const Tick& tick) {
    for (Bolt& bolt : tick.state.bolts) {
        if (bolt.id != 0 && !fly(tick, bolt)) {
            bolt = {};
        }
    }
}

}  // namespace salt::shooter::sim
