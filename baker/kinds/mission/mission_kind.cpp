#include "baker/kinds/mission/mission_kind.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "baker/kinds/mission/cast.hpp"
#include "baker/kinds/shared/ground.hpp"
#include "baker/kinds/shared/level_sounds.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/level/navigation.hpp"
#include "common/cache/mission/lines.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"
#include "common/core/text.hpp"

namespace salt::kinds::mission {
namespace {

using namespace pipeline;

constexpr int kMostPatrols = 16;  // which leaves slots for a wave
constexpr int kMostStops = 64;
constexpr int kMostLines = 16;
constexpr int kMostWaves = kMostRelays;
constexpr std::size_t kLongestText = 600;  // bytes
constexpr float kSnapReach = 4;            // metres
constexpr std::size_t kFoundEntrances = 6;

Param linesOf(std::string_view name, std::string_view help) {
    return param::listOf(param::text(name, "", help), kMostLines);
}

Schema waveFields() {
    return {
        param::integer("hounds", 3, 0, 200, "how many come in all"),
        param::integer("gulls", 1, 0, 200, "how many come in all"),
        param::integer("at_once", 3, 1, kMostEnemies,
                       "each pack brings those fighting up to this many"),
        param::number("interval", 3, 0.1, 120,
                      "seconds from one pack being nearly beaten to the next"),
        linesOf("radio", "said as the relay is cut"),
    };
}

Schema patrolFields() {
    return {
        param::choice("species", speciesNames(), "the kind of machine"),
        param::listOf(param::any("route", "markers' names, or points [x, y, z] on the floor"),
                      kMostStops)
            .required(),
        absoluteParam(),
    };
}

Schema radioFields() {
    const std::array<const char*, kCueCount> occasions = {
        "at the start",          "on being seen by a hound",        "on being seen by a gull",
        "on starting to cut",    "with less than a magazine spare", "on falling into the sea",
        "when a wave is beaten", "when the last relay is cut"};
    Schema fields;
    for (std::size_t cue = 0; cue < kCueCount; ++cue) {
        fields.push_back(linesOf(cueNames()[cue], occasions[cue]));
    }
    return fields;
}

Schema textFields() {
    MissionText text;
    Schema fields;
    for (const Phrase& phrase : phrasesOf(text)) {
        fields.push_back(param::text(phrase.name, *phrase.value, phrase.help));
    }
    return fields;
}

/// 0.1F as 0.1, so that messages and the manifest show what a person would write.
double asWritten(float number) {
    return Value(number).wideNumber();
}

Schema tuningFields() {
    Tuning tuning;
    Schema groups;
    for (const DialGroup& group : dialsOf(tuning)) {
        Schema fields;
        for (const Dial& dial : group.dials) {
            Param& field = fields.emplace_back(param::number(dial.name, asWritten(*dial.value),
                                                             asWritten(dial.min),
                                                             asWritten(dial.max), dial.help));
            field.type = dial.whole ? Param::Type::Integer : field.type;
        }
        groups.push_back(param::table(group.name, fields, group.help));
    }
    return groups;
}

Schema missionSchema() {
    return {
        param::table("text", textFields(), "the words on the screen"),
        param::mapOf(param::text("label", "", "what the compass calls each marker")),
        param::table("radio", radioFields(),
                     "lines, each \"SPEAKER: words\" or just words, said once"),
        param::mapOf(
            param::table("patrol", patrolFields(), "a machine that is there from the start")),
        param::listOf(
            param::table("wave", waveFields(), "what each cut brings in turn; the last repeats"),
            kMostWaves)
            .withDefault(Value::list({Value::table()})),
        param::table("tuning", tuningFields(), "how the game feels"),
    };
}

void checkTexts(const Value& value) {
    if (value.type() == Value::Type::Text && value.text().size() > kLongestText) {
        value.fail(fmt::format("a text of {} bytes is over the limit of {}", value.text().size(),
                               kLongestText));
    } else if (value.type() == Value::Type::List) {
        std::ranges::for_each(value.items(), checkTexts);
    } else if (value.type() == Value::Type::Table) {
        for (const std::string& key : value.keys()) {
            checkTexts(value[key]);
        }
    }
}

Speech addLines(const Value& lines, Mission& mission) {
    const int first = static_cast<int>(mission.lines.size());
    for (const Value& line : lines.items()) {
        mission.lines.push_back(splitLine(line.text()));
    }
    return {first, static_cast<int>(mission.lines.size())};
}

/// Turns the recipe's names and points into places where a body can stand.
class Surveyor {
  public:
    Surveyor(Level level, Navigation grid) : level_(std::move(level)), grid_(std::move(grid)) {}

    const Marker& marker(const std::string& name, const Value& blamed) const {
        if (const Marker* found = level_.findMarker(name)) {
            return *found;
        }
        std::vector<std::string> names;
        for (const Marker& known : level_.markers) {
            names.push_back(known.name);
        }
        blamed.fail(fmt::format("there is no marker '{}'{}", name, suggest(name, names)));
    }

    std::vector<Site> sites(std::string_view kind, std::size_t most, const Value& labels) const {
        std::vector<Site> found;
        for (const Marker& each : level_.markers) {
            if (each.kind == kind) {
                const Value* label = labels.find(each.name);
                found.push_back({each.name, label != nullptr ? label->text() : each.kind,
                                 floorNear(each.position).value_or(each.position), each.yaw,
                                 each.radius});
            }
        }
        if (found.size() > most) {
            labels.fail(
                fmt::format("the level has {} markers of the kind \"{}\", over the limit of {}",
                            found.size(), kind, most));
        }
        return found;
    }

    vec3 stop(const Value& given, const Terrain& ground) const {
        const bool named = given.type() == Value::Type::Text;
        const auto floor =
            floorNear(named ? marker(given.text(), given).position : ground.standing(given.vec3()));
        if (!floor) {
            given.fail(fmt::format("there is no floor to walk on within {} m of {}", kSnapReach,
                                   toJson(given)));
        }
        return *floor;
    }

    /// The markers of the kind "enemy". Without any, spots far from the spawn and from each other.
    std::vector<vec3> entrances() const {
        std::vector<vec3> places;
        for (const Marker& each : level_.markers) {
            if (const auto floor = each.kind == "enemy" ? floorNear(each.position) : std::nullopt) {
                places.push_back(*floor);
            }
        }
        if (!places.empty() || grid_.spots.empty()) {
            return places;
        }
        std::vector<float> gaps(grid_.spots.size(), 1e30F);
        vec3 last = level_.spawn.position;
        while (places.size() < kFoundEntrances) {
            for (std::size_t id = 0; id < gaps.size(); ++id) {
                const Spot& spot = grid_.spots[id];
                gaps[id] =
                    isRoomy(spot) ? std::min(gaps[id], glm::distance(spot.position, last)) : 0;
            }
            last = grid_.spots[std::ranges::max_element(gaps) - gaps.begin()].position;
            places.push_back(last);
        }
        return places;
    }

  private:
    static bool isRoomy(const Spot& spot) { return spot.region == 0 && spot.clearance > 0.8F; }

    /// A seed may have dropped a crate on the very point, so the floor beside it is preferred to
    /// its top.
    std::optional<vec3> floorNear(vec3 point) const {
        constexpr float kOffTheFloor = 1;  // metres
        std::optional<vec3> best;
        float least = kSnapReach;
        for (const Spot& spot : grid_.spots) {
            const float cost =
                glm::distance(spot.position, point) + (spot.region == 0 ? 0 : kOffTheFloor);
            if (cost < least) {
                least = cost;
                best = spot.position;
            }
        }
        return best;
    }

    Level level_;
    Navigation grid_;
};

Patrol surveyPatrol(const Surveyor& surveyor, const Value& given, const std::vector<Site>& relays,
                    const Terrain& ground) {
    Patrol patrol{.species = readSpecies(given["species"])};
    for (const Value& stop : given["route"].items()) {
        patrol.route.push_back(surveyor.stop(stop, given["absolute"].flag() ? Terrain() : ground));
    }
    if (patrol.route.empty()) {
        given["route"].fail("'route' needs at least one stop");
    }
    const auto nearest = std::ranges::min_element(relays, {}, [&](const Site& relay) {
        return glm::distance(relay.position, patrol.route.front());
    });
    patrol.relay = relays.empty() ? -1 : static_cast<int>(nearest - relays.begin());
    return patrol;
}

const Blob& levelFile(Job& job, std::string_view path) {
    for (const OutputFile& file : job.input("level")) {
        if (file.path == path) {
            return file.contents;
        }
    }
    fail("the level has no {}", path);
}

Output generateMission(Job& job, const Terrain& ground) {
    const Value& params = job.params();
    const Level level = readLevel(parseJson(asText(levelFile(job, kLevelPath)), kLevelPath));
    const Surveyor surveyor(level,
                            readNavigation(levelFile(job, kNavigationPath), kNavigationPath));
    const Value& labels = params["label"];
    for (const std::string& name : labels.keys()) {
        surveyor.marker(name, labels[name]);
    }
    Mission mission{.text = readMissionText(params["text"]),
                    .relays = surveyor.sites("relay", kMostRelays, labels),
                    .exits = surveyor.sites("exit", kMostRelays, labels),
                    .crates = surveyor.sites("ammo", kMostCrates, labels),
                    .tuning = readTuning(params["tuning"]),
                    .seed = job.seed()};
    if (!mission.relays.empty()) {
        mission.entrances = surveyor.entrances();
    }
    for (const std::string& name : params["patrol"].keys()) {
        mission.patrols.push_back(
            surveyPatrol(surveyor, params["patrol"][name], mission.relays, ground));
    }
    for (const Value& wave : params["wave"].items()) {
        mission.waves.push_back({wave["hounds"].integer(), wave["gulls"].integer(),
                                 wave["at_once"].integer(), wave["interval"].number(),
                                 addLines(wave["radio"], mission)});
    }
    for (std::size_t cue = 0; cue < kCueCount; ++cue) {
        mission.cues[cue] = addLines(params["radio"][cueNames()[cue]], mission);
    }
    Output output{.files = {{kMissionPath, toBlob(toIndentedJson(toValue(mission)))}},
                  .needs = machinesOf(mission)};
    if (params["brings_sounds"].flag()) {
        std::ranges::copy(soundsOf(mission, level), std::back_inserter(output.needs));
    }
    return output;
}

Plan planMission(Request& request) {
    Value params = resolve(missionSchema(), request.table());
    checkTexts(params);
    params.set("brings_sounds", !choosesOwnSounds(request));
    if (const auto count = params["patrol"].keys().size(); count > kMostPatrols) {
        params["patrol"].fail(
            fmt::format("there are {} patrols, over the limit of {}", count, kMostPatrols));
    }
    std::vector<std::string> inputs = {"level"};
    const LoadGround loadGround = planGround(request, inputs);
    return {
        .generator = "mission",
        .params = params,
        .inputs = inputs,
        .needs = {"mesh/hands", "mesh/rifle"},
        .generate = [loadGround](Job& job) { return generateMission(job, loadGround(job, 0)); }};
}

std::vector<GeneratorInfo> describeMission() {
    return {{"mission", "patrols, waves, radio, text and tuning", missionSchema()}};
}

}  // namespace

AssetKind missionKind() {
    return {.section = "level/mission",
            .single = true,
            .plan = planMission,
            .describe = describeMission};
}

}  // namespace salt::kinds::mission
