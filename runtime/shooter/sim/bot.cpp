#include "runtime/shooter/sim/bot.hpp"

#include <tuple>

#include "common/cache/level/passages.hpp"
#include "common/math/transform.hpp"
#include "runtime/shooter/sim/anatomy.hpp"
#include "runtime/shooter/sim/combat.hpp"
#include "runtime/shooter/sim/rifle.hpp"
#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::sim {
namespace {

// A practised player's limits, in metres, seconds and radians.
constexpr float kSight = 34;
constexpr float kFieldOfView = 0.62F;  // the cosine of half of it
constexpr float kHearsSteps = 9;
constexpr float kReaction = 0.3F;
constexpr float kMemory = 2.5F;
constexpr float kFastestTurn = radians(330);
constexpr float kTurnEagerness = 13;  // the share of the way left that it turns in a second
constexpr float kAimWander = radians(1.1F);

// Its habits.
constexpr float kAimsBeyond = 7;
constexpr float kHidesBelow = 0.45F;  // of its health
constexpr float kRestsBelow = 0.85F;
constexpr float kShelterReach = 12;
constexpr float kWaitsForWave = 14;
constexpr float kPatience = 30;  // with a stand-off
constexpr float kArrived = 0.4F;
constexpr float kLiesDead = 2.5F;
constexpr int kMostRetries = 5;
constexpr float kGivesUpAfter = 240;
constexpr float kStrollTime = 60;

bool hasMission(const World& world) {
    return !world.mission.relays.empty() || !world.mission.exits.empty();
}

/// Returns how far off it still is.
float turnTo(const Player& player, vec2 angles, Input& input) {
    const vec2 off(wrapAngle(angles.x - player.yaw), angles.y - player.pitch);
    input.turn = approach(vec3(0), vec3(off * kTurnEagerness, 0), kFastestTurn) * kTickSeconds;
    return glm::length(off - input.turn);
}

void walk(const Player& player, vec3 way, Input& input) {
    const vec3 forward = lookDirection(player.yaw + input.turn.x);
    input.move = {glm::dot(way, rightOf(forward)), glm::dot(way, forward)};
}

/// Presses and lets go by turns, for the keys that act on being pressed.
void tap(const State& state, Button button, Input& input) {
    input.buttons.set(button, !state.held.has(button));
}

}  // namespace

Bot::Bot(const World& world)
    : world_(world),
      random_(deriveSeed(world.mission.seed, "bot")),
      chosenFrom_(world.level.spawn.position),
      legs_(world),
      doors_(world) {}

bool Bot::hasEnded(const State& state) const {
    return state.progress.outcome == Outcome::Won ||
           (state.progress.outcome == Outcome::Dead && retries_ == kMostRetries) ||
           sinceAchievement_ > (hasMission(world_) ? kGivesUpAfter : kStrollTime);
}

void Bot::observe(const State& state) {
    const Player& player = state.player;
    const vec3 forward = lookDirection(player.yaw, player.pitch);
    quiet_ += kTickSeconds;
    for (std::size_t slot = 0; slot < contacts_.size(); ++slot) {
        const Enemy& enemy = state.enemies[slot];
        Contact& contact = contacts_[slot];
        if (contact.id != enemy.id || !enemy.isAlive()) {
            contact = {.id = enemy.id};
            continue;
        }
        const vec3 offset = middleOf(enemy) - player.eye();
        const float distance = glm::length(offset);
        const bool inLine = distance < kSight && visiblePart(world_, player, enemy);
        const bool seen = inLine && glm::dot(offset, forward) > kFieldOfView * distance;
        const bool heard = inLine && (distance < kHearsSteps || isAttacking(enemy));
        contact.inView = seen ? contact.inView + kTickSeconds : 0;
        contact.age += kTickSeconds;
        if (seen || heard) {
            contact.age = 0;
            contact.position = middleOf(enemy);
            quiet_ = 0;
        }
    }
}

const Enemy* Bot::chooseTarget(const State& state) const {
    const Enemy* target = nullptr;
    float least = kLongAgo;
    for (std::size_t slot = 0; slot < contacts_.size(); ++slot) {
        const Enemy& enemy = state.enemies[slot];
        const float cost = glm::distance(contacts_[slot].position, state.player.eye()) *
                           (enemy.id == targetId_ ? 0.4F : 1);
        if (contacts_[slot].inView > kReaction && cost < least) {
            target = &enemy;
            least = cost;
        }
    }
    return target;
}

/// The nearest cover that hides it from every machine that it knows of.
std::optional<vec3> Bot::findShelter(const State& state) const {
    const Navigation& grid = world_.paths.grid();
    std::optional<vec3> best;
    float nearest = kShelterReach;
    for (const CoverPoint& cover : grid.cover) {
        const vec3 place = grid.spots[cover.spot].position;
        const auto threatens = [&](const Contact& contact) {
            return contact.age < kMemory &&
                   world_.collision.isClear(contact.position,
                                            place + vec3(0, kStandingEyeHeight, 0));
        };
        const float distance = glm::distance(place, state.player.position);
        if (distance < nearest && world_.paths.isStraight(state.player.position, place) &&
            std::ranges::none_of(contacts_, threatens)) {
            best = place;
            nearest = distance;
        }
    }
    return best;
}

/// It steps from side to side, and backs away from what is close.
vec3 Bot::footwork(const State& state, const Enemy& target) {
    const vec3 feet = state.player.position;
    const vec3 toward = unitOr(flattened(target.position - feet));
    const bool close = levelDistance(feet, target.position) < kAimsBeyond;
    const vec3 way = unitOr(rightOf(toward) * strafe_ - toward * (close ? 0.7F : 0));
    const bool blocked = !world_.paths.isStraight(feet, feet + way * 1.5F);
    if (blocked || random_.chance(kTickSeconds / 1.2F)) {
        strafe_ = -strafe_;
    }
    return blocked ? vec3(0) : way;
}

void Bot::fight(const State& state, const Enemy& target, Input& input) {
    const Player& player = state.player;
    targetId_ = target.id;
    const vec3 point = visiblePart(world_, player, target).value_or(middleOf(target));
    const float distance = glm::distance(point, player.eye());
    const vec2 twitch = random_.direction();
    aimError_ = aimError_ * 0.95F + twitch * (kAimWander * 0.4F);
    // Its turn lags, so it looks ahead by as much.
    const vec3 lead = (target.velocity - player.velocity) / kTurnEagerness;
    const vec2 wanted = anglesOf(point + lead - player.eye()) + aimError_;
    turnTo(player, wanted, input);
    const vec3 sightLine = lookDirection(player.yaw + input.turn.x, player.pitch + input.turn.y);
    const float miss = glm::distance(player.eye() + sightLine * distance, point);

    const bool unarmed = state.rifle.magazine + state.rifle.reserve == 0;
    input.buttons.set(Button::Aim, distance > kAimsBeyond);
    input.buttons.set(Button::Fire, miss < 0.6F);
    if (distance < kMeleeReach) {
        tap(state, Button::Melee, input);
    }
    // Once the exit is open it fights its way there, and stands only against what is close.
    const bool leaves = state.progress.exitOpen && distance > 2 * kAimsBeyond;
    if (shelter_ || unarmed || leaves) {
        input.buttons.set(Button::Aim, false);
        walk(player, wayTo(state, shelter_ ? *shelter_ : objective(state)), input);
    } else {
        walk(player, footwork(state, target), input);
    }
}

/// A crate when it runs low, or a wreck that lies near.
std::optional<vec3> Bot::findSupplies(const State& state) const {
    constexpr float kWorthADetour = 8;  // metres
    const RifleTuning& tuning = world_.mission.tuning.rifle;
    const auto reserve = static_cast<float>(state.rifle.reserve);
    std::optional<vec3> best;
    float nearest = reserve < 3 * tuning.magazine ? kLongAgo : kWorthADetour;
    const auto consider = [&](vec3 place) {
        const Spot* spot = world_.paths.spotNear(place, 1);
        const float distance = glm::distance(place, state.player.position);
        if (spot != nullptr && distance < nearest &&
            legs_.regionAt(spot->position) == legs_.regionAt(state.player.position)) {
            best = spot->position;
            nearest = distance;
        }
    };
    if (reserve >= tuning.mostReserve - 2 * tuning.magazine) {
        return best;
    }
    for (std::size_t crate = 0; crate < world_.mission.crates.size(); ++crate) {
        if (!state.progress.cratesEmptied.has(crate)) {
            consider(world_.mission.crates[crate].position);
        }
    }
    for (const Enemy& wreck : state.enemies) {
        if (wreck.holdsRounds && tuning.salvage > 0 &&
            glm::distance(wreck.position, state.player.position) < kWorthADetour) {
            consider(wreck.position);
        }
    }
    return best;
}

/// It keeps an errand until it is done, so that it never wavers between two.
vec3 Bot::objective(const State& state) {
    const vec3 feet = state.player.position;
    if (errand_ && glm::distance(*errand_, feet) > 2 * kArrived) {
        return *errand_;
    }
    errand_ = findSupplies(state);
    const std::vector<Spot>& spots = world_.paths.grid().spots;
    if (!hasMission(world_) && !spots.empty()) {
        const Spot& spot = spots[random_.below(static_cast<int>(spots.size()))];
        errand_ = spot.region == 0 ? spot.position : feet;
    }
    if (errand_) {
        return *errand_;
    }
    if (site_ == nullptr) {
        site_ = chooseSite(state);
    }
    if (site_ == nullptr) {
        return feet;
    }
    step_ = doors_.toward(state, site_->position);
    return step_ ? step_->place : std::exchange(site_, nullptr)->position;
}

void Bot::workTrigger(const State& state, Input& input) const {
    if (!step_ || step_->trigger < 0) {
        return;
    }
    const Player& player = state.player;
    if (state.works.inReach == step_->trigger) {
        tap(state, Button::Use, input);
    } else if (glm::distance(player.position, step_->place) < kArrived) {
        const vec3 centre = world_.wiring->triggers()[step_->trigger].region.centre;
        turnTo(player, anglesOf(centre - player.eye()), input);
        walk(player, flattened(step_->place - player.position), input);
    }
}

/// The nearest, but it leaves for last what lies below a drop from which no way leads back.
const Site* Bot::chooseSite(const State& state) const {
    const std::vector<Site>& sites =
        state.progress.exitOpen ? world_.mission.exits : world_.mission.relays;
    const auto isWanted = [&](const Site& site) {
        return state.progress.exitOpen || !state.progress.relaysCut.has(&site - sites.data());
    };
    const auto leads = [&](vec3 from, vec3 to) {
        constexpr float kOnGrid = 3;  // metres
        const Spot* first = world_.paths.spotNear(from, kOnGrid);
        const Spot* second = world_.paths.spotNear(to, kOnGrid);
        return first == nullptr || second == nullptr ||
               leadsTo(world_.paths.grid(), first->region, second->region);
    };
    const Site* best = nullptr;
    std::tuple<bool, bool, float> least;
    for (const Site& site : sites) {
        if (!isWanted(site)) {
            continue;
        }
        const bool strands =
            !state.progress.exitOpen && std::ranges::any_of(sites, [&](const Site& other) {
                return isWanted(other) && !leads(site.position, other.position);
            });
        const std::tuple cost(
            !leads(state.player.position, site.position) || !doors_.toward(state, site.position),
            strands, glm::distance(site.position, chosenFrom_));
        if (best == nullptr || cost < least) {
            best = &site;
            least = cost;
        }
    }
    return best;
}

/// With nothing to shoot at.
void Bot::proceed(const State& state, Input& input) {
    const Player& player = state.player;
    const Contact& latest = *std::ranges::min_element(contacts_, {}, [&](const Contact& contact) {
        return std::pair(contact.age, glm::distance(contact.position, player.position));
    });
    const bool wary = latest.age < kMemory;
    // The music tells anyone that a wave is on.
    const bool awaitsWave =
        state.progress.threat > 0.2F && quiet_ < kWaitsForWave && !state.progress.exitOpen;
    const bool rests = player.health < kRestsBelow && player.sinceHurt < kWaitsForWave;
    const bool stays = (wary || awaitsWave || rests) && sinceAchievement_ < kPatience;
    const bool cuts = !stays && state.progress.relayInReach >= 0;
    vec3 way(0);
    if (shelter_) {
        way = wayTo(state, *shelter_);
    } else if (!cuts && (!stays || state.rifle.reserve == 0)) {
        way = wayTo(state, objective(state));
    }

    if (wary) {
        turnTo(player, anglesOf(latest.position - player.eye()), input);
    } else if (way != vec3(0)) {
        const float off = turnTo(player, {anglesOf(way).x, 0}, input);
        input.buttons.set(Button::Sprint, off < 0.2F && quiet_ > kMemory * 2);
    } else if (cuts) {
        turnTo(player, {world_.mission.relays[state.progress.relayInReach].yaw, 0}, input);
    } else {
        constexpr float kScan = 0.08F;  // radians ahead of the view
        turnTo(player, {player.yaw + kScan * strafe_, 0}, input);
    }
    walk(player, way, input);
    input.buttons.set(Button::Use, cuts);
    if (latest.age > 1 &&
        static_cast<float>(state.rifle.magazine) < world_.mission.tuning.rifle.magazine * 0.7F) {
        tap(state, Button::Reload, input);
    }
}

Input Bot::nextInput(const State& state) {
    Input input;
    if (state.progress.outcome != Outcome::Playing) {
        if (state.progress.outcome == Outcome::Dead && state.progress.sinceEnd > kLiesDead &&
            retries_ < kMostRetries) {
            ++retries_;
            errand_.reset();
            site_ = nullptr;
            input.buttons.set(Button::Retry);
        }
        return input;
    }
    const int achievements = state.score.kills + state.progress.relaysCut.count();
    sinceAchievement_ += kTickSeconds;
    if (std::exchange(achievements_, achievements) != achievements) {
        sinceAchievement_ = 0;
        quiet_ = 0;
        site_ = nullptr;
    }
    if (state.progress.relaysCut.count() > 0) {
        chosenFrom_ = world_.mission.relays[state.checkpoint.lastRelay].position;
    }
    observe(state);
    if (legs_.crosses(state, input)) {
        return input;
    }
    if (state.player.health >= kHidesBelow || state.player.sinceHurt > kWaitsForWave) {
        shelter_.reset();
    } else if (state.player.sinceHurt == 0) {
        shelter_ = findShelter(state);
    }
    step_.reset();
    if (const Enemy* target = chooseTarget(state)) {
        fight(state, *target, input);
    } else {
        proceed(state, input);
    }
    workTrigger(state, input);
    // A door that is still opening is worth waiting for.
    if (legs_.isStuck() && std::ranges::none_of(state.works.doors, &DoorState::moving)) {
        input.buttons.set(Button::Jump);
    }
    return input;
}

}  // namespace salt::shooter::sim
