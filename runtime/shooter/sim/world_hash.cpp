#include "runtime/shooter/sim/world_hash.hpp"

#include <map>

#include "common/cache/collision/shapes.hpp"
#include "runtime/engine/replay/fingerprint.hpp"
#include "runtime/shooter/sim/wiring.hpp"

// Each struct is taken apart by a structured binding, which stops compiling when the struct gains a
// field. A field that is named but not added is one that the simulation must not read.
namespace salt::shooter::sim {
namespace {

using replay::Fingerprint;

void add(Fingerprint& print, const std::vector<Collider>& colliders) {
    std::map<const ColliderMesh*, std::uint32_t> meshes;
    print.addEach(colliders, [&](const Collider& collider) {
        const auto& [box, surface, shape, owner] = collider;
        print.add(box.min, box.max, surface);
        if (shape) {
            const auto& [kind, mesh, transform, inverse, mirrored] = *shape;
            print.add(kind, vec3(transform[0]), vec3(transform[1]), vec3(transform[2]),
                      vec3(transform[3]));
            const auto [known, isNew] = meshes.try_emplace(mesh.get(), meshes.size());
            print.add(known->second);
            if (isNew) {
                const auto& [positions, indices, runs] = *mesh;
                print.addEach(positions);
                print.addEach(indices);
            }
        }
    });
}

void add(Fingerprint& print, const Level& level) {
    const auto& [extent, ground, spawn, colliders, occluders, cameras, placements, lamps, labels,
                 indoors, roofHoles, markers, movers, sea, pools, hasSlab, hasTerrain, performers] =
        level;
    const auto& [position, yaw] = spawn;
    print.add(extent.min, extent.max, position, yaw, sea.has_value());
    if (sea) {
        const auto& [height, shores] = *sea;
        print.add(height);
    }
    for (const Pool& pool : pools) {
        const auto& [centre, size, turn, depth, colour, clarity, ripples] = pool;
        print.add(centre, size, turn, depth);
    }
    add(print, colliders);
}

void add(Fingerprint& print, const Navigation& grid) {
    const auto& [cellSize, origin, size, starts, spots, cover, passages, districtSize] = grid;
    print.add(cellSize, origin, size);
    print.addEach(starts);
    print.addEach(spots, [&](const Spot& spot) {
        const auto& [position, clearance, region, links] = spot;
        print.add(position, clearance, region);
        print.addEach(links);
    });
    print.addEach(cover, [&](const CoverPoint& point) {
        const auto& [spot, facing, peek] = point;
        print.add(spot, facing, peek);
    });
    // Only the bot, whose inputs a replay holds, takes passages.
    if (districtSize > 0) {
        print.add(districtSize);
    }
}

void add(Fingerprint& print, const PlayerTuning& tuning) {
    const auto& [walkSpeed, sprintSpeed, crouchSpeed, healDelay, healRate, fallDamage, seaDamage,
                 cutTime] = tuning;
    print.add(walkSpeed, sprintSpeed, crouchSpeed, healDelay, healRate, fallDamage, seaDamage,
              cutTime);
}

void add(Fingerprint& print, const RifleTuning& tuning) {
    const auto& [damage, weakPointFactor, roundsPerMinute, magazine, startingReserve, mostReserve,
                 salvage, reloadTime, emptyReloadTime, hipSpread, aimedSpread, bloom, recoil,
                 meleeDamage] = tuning;
    print.add(damage, weakPointFactor, roundsPerMinute, magazine, startingReserve, mostReserve,
              salvage, reloadTime, emptyReloadTime, hipSpread, aimedSpread, bloom, recoil,
              meleeDamage);
}

void add(Fingerprint& print, const EnemyTuning& tuning) {
    const auto& [health, speed, sight, range, warning, burst, rest, boltSpeed, boltDamage, spread,
                 ramDamage] = tuning;
    print.add(health, speed, sight, range, warning, burst, rest, boltSpeed, boltDamage, spread,
              ramDamage);
}

void add(Fingerprint& print, const Tuning& tuning) {
    const auto& [player, rifle, hound, gull, difficulties] = tuning;
    add(print, player);
    add(print, rifle);
    add(print, hound);
    add(print, gull);
    print.addEach(difficulties, [&](const DifficultyTuning& difficulty) {
        const auto& [damage, enemyHealth, warning, attackers] = difficulty;
        print.add(damage, enemyHealth, warning, attackers);
    });
}

/// The radio's lines reach only State::radio, which steers nothing and is not in stateHash.
void add(Fingerprint& print, const Mission& mission) {
    const auto& [text, relays, exits, crates, entrances, patrols, waves, lines, cues, tuning,
                 seed] = mission;
    const auto addSite = [&](const Site& site) {
        const auto& [marker, label, position, yaw, radius] = site;
        print.add(position, radius);
    };
    print.addEach(relays, [&](const Site& relay) {
        addSite(relay);
        print.add(relay.yaw);
    });
    print.addEach(exits, addSite);
    print.addEach(crates, addSite);
    print.addEach(entrances);
    print.addEach(patrols, [&](const Patrol& patrol) {
        const auto& [species, route, relay] = patrol;
        print.add(species, relay);
        print.addEach(route);
    });
    print.addEach(waves, [&](const Wave& wave) {
        const auto& [hounds, gulls, atOnce, interval, radio] = wave;
        print.add(hounds, gulls, atOnce, interval);
    });
    add(print, tuning);
    print.add(seed);
}

void add(Fingerprint& print, const Wiring& wiring) {
    std::size_t index = 0;
    print.addEach(wiring.doors(), [&](const Door& door) {
        const auto& [mover, motion, pivot, middle, startsOpen, colliders, spots] = door;
        const auto& [node, kind, axis, angle, period, marker, distance] = motion;
        print.add(kind, axis, angle, period, distance, pivot, startsOpen);
        print.addEach(spots);
        add(print, wiring.leafOf(index++));
    });
    index = 0;
    print.addEach(wiring.triggers(), [&](const Trigger& trigger) {
        const auto& [name, when, region, marker, once, needs, doors, deed, closeAfter, prompt,
                     closePrompt, sound, lines] = trigger;
        const auto& [centre, size, yaw, round] = region;
        print.add(when, centre, size, yaw, round, wiring.relayOf(index++), once, deed, closeAfter);
        print.addEach(needs);
        print.addEach(doors);
    });
}

}  // namespace

std::string worldHash(const World& world) {
    // The collision is made from the level.
    const auto& [level, mission, collision, paths, wiring] = world;
    Fingerprint print;
    add(print, level);
    add(print, paths.grid());
    add(print, mission);
    if (wiring) {
        add(print, *wiring);
    }
    return print.text();
}

}  // namespace salt::shooter::sim
