#include "runtime/shooter/sim/objectives.hpp"

#include "runtime/shooter/sim/combat.hpp"
#include "runtime/shooter/sim/door_plans.hpp"
#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::sim {
namespace {

// Metres and seconds.
constexpr float kSiteHeight = 1.5F;
constexpr float kSalvageReach = 1.8F;
constexpr float kNearestEntrance = 14;
constexpr float kFirstArrival = 3.5F;
constexpr float kGapInPack = 0.5F;
constexpr float kJustEntered = 6;
constexpr float kUndoTime = 2;  // in which a cut that was let go of is lost
constexpr float kShortestLine = 1.6F;
constexpr float kTimePerLetter = 0.055F;
constexpr float kThreatRise = 1.5F;
constexpr float kThreatFall = 8;

constexpr float kFullThreat = 4;  // machines

bool isAt(const Site& site, vec3 feet) {
    return levelDistance(site.position, feet) <= site.radius &&
           std::abs(site.position.y - feet.y) <= kSiteHeight;
}

/// The same, and not through a wall.
bool canTouch(const Tick& tick, const Site& site) {
    const Player& player = tick.state.player;
    return isAt(site, player.position) &&
           tick.world.collision.isClear(player.eye(), site.position + vec3(0, kSiteHeight, 0),
                                        Ray::Body);
}

/// If too much is waiting to be said, the oldest is dropped.
void queueSpeech(Radio& radio, Speech speech) {
    if (speech.first == speech.end) {
        return;
    }
    auto free = std::ranges::find_if(radio.waiting, [](Speech it) { return it.first == it.end; });
    if (free == radio.waiting.end()) {
        free = std::shift_left(radio.waiting.begin(), radio.waiting.end(), 1);
    }
    *free = speech;
}

void cue(const Tick& tick, Cue which) {
    const auto index = static_cast<std::size_t>(which);
    if (!tick.state.radio.said.has(index)) {
        tick.state.radio.said.set(index);
        queueSpeech(tick.state.radio, tick.world.mission.cues[index]);
    }
}

void playRadio(const Tick& tick) {
    Radio& radio = tick.state.radio;
    if (radio.line >= 0 && (radio.shownFor += kTickSeconds) < radio.length) {
        return;
    }
    radio.line = -1;
    Speech& next = radio.waiting.front();
    if (next.first == next.end) {
        return;
    }
    radio.line = next.first++;
    radio.shownFor = 0;
    const auto letters = static_cast<float>(tick.world.mission.lines[radio.line].text.size());
    radio.length = kShortestLine + letters * kTimePerLetter;
    tick.emit({.type = EventType::Radio, .position = tick.state.player.eye(), .index = radio.line});
    if (next.first == next.end) {
        *std::shift_left(radio.waiting.begin(), radio.waiting.end(), 1) = {};
    }
}

int waveIndex(const Tick& tick) {
    return std::min(tick.state.progress.relaysCut.count(),
                    static_cast<int>(tick.world.mission.waves.size())) -
           1;
}

void sendWave(const Tick& tick) {
    const int index = waveIndex(tick);
    if (index < 0) {
        return;
    }
    const Wave& wave = tick.world.mission.waves[index];
    queueSpeech(tick.state.radio, wave.radio);
    if (!tick.world.mission.entrances.empty()) {
        Progress& progress = tick.state.progress;
        progress.houndsToCome += wave.hounds;
        progress.gullsToCome += wave.gulls;
        progress.untilArrival = kFirstArrival;
        tick.emit({.type = EventType::Wave, .position = tick.state.player.eye(), .index = index});
    }
}

/// Out of sight and not too near, if there is such a one; of those, the nearer more often, and
/// seldom the one that another has just used. One behind a shut door comes last.
vec3 chooseEntrance(const Tick& tick) {
    constexpr float kInSight = 1000;
    const Player& player = tick.state.player;
    vec3 best(0);
    float least = 1e30F;
    for (const vec3 entrance : tick.world.mission.entrances) {
        const float distance = glm::distance(entrance, player.position);
        const bool used = std::ranges::any_of(tick.state.enemies, [&](const Enemy& enemy) {
            return enemy.isAlive() && levelDistance(enemy.position, entrance) < kJustEntered;
        });
        const float whim = tick.state.random.range(0.6F, 1.4F) + (used ? 1.0F : 0.0F);
        const bool seen = tick.world.collision.isClear(player.eye(), entrance + vec3(0, 1, 0));
        const float cost = !leadsToPlayer(tick.world, tick.state, entrance)
                               ? 3 * kInSight + distance
                           : distance < kNearestEntrance ? 2 * kInSight - distance
                           : seen                        ? kInSight - distance * whim
                                                         : distance * whim;
        if (cost < least) {
            least = cost;
            best = entrance;
        }
    }
    return best;
}

int countHunters(const State& state) {
    return static_cast<int>(std::ranges::count_if(state.enemies, [](const Enemy& enemy) {
        return enemy.isAlive() && (enemy.mind.patrol < 0 || enemy.awareness == Awareness::Engage);
    }));
}

/// A wave comes in packs, each once the last is nearly beaten, so that a fight has peaks and lulls.
void admitArrivals(const Tick& tick) {
    State& state = tick.state;
    Progress& progress = state.progress;
    const int toCome = progress.houndsToCome + progress.gullsToCome;
    if (toCome == 0) {
        return;
    }
    const Wave& wave = tick.world.mission.waves[waveIndex(tick)];
    const int hunters = countHunters(state);
    if (progress.packToCome == 0 && hunters > wave.atOnce / 3) {
        return;
    }
    runDown(progress.untilArrival, kTickSeconds);
    if (progress.untilArrival > 0) {
        return;
    }
    if (progress.packToCome == 0) {
        progress.packToCome = std::clamp(wave.atOnce - hunters, 1, toCome);
    }
    const bool isHound = state.random.below(toCome) < progress.houndsToCome;
    const vec3 entrance = chooseEntrance(tick);
    if (spawnEnemy(state, isHound ? Species::Hound : Species::Gull, entrance,
                   anglesOf(state.player.position - entrance).x) != nullptr) {
        --(isHound ? progress.houndsToCome : progress.gullsToCome);
    }
    progress.untilArrival = --progress.packToCome > 0 ? kGapInPack : wave.interval;
}

void finishCut(const Tick& tick, int relay) {
    State& state = tick.state;
    Progress& progress = state.progress;
    progress.relaysCut.set(relay);
    progress.cratesEmptied = {};
    progress.cutting = 0;
    progress.relayInReach = -1;
    state.checkpoint = {state.checkpoint.difficulty,
                        progress.relaysCut,
                        relay,
                        state.rifle.magazine + state.rifle.reserve,
                        state.score,
                        state.works};
    const vec3 place = tick.world.mission.relays[relay].position;
    tick.emit({.type = EventType::RelayCut, .position = place, .index = relay});
    tick.emit({EventType::Checkpoint, place});
    sendWave(tick);
}

void workRelays(const Tick& tick, bool holdsUse) {
    const std::vector<Site>& relays = tick.world.mission.relays;
    Progress& progress = tick.state.progress;
    const int before = std::exchange(progress.relayInReach, -1);
    for (int relay = 0; relay < std::ssize(relays); ++relay) {
        if (!progress.relaysCut.has(relay) && canTouch(tick, relays[relay])) {
            progress.relayInReach = relay;
        }
    }
    const int relay = progress.relayInReach;
    if (relay != before) {
        progress.cutting = 0;
    }
    if (relay < 0 || !holdsUse) {
        runDown(progress.cutting, kTickSeconds / kUndoTime);
        return;
    }
    if (relay != before || !tick.state.held.has(Button::Use)) {
        tick.emit(
            {.type = EventType::CutStart, .position = relays[relay].position, .index = relay});
        cue(tick, Cue::Cutting);
    }
    progress.cutting += kTickSeconds / tick.tuning().player.cutTime;
    if (progress.cutting >= 1) {
        finishCut(tick, relay);
    }
}

/// Returns whether there was room for any.
bool takeRounds(const Tick& tick, vec3 place, float offered) {
    Rifle& rifle = tick.state.rifle;
    const int room = static_cast<int>(tick.tuning().rifle.mostReserve) - rifle.reserve;
    const int rounds = std::min(static_cast<int>(offered), room);
    if (rounds > 0) {
        rifle.reserve += rounds;
        tick.emit({.type = EventType::Pickup, .position = place, .index = rounds});
    }
    return rounds > 0;
}

void gatherAmmunition(const Tick& tick) {
    State& state = tick.state;
    const RifleTuning& tuning = tick.tuning().rifle;
    const std::vector<Site>& crates = tick.world.mission.crates;
    // A crate is not spent on less than a magazine.
    const float worthwhile = std::max(tuning.mostReserve - tuning.magazine, 0.0F);
    for (std::size_t crate = 0; crate < crates.size(); ++crate) {
        if (!state.progress.cratesEmptied.has(crate) &&
            state.rifle.reserve <= static_cast<int>(worthwhile) && canTouch(tick, crates[crate]) &&
            takeRounds(tick, crates[crate].position, tuning.mostReserve)) {
            state.progress.cratesEmptied.set(crate);
        }
    }
    for (Enemy& wreck : state.enemies) {
        if (wreck.holdsRounds &&
            glm::distance(wreck.position, state.player.position) < kSalvageReach) {
            wreck.holdsRounds = !takeRounds(tick, wreck.position, tuning.salvage);
        }
    }
}

void comment(const Tick& tick) {
    const State& state = tick.state;
    const Progress& progress = state.progress;
    for (const Enemy& enemy : state.enemies) {
        if (enemy.isAlive() && enemy.awareness == Awareness::Engage && enemy.mind.seesPlayer) {
            cue(tick, enemy.species == Species::Hound ? Cue::Hound : Cue::Gull);
        }
    }
    if (state.rifle.reserve < static_cast<int>(tick.tuning().rifle.magazine)) {
        cue(tick, Cue::LowAmmo);
    }
    if (state.player.adrift > 0) {
        cue(tick, Cue::Rescue);
    }
    if (progress.relaysCut.count() > 0 && !progress.exitOpen && countHunters(state) == 0 &&
        progress.houndsToCome + progress.gullsToCome == 0) {
        cue(tick, Cue::Clear);
    }
}

void watchExit(const Tick& tick) {
    const Mission& mission = tick.world.mission;
    Progress& progress = tick.state.progress;
    if (progress.relaysCut.count() < std::ssize(mission.relays) ||
        (mission.relays.empty() && mission.exits.empty())) {
        return;
    }
    progress.exitOpen = true;
    cue(tick, Cue::ExitOpen);
    const vec3 feet = tick.state.player.position;
    if (mission.exits.empty() ||
        std::ranges::any_of(mission.exits, [&](const Site& exit) { return isAt(exit, feet); })) {
        progress.outcome = Outcome::Won;
        tick.emit({EventType::Won, feet});
    }
}

void gaugeThreat(const Tick& tick) {
    Progress& progress = tick.state.progress;
    const int coming = progress.houndsToCome + progress.gullsToCome > 0 ? 1 : 0;
    const auto machines = static_cast<float>(countHunters(tick.state) + coming);
    const float wanted = tick.isPlaying() ? std::min(machines / kFullThreat, 1.0F) : 0;
    progress.threat =
        approach(progress.threat, wanted,
                 kTickSeconds / (wanted > progress.threat ? kThreatRise : kThreatFall));
}

}  // namespace

void beginMission(const Tick& tick) {
    const Mission& mission = tick.world.mission;
    State& state = tick.state;
    for (int index = 0; index < std::ssize(mission.patrols); ++index) {
        const Patrol& patrol = mission.patrols[index];
        if (patrol.relay >= 0 && state.progress.relaysCut.has(patrol.relay)) {
            continue;
        }
        const vec3 start = patrol.route.front();
        const float yaw = anglesOf(patrol.route[1 % patrol.route.size()] - start).x;
        if (Enemy* enemy = spawnEnemy(state, patrol.species, start, yaw)) {
            enemy->mind.patrol = index;
        }
    }
    if (state.progress.relaysCut.count() == 0) {
        cue(tick, Cue::Start);
        return;
    }
    for (const Cue known : {Cue::Hound, Cue::Gull, Cue::Cutting}) {
        state.radio.said.set(static_cast<std::size_t>(known));
    }
    sendWave(tick);
}

void updateMission(const Tick& tick, const Input& input) {
    Progress& progress = tick.state.progress;
    gaugeThreat(tick);
    if (!tick.isPlaying()) {
        progress.sinceEnd = std::min(progress.sinceEnd + kTickSeconds, kLongAgo);
        progress.relayInReach = -1;
        progress.cutting = 0;
        tick.state.radio.line = -1;
        return;
    }
    ++tick.state.score.ticks;
    workRelays(tick, input.buttons.has(Button::Use));
    admitArrivals(tick);
    gatherAmmunition(tick);
    watchExit(tick);
    comment(tick);
    playRadio(tick);
}

}  // namespace salt::shooter::sim
