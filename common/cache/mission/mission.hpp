#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "common/cache/mission/tuning.hpp"
#include "common/core/value.hpp"
#include "common/math/vectors.hpp"

// What there is to do in a level, and every word that the game says about it. The baker has turned
// the recipe's marker names into places already.
namespace salt::inline cache {

constexpr const char* kMissionPath = "level/mission.json";

constexpr int kMostRelays = 8;
constexpr int kMostCrates = 32;
constexpr int kMostEnemies = 24;  ///< at once, wrecks included

enum class Species : std::uint8_t { Hound, Gull };

/// In the order of the enumeration.
const std::vector<std::string>& speciesNames();
Species readSpecies(const Value& name);

/// A relay, the exit or a crate of ammunition.
struct Site {
    std::string marker;  ///< its name in the level
    std::string label;   ///< for the compass
    vec3 position{0};    ///< on the floor, where a body can stand
    float yaw = 0;
    float radius = 1;
};

/// One machine that is there from the start.
struct Patrol {
    Species species = Species::Hound;
    std::vector<vec3> route;  ///< never empty; it starts at the first point
    int relay = -1;           ///< the nearest: once that is cut, a checkpoint leaves this one out
};

struct RadioLine {
    std::string speaker;  ///< may be empty
    std::string text;
};

/// Mission::lines from `first` up to `end`.
struct Speech {
    int first = 0;
    int end = 0;
};

/// What the radio answers, once a game each.
enum class Cue : std::uint8_t { Start, Hound, Gull, Cutting, LowAmmo, Rescue, Clear, ExitOpen };
constexpr std::size_t kCueCount = 8;

/// In the order of the enumeration.
const std::vector<std::string>& cueNames();

struct Wave {
    int hounds = 0;
    int gulls = 0;
    int atOnce = 4;      ///< each pack brings those fighting up to this many
    float interval = 2;  ///< seconds from one pack being nearly beaten to the next
    Speech radio;
};

struct MissionText {
    std::string title = "Saltworks";
    std::string briefing;
    std::string cutRelays = "Cut the relays";  ///< the objective while any is left
    std::string reachExit = "Reach the exit";  ///< the objective after that
    std::string cutPrompt = "Cut the relay";   ///< beside the use key
    std::string checkpoint = "Checkpoint";
    std::string won = "Mission complete";
    std::string debrief;
    std::string dead = "Signal lost";
};

/// One string of a MissionText, as a recipe knows it.
struct Phrase {
    const char* name = "";
    std::string* value = nullptr;
    const char* help = "";
};

std::vector<Phrase> phrasesOf(MissionText& text);

struct Mission {
    MissionText text;
    std::vector<Site> relays;
    /// Reaching any wins, once the relays are cut. With none, cutting the last relay wins; with
    /// no relays either, the level is a place to walk in and the game never ends.
    std::vector<Site> exits;
    std::vector<Site> crates;
    std::vector<vec3> entrances;  ///< where waves come in
    std::vector<Patrol> patrols;
    std::vector<Wave> waves;  ///< the first cut brings the first, and so on; the last repeats
    std::vector<RadioLine> lines;
    std::array<Speech, kCueCount> cues{};
    Tuning tuning;
    std::uint32_t seed = 0;
};

/// The contents of mission.json.
Value toValue(const Mission& mission);
Mission readMission(const Value& document);

// Parts of it, which a resolved recipe holds in the same form.
MissionText readMissionText(const Value& phrases);
Tuning readTuning(const Value& groups);

}  // namespace salt::inline cache
