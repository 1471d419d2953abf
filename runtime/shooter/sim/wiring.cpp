#include "runtime/shooter/sim/wiring.hpp"

#include <algorithm>

#include "common/cache/collision/shapes.hpp"
#include "common/cache/mission/lines.hpp"
#include "runtime/shooter/sim/triggers.hpp"

namespace salt::shooter::sim {

Wiring::Wiring(Triggers baked, Level& level, const Navigation& grid, Mission& mission)
    : baked_(std::move(baked)),
      doorways_(grid, baked_.doors),
      firstLine_(static_cast<int>(mission.lines.size())),
      shares_(baked_.doors.size(), -1) {
    std::vector<bool> moves(level.colliders.size());
    for (const Door& door : baked_.doors) {
        std::vector<Collider>& leaf = leaves_.emplace_back();
        for (const std::size_t index : door.colliders) {
            moves[index] = true;
            leaf.push_back(level.colliders[index]);
            leaf.back().owner.clear();  // only the baker's messages need it
        }
        posed_.insert(posed_.end(), leaf.begin(), leaf.end());
    }
    std::vector<Collider> fixed;
    for (std::size_t index = 0; index < moves.size(); ++index) {
        if (!moves[index]) {
            fixed.push_back(std::move(level.colliders[index]));
        }
    }
    level.colliders = std::move(fixed);

    for (const Trigger& trigger : baked_.triggers) {
        const int first = static_cast<int>(mission.lines.size());
        std::ranges::transform(trigger.lines, std::back_inserter(mission.lines), splitLine);
        speeches_.push_back({first, static_cast<int>(mission.lines.size())});
        const auto relay = std::ranges::find(mission.relays, trigger.marker, &Site::marker);
        relays_.push_back(
            relay == mission.relays.end() ? -1 : static_cast<int>(relay - mission.relays.begin()));
    }
}

void Wiring::pose(const World& world, const Works& works) const {
    bool hasMoved = false;
    auto posed = posed_.begin();
    for (std::size_t door = 0; door < leaves_.size(); ++door) {
        const float share = works.doors[door].share;
        if (std::exchange(shares_[door], share) != share) {
            const mat4 where = baked_.doors[door].moved(share);
            std::ranges::transform(leaves_[door], posed, [&](const Collider& collider) {
                return share == 0 ? collider : transformed(collider, where);
            });
            hasMoved = true;
        }
        posed += std::ssize(leaves_[door]);
    }
    if (hasMoved) {
        world.collision.setMoving(posed_);
    }
    world.paths.setDoors(openDoors(works));
}

World wiredWorld(Level level, Navigation grid, Mission mission, Triggers triggers) {
    auto wiring = std::make_shared<const Wiring>(std::move(triggers), level, grid, mission);
    World world(std::move(level), std::move(grid), std::move(mission));
    world.paths.addDoors(wiring->doorways(), wiring->doors());
    world.wiring = std::move(wiring);
    poseDoors(world, worksAt(world, {}));
    return world;
}

DoorSet openDoors(const Works& works) {
    constexpr float kWideEnough = 0.8F;
    DoorSet open;
    for (std::size_t door = 0; door < kDoorSlots; ++door) {
        open[door] = works.doors[door].open && works.doors[door].share >= kWideEnough;
    }
    return open;
}

}  // namespace salt::shooter::sim
