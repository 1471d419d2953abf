#include "baker/kinds/mission/cast.hpp"

#include <algorithm>

#include "baker/kinds/shared/level_sounds.hpp"

namespace salt::kinds::mission {
namespace {

bool meets(const Mission& mission, Species species) {
    const auto brings = [&](const Wave& wave) {
        return (species == Species::Hound ? wave.hounds : wave.gulls) > 0;
    };
    return std::ranges::count(mission.patrols, species, &Patrol::species) > 0 ||
           (!mission.relays.empty() && std::ranges::any_of(mission.waves, brings));
}

}  // namespace

std::vector<std::string> machinesOf(const Mission& mission) {
    std::vector<std::string> ids;
    if (meets(mission, Species::Gull)) {
        ids.emplace_back("mesh/gull");
    }
    if (meets(mission, Species::Hound)) {
        ids.emplace_back("mesh/hound");
    }
    return ids;
}

std::vector<std::string> soundsOf(const Mission& mission, const Level& level) {
    std::vector<std::string> needs;
    const auto add = [&](bool isHeard, const std::vector<std::string>& names) {
        if (isHeard) {
            needSounds(needs, names);
        }
    };
    const auto has = [&](SurfaceType surface) {
        return std::ranges::count(level.colliders, surface, &Collider::surface) > 0;
    };
    const bool hounds = meets(mission, Species::Hound);
    const bool gulls = meets(mission, Species::Gull);

    add(true, {"ui_*", "radio", "music_pad", "room_yard"});
    add(true, {"jump", "land", "hurt", "heartbeat", "pickup", "sting_dead"});
    add(true, {"rifle_shot", "rifle_tail_outdoors", "rifle_dry_fire", "rifle_magazine_*",
               "rifle_bolt", "rifle_aim", "casing", "melee_*", "ricochet"});
    add(true, {"step_metal", "impact_metal"});  // the fence round the extent
    add(has(SurfaceType::Concrete) || has(SurfaceType::Glass),
        {"step_concrete", "impact_concrete"});
    add(has(SurfaceType::Gravel), {"step_gravel", "impact_gravel"});
    add(has(SurfaceType::Water) || level.sea || !level.pools.empty(),
        {"step_water", "impact_water"});
    add(has(SurfaceType::Wood), {"step_wood", "impact_wood"});
    add(has(SurfaceType::Soft), {"step_soft", "impact_soft"});
    add(has(SurfaceType::Glass), {"impact_glass"});
    add(has(SurfaceType::Ladder), {"step_ladder"});
    add(level.sea.has_value(), {"splash"});

    add(!mission.relays.empty(), {"relay_*", "sting_checkpoint", "sting_wave"});
    add(!mission.relays.empty() || !mission.exits.empty(), {"sting_won"});
    add(hounds || gulls, {"music_*", "hit_marker", "kill_marker", "explosion", "impact_robot",
                          "impact_weak_point", "impact_bolt"});
    add(hounds, {"hound_*", "whizz"});
    add(gulls, {"gull_*", "bolt_pass"});
    return needs;
}

}  // namespace salt::kinds::mission
