#include "common/cache/mission/mission.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace salt::inline cache {
namespace {

constexpr int kMissionFormat = 1;
constexpr std::size_t kMostInWave = 1000;

std::vector<Dial> playerDials(PlayerTuning& player) {
    return {
        {"walk_speed", &player.walkSpeed, 0.5F, 15, "metres a second"},
        {"sprint_speed", &player.sprintSpeed, 0.5F, 20, "metres a second"},
        {"crouch_speed", &player.crouchSpeed, 0.2F, 15, "metres a second"},
        {"heal_delay", &player.healDelay, 0, 600, "seconds unhurt before health returns"},
        {"heal_rate", &player.healRate, 0, 1000, "points a second"},
        {"fall_damage", &player.fallDamage, 0, 1000, "points for each metre fallen beyond 3.5"},
        {"sea_damage", &player.seaDamage, 0, 99, "points lost in the sea, which never kills"},
        {"cut_time", &player.cutTime, 0.1F, 60, "seconds to cut a relay"},
    };
}

std::vector<Dial> rifleDials(RifleTuning& rifle) {
    return {
        {"damage", &rifle.damage, 0, 10'000, "points a bullet"},
        {"weak_point_factor", &rifle.weakPointFactor, 1, 100, "multiplies a hit on the eye"},
        {"rounds_per_minute", &rifle.roundsPerMinute, 30, 1800, "with the trigger held"},
        {"magazine", &rifle.magazine, 1, 999, "rounds", true},
        {"starting_reserve", &rifle.startingReserve, 0, 9999, "spare rounds at the start", true},
        {"most_reserve", &rifle.mostReserve, 0, 9999, "spare rounds after a crate", true},
        {"salvage", &rifle.salvage, 0, 999, "rounds taken from a wreck", true},
        {"reload_time", &rifle.reloadTime, 0.3F, 20, "seconds"},
        {"empty_reload_time", &rifle.emptyReloadTime, 0.3F, 20,
         "seconds, with the bolt to release"},
        {"hip_spread", &rifle.hipSpread, 0, 15, "degrees, standing still"},
        {"aimed_spread", &rifle.aimedSpread, 0, 15, "degrees, down the sight"},
        {"bloom", &rifle.bloom, 0, 3, "degrees of spread that a shot adds"},
        {"recoil", &rifle.recoil, 0, 10, "degrees that a shot lifts the view"},
        {"melee_damage", &rifle.meleeDamage, 0, 10'000, "points a strike"},
    };
}

std::vector<Dial> enemyDials(EnemyTuning& enemy, Species species) {
    std::vector<Dial> dials = {
        {"health", &enemy.health, 1, 100'000, "points"},
        {"speed", &enemy.speed, 0.5F, 15, "metres a second in a fight"},
        {"sight", &enemy.sight, 1, 200, "metres at which it can notice the player"},
        {"range", &enemy.range, 3, 60, "metres from which it likes to fire"},
        {"warning", &enemy.warning, 0.1F, 10, "seconds of signal before an attack"},
        {"burst", &enemy.burst, 1, 30, "bolts an attack", true},
        {"rest", &enemy.rest, 0, 60, "seconds between attacks"},
        {"bolt_speed", &enemy.boltSpeed, 2, 110, "metres a second"},
        {"bolt_damage", &enemy.boltDamage, 0, 1000, "points"},
        {"spread", &enemy.spread, 0, 20, "degrees"},
    };
    if (species == Species::Hound) {
        dials.push_back({"ram_damage", &enemy.ramDamage, 0, 1000, "points for a lunge that lands"});
    }
    return dials;
}

std::vector<Dial> difficultyDials(DifficultyTuning& difficulty) {
    return {
        {"damage", &difficulty.damage, 0, 100, "multiplies what the machines do to the player"},
        {"enemy_health", &difficulty.enemyHealth, 0.01F, 100, "multiplies their health"},
        {"warning", &difficulty.warning, 0.1F, 10, "multiplies their signals' length"},
        {"attackers", &difficulty.attackers, 1, kMostEnemies, "how many attack at once", true},
    };
}

template <typename Items, typename Write>
Value writeAll(const Items& items, Write write) {
    Value list = Value::list();
    for (const auto& item : items) {
        list.push(write(item));
    }
    return list;
}

template <typename Read>
auto readAll(const Value& list, Read read, std::size_t most = 100'000) {
    if (list.items().size() > most) {
        list.fail(fmt::format("a list has more than {} entries", most));
    }
    std::vector<decltype(read(list))> items;
    for (const Value& item : list.items()) {
        items.push_back(read(item));
    }
    return items;
}

Value writeSite(const Site& site) {
    return Value::table({{"marker", site.marker},
                         {"label", site.label},
                         {"position", site.position},
                         {"yaw", site.yaw},
                         {"radius", site.radius}});
}

Site readSite(const Value& site) {
    return {site["marker"].text(), site["label"].text(), site["position"].vec3(),
            site["yaw"].number(), site["radius"].number()};
}

Value writePatrol(const Patrol& patrol) {
    return Value::table({{"species", speciesNames()[static_cast<std::size_t>(patrol.species)]},
                         {"route", Value::listOf(patrol.route)},
                         {"relay", patrol.relay}});
}

vec3 readPoint(const Value& point) {
    return point.vec3();
}

Patrol readPatrol(const Value& value) {
    Patrol patrol{readSpecies(value["species"]), readAll(value["route"], readPoint),
                  value["relay"].integer()};
    if (patrol.route.empty() || patrol.relay < -1 || patrol.relay >= kMostRelays) {
        value.fail("a patrol has no route, or names no relay");
    }
    return patrol;
}

Value writeSpeech(Speech speech) {
    return Value::table({{"first", speech.first}, {"end", speech.end}});
}

Speech readSpeech(const Value& speech, std::size_t lines) {
    const std::size_t end = speech["end"].index(lines + 1);
    return {static_cast<int>(speech["first"].index(end + 1)), static_cast<int>(end)};
}

Value writeWave(const Wave& wave) {
    return Value::table({{"hounds", wave.hounds},
                         {"gulls", wave.gulls},
                         {"at_once", wave.atOnce},
                         {"interval", wave.interval},
                         {"radio", writeSpeech(wave.radio)}});
}

Wave readWave(const Value& wave, std::size_t lines) {
    const auto count = [&](const char* key) {
        return static_cast<int>(wave[key].index(kMostInWave));
    };
    return {count("hounds"), count("gulls"), count("at_once"), wave["interval"].number(),
            readSpeech(wave["radio"], lines)};
}

Value writeTuning(Tuning tuning) {
    Value groups = Value::table();
    for (const DialGroup& group : dialsOf(tuning)) {
        Value& numbers = groups.set(group.name, Value::table());
        for (const Dial& dial : group.dials) {
            numbers.set(dial.name, *dial.value);
        }
    }
    return groups;
}

}  // namespace

const std::vector<std::string>& speciesNames() {
    static const std::vector<std::string> kNames = {"hound", "gull"};
    return kNames;
}

const std::vector<std::string>& cueNames() {
    static const std::vector<std::string> kNames = {"start",    "hound",  "gull",  "cutting",
                                                    "low_ammo", "rescue", "clear", "exit_open"};
    return kNames;
}

const std::vector<std::string>& difficultyNames() {
    static const std::vector<std::string> kNames = {"easy", "normal", "hard"};
    return kNames;
}

Species readSpecies(const Value& name) {
    const auto found = std::ranges::find(speciesNames(), name.text());
    if (found == speciesNames().end()) {
        name.fail(fmt::format("unknown species '{}'", name.text()));
    }
    return static_cast<Species>(found - speciesNames().begin());
}

std::vector<DialGroup> dialsOf(Tuning& tuning) {
    std::vector<DialGroup> groups = {
        {"player", "the player, who has 100 points of health", playerDials(tuning.player)},
        {"rifle", "the rifle", rifleDials(tuning.rifle)},
        {"hound", "the machine that walks", enemyDials(tuning.hound, Species::Hound)},
        {"gull", "the machine that flies", enemyDials(tuning.gull, Species::Gull)},
    };
    for (std::size_t index = 0; index < tuning.difficulties.size(); ++index) {
        groups.push_back({difficultyNames()[index], "a difficulty",
                          difficultyDials(tuning.difficulties[index])});
    }
    return groups;
}

Tuning readTuning(const Value& groups) {
    Tuning tuning;
    for (const DialGroup& group : dialsOf(tuning)) {
        for (const Dial& dial : group.dials) {
            const Value& given = groups[group.name][dial.name];
            *dial.value = given.number();
            if (*dial.value < dial.min || *dial.value > dial.max) {
                given.fail(fmt::format("{}.{} is out of range", group.name, dial.name));
            }
        }
    }
    return tuning;
}

std::vector<Phrase> phrasesOf(MissionText& text) {
    return {
        {"title", &text.title, "on the title screen"},
        {"briefing", &text.briefing, "under the title"},
        {"cut_relays", &text.cutRelays, "the objective while a relay is left"},
        {"reach_exit", &text.reachExit, "the objective after that"},
        {"cut_prompt", &text.cutPrompt, "beside the use key"},
        {"checkpoint", &text.checkpoint, "when the game is saved"},
        {"won", &text.won, "the debrief's heading"},
        {"debrief", &text.debrief, "under that heading"},
        {"dead", &text.dead, "on dying"},
    };
}

MissionText readMissionText(const Value& phrases) {
    MissionText text;
    for (const Phrase& phrase : phrasesOf(text)) {
        *phrase.value = phrases[phrase.name].text();
    }
    return text;
}

Value toValue(const Mission& mission) {
    MissionText text = mission.text;
    Value phrases = Value::table();
    for (const Phrase& phrase : phrasesOf(text)) {
        phrases.set(phrase.name, *phrase.value);
    }
    Value cues = Value::table();
    for (std::size_t cue = 0; cue < kCueCount; ++cue) {
        cues.set(cueNames()[cue], writeSpeech(mission.cues[cue]));
    }
    const auto writeLine = [](const RadioLine& line) {
        return Value::table({{"speaker", line.speaker}, {"text", line.text}});
    };
    return Value::table({
        {"format", kMissionFormat},
        {"text", phrases},
        {"relays", writeAll(mission.relays, writeSite)},
        {"exits", writeAll(mission.exits, writeSite)},
        {"crates", writeAll(mission.crates, writeSite)},
        {"entrances", Value::listOf(mission.entrances)},
        {"patrols", writeAll(mission.patrols, writePatrol)},
        {"waves", writeAll(mission.waves, writeWave)},
        {"lines", writeAll(mission.lines, writeLine)},
        {"cues", cues},
        {"tuning", writeTuning(mission.tuning)},
        {"seed", mission.seed},
    });
}

Mission readMission(const Value& document) {
    checkFormat(document, kMissionFormat);
    Mission mission;
    mission.text = readMissionText(document["text"]);
    mission.relays = readAll(document["relays"], readSite, kMostRelays);
    mission.exits = readAll(document["exits"], readSite);
    mission.crates = readAll(document["crates"], readSite, kMostCrates);
    mission.entrances = readAll(document["entrances"], readPoint);
    mission.patrols = readAll(document["patrols"], readPatrol, kMostEnemies);
    mission.lines = readAll(document["lines"], [](const Value& line) {
        return RadioLine{line["speaker"].text(), line["text"].text()};
    });
    const std::size_t lines = mission.lines.size();
    mission.waves =
        readAll(document["waves"], [&](const Value& wave) { return readWave(wave, lines); });
    for (std::size_t cue = 0; cue < kCueCount; ++cue) {
        mission.cues[cue] = readSpeech(document["cues"][cueNames()[cue]], lines);
    }
    mission.tuning = readTuning(document["tuning"]);
    mission.seed = static_cast<std::uint32_t>(document["seed"].index(1ULL << 32));
    return mission;
}

}  // namespace salt::inline cache
