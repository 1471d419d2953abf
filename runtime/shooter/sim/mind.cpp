#include "runtime/shooter/sim/mind.hpp"

#include "common/math/transform.hpp"
#include "runtime/shooter/sim/anatomy.hpp"
#include "runtime/shooter/sim/combat.hpp"
#include "runtime/shooter/sim/player.hpp"
#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::sim {
namespace {

constexpr std::uint32_t kTicksBetweenLooks = 6;
constexpr float kLookSeconds = kTicksBetweenLooks * kTickSeconds;

// Metres at which the player is heard, with nothing in between.
constexpr float kShotNoise = 26;
constexpr float kCuttingNoise = 18;
constexpr float kSprintNoise = 10;
constexpr float kWalkNoise = 4;
constexpr float kThroughWalls = 0.6F;
constexpr float kCallRange = 14;

constexpr float kFieldOfView = 0.45F;  // the cosine of half of it
constexpr float kCrouchedSight = 0.6F;
constexpr float kEngagedSight = 1.5F;
constexpr float kGlimpse = 0.3F;  // of suspicion, to go and look

// Seconds.
constexpr float kNoticeAtFurthest = 2;
constexpr float kNoticeAtNearest = 0.25F;
constexpr float kForgetting = 6;
constexpr float kFirstShotDelay = 0.5F;
constexpr float kLostAfter = 7;
constexpr float kGivesUpAfter = 24;
/// The port's cameras tell a wave where to look.
constexpr float kWaveTipAfter = 12;
constexpr float kPauseAtStop = 1.8F;

constexpr float kArrived = 1.5F;  // metres
constexpr float kSearchRadius = 7;
constexpr float kGazeRate = 5;  // radians a second
constexpr float kTurnRate = 5.5F;
constexpr float kSweep = 0.6F;  // radians to either side

float noiseOf(const State& state) {
    const Player& player = state.player;
    if (state.rifle.sinceShot <= kLookSeconds) {
        return kShotNoise;
    }
    if (state.progress.cutting > 0) {
        return kCuttingNoise;
    }
    if (player.crouching || !player.grounded || glm::length(player.velocity) < 1) {
        return 0;
    }
    return player.sprinting ? kSprintNoise : kWalkNoise;
}

void become(Enemy& enemy, Awareness awareness) {
    enemy.awareness = awareness;
    enemy.mind.untilPlan = 0;
    enemy.mind.route = {};
}

void locatePlayer(const Tick& tick, Enemy& enemy) {
    enemy.mind.target = tick.state.player.position;
    enemy.mind.sinceContact = 0;
}

void investigate(const Tick& tick, Enemy& enemy) {
    locatePlayer(tick, enemy);
    if (enemy.awareness == Awareness::Patrol) {
        tick.emit(enemy,
                  {.type = EventType::EnemyAlert, .position = eyeOf(enemy), .strength = 0.5F});
    }
    if (enemy.awareness == Awareness::Patrol || enemy.awareness == Awareness::Search) {
        become(enemy, Awareness::Investigate);
    }
}

void joinFight(const Tick& tick, Enemy& enemy) {
    locatePlayer(tick, enemy);
    enemy.mind.suspicion = 1;
    if (enemy.awareness != Awareness::Engage) {
        become(enemy, Awareness::Engage);
        enemy.mind.untilAttack = std::max(enemy.mind.untilAttack, kFirstShotDelay);
        tick.emit(enemy, {EventType::EnemyAlert, eyeOf(enemy)});
    }
}

void lookAndListen(const Tick& tick, Enemy& enemy) {
    const Player& player = tick.state.player;
    Mind& mind = enemy.mind;
    // From above the hull and not from the eye, which may be poking through a thin wall.
    const vec3 sensor = middleOf(enemy) + vec3(0, 0.25F, 0);
    const vec3 offset = player.eye() - sensor;
    const float distance = glm::length(offset);
    const bool engaged = enemy.awareness == Awareness::Engage;
    const float stance = player.crouching ? kCrouchedSight : 1;
    const float sight = tick.tuningOf(enemy.species).sight * (engaged ? kEngagedSight : stance);
    const float noise = noiseOf(tick.state);
    const bool inLine = distance < std::max(sight, noise) &&
                        (tick.world.collision.isClear(sensor, player.eye()) ||
                         tick.world.collision.isClear(sensor, chestOf(player)));
    mind.seesPlayer = inLine && distance < sight &&
                      (engaged || glm::dot(offset, enemy.gaze) > kFieldOfView * distance);
    if (mind.seesPlayer) {
        mind.suspicion +=
            kLookSeconds / glm::mix(kNoticeAtNearest, kNoticeAtFurthest, distance / sight);
    } else if (!engaged) {
        runDown(mind.suspicion, kLookSeconds / kForgetting);
    }
    if (mind.seesPlayer && mind.suspicion >= 1) {
        engage(tick, enemy);
    } else if ((mind.seesPlayer && mind.suspicion > kGlimpse) ||
               distance < noise * (inLine ? 1 : kThroughWalls)) {
        investigate(tick, enemy);
    }
}

void loseInterest(const Tick& tick, Enemy& enemy) {
    const Mind& mind = enemy.mind;
    const bool arrived = levelDistance(enemy.position, mind.target) < kArrived;
    if ((enemy.awareness == Awareness::Engage && mind.sinceContact > kLostAfter) ||
        (enemy.awareness == Awareness::Investigate && arrived && mind.sinceContact > 1)) {
        become(enemy, Awareness::Search);
    } else if (mind.patrol < 0 && mind.sinceContact > kWaveTipAfter && tick.isPlaying()) {
        locatePlayer(tick, enemy);
        become(enemy, Awareness::Investigate);
    } else if (enemy.awareness != Awareness::Patrol && mind.sinceContact > kGivesUpAfter) {
        become(enemy, Awareness::Patrol);
    }
}

void patrol(const Tick& tick, Enemy& enemy) {
    Mind& mind = enemy.mind;
    if (mind.patrol < 0) {
        return;
    }
    const std::vector<vec3>& stops = tick.world.mission.patrols[mind.patrol].route;
    if (levelDistance(enemy.position, stops[mind.patrolStop]) < kArrived) {
        mind.patrolStop = (mind.patrolStop + 1) % static_cast<int>(stops.size());
        mind.route = {};
        mind.untilPlan = kPauseAtStop;
    } else {
        goTo(tick, enemy, stops[mind.patrolStop], 3);
    }
}

}  // namespace

void perceive(const Tick& tick, Enemy& enemy) {
    Mind& mind = enemy.mind;
    mind.sinceContact = std::min(mind.sinceContact + kTickSeconds, kLongAgo);
    runDown(mind.untilPlan, kTickSeconds);
    runDown(mind.untilAttack, kTickSeconds);
    runDown(mind.strain, mind.strain * kTickSeconds);
    if (!tick.isPlaying() || tick.state.player.adrift > 0) {
        mind.seesPlayer = false;
    } else if ((tick.state.tick + enemy.id) % kTicksBetweenLooks == 0) {
        lookAndListen(tick, enemy);
    } else if (mind.seesPlayer && enemy.awareness == Awareness::Engage) {
        locatePlayer(tick, enemy);
    }
    loseInterest(tick, enemy);
}

void engage(const Tick& tick, Enemy& enemy) {
    const bool news = enemy.awareness != Awareness::Engage;
    joinFight(tick, enemy);
    for (Enemy& other : tick.state.enemies) {
        if (news && other.isAlive() && glm::distance(other.position, enemy.position) < kCallRange) {
            joinFight(tick, other);
        }
    }
}

void goTo(const Tick& tick, Enemy& enemy, vec3 goal, float patience) {
    vec3 feet = enemy.position;
    if (enemy.species == Species::Gull) {
        // Its way starts on the floor beneath it, or beside what it is flying over.
        constexpr float kHighest = 30;  // metres
        const auto below = tick.world.collision.cast(feet, {0, -1, 0}, kHighest);
        const Spot* floor = below ? tick.world.paths.spotNear(below->position, 1) : nullptr;
        feet.y = floor != nullptr && floor->region == 0 ? floor->position.y : goal.y;
    }
    enemy.mind.goal = goal;
    enemy.mind.route = tick.world.paths.route(feet, goal);
    enemy.mind.untilPlan = patience * tick.state.random.range(0.8F, 1.2F);
}

void roam(const Tick& tick, Enemy& enemy) {
    Mind& mind = enemy.mind;
    if (mind.untilPlan > 0) {
        return;
    }
    if (enemy.awareness == Awareness::Patrol) {
        patrol(tick, enemy);
    } else if (enemy.awareness == Awareness::Search &&
               levelDistance(enemy.position, mind.target) < kSearchRadius + kArrived) {
        const vec3 offset = flattened(tick.state.random.direction()) * kSearchRadius;
        goTo(tick, enemy, mind.target + offset, 3.5F);
    } else {
        goTo(tick, enemy, mind.target, 1.5F);
    }
}

void turnHead(const Tick& tick, Enemy& enemy) {
    const Mind& mind = enemy.mind;
    const vec3 motion = flattened(enemy.velocity);
    const bool watches =
        isAttacking(enemy) || (enemy.awareness != Awareness::Patrol && mind.sinceContact < 1.5F);
    float heading = glm::length(motion) > 0.5F ? anglesOf(motion).x : enemy.yaw;
    vec3 wanted(0);
    if (watches) {
        wanted = unitOr(mind.target + vec3(0, 1.2F, 0) - middleOf(enemy), enemy.gaze);
        // A hound can trot sideways, but it runs head first.
        constexpr float kTrot = 3.2F;  // metres a second
        if (enemy.species == Species::Gull || isAttacking(enemy) || glm::length(motion) < kTrot) {
            heading = anglesOf(wanted).x;
        }
    } else {
        const float phase = static_cast<float>(tick.state.tick % 3600) * kTau / 240;
        const float sweep = kSweep * exact::sin(phase + static_cast<float>(enemy.id % 7));
        wanted = lookDirection(enemy.yaw + sweep, enemy.species == Species::Gull ? -0.45F : 0);
    }
    enemy.yaw = turnTowards(enemy.yaw, heading, kTurnRate * kTickSeconds);
    const vec2 gaze = anglesOf(enemy.gaze);
    const vec2 goal = anglesOf(wanted);
    const float most = kGazeRate * kTickSeconds;
    enemy.gaze = lookDirection(turnTowards(gaze.x, goal.x, most), approach(gaze.y, goal.y, most));
}

vec3 elbowRoom(const State& state, const Enemy& enemy, float room) {
    vec3 push(0);
    for (const Enemy& other : state.enemies) {
        const vec3 away = enemy.position - other.position;
        if (other.isAlive() && other.id != enemy.id && other.species == enemy.species &&
            glm::length(away) < room) {
            const vec3 apart(other.id < enemy.id ? 1 : -1, 0, 0);
            push += unitOr(flattened(away), apart) * (1 - glm::length(away) / room);
        }
    }
    return push;
}

}  // namespace salt::shooter::sim
