#include "runtime/shooter/sim/triggers.hpp"

#include <algorithm>

#include "runtime/shooter/sim/doors.hpp"
#include "runtime/shooter/sim/movement.hpp"
#include "runtime/shooter/sim/wiring.hpp"

namespace salt::shooter::sim {
namespace {

/// One has left only this far outside, so that standing on its edge sets nothing off twice.
constexpr float kLeeway = 0.25F;  // metres

/// It is about what has just happened, so it goes before what is waiting, and is not said twice.
void interject(Radio& radio, Speech speech) {
    const auto isIn = [&](int line) { return line >= speech.first && line < speech.end; };
    if (speech.first == speech.end || isIn(radio.line) ||
        std::ranges::any_of(radio.waiting,
                            [&](Speech it) { return it.first != it.end && isIn(it.first); })) {
        return;
    }
    std::shift_right(radio.waiting.begin(), radio.waiting.end(), 1);
    radio.waiting.front() = speech;
}

bool wouldMove(const Trigger& trigger, const Works& works) {
    const bool opens = wouldOpen(trigger, works);
    return std::ranges::any_of(trigger.doors,
                               [&](std::size_t door) { return works.doors[door].open != opens; });
}

/// A door that is open already needs no switch, no sound and no word.
bool hasEffect(const Trigger& trigger, std::size_t index, const Works& works) {
    return trigger.doors.empty() || !works.fired[index] || wouldMove(trigger, works);
}

void fire(const Tick& tick, std::size_t index) {
    const Wiring& wiring = *tick.world.wiring;
    const Trigger& trigger = wiring.triggers()[index];
    Works& works = tick.state.works;
    if (hasEffect(trigger, index, works)) {
        interject(tick.state.radio, wiring.speechOf(index));
    }
    if (trigger.doors.empty()) {
        tick.emit({.type = EventType::Trigger,
                   .position = trigger.region.centre,
                   .index = static_cast<int>(index)});
    } else if (wouldMove(trigger, works)) {
        tick.emit({.type = EventType::Trigger,
                   .position = middleOfDoor(tick, trigger.doors.front()),
                   .index = static_cast<int>(index)});
    }
    works.fired.set(index);
    const bool opens = wouldOpen(trigger, works);
    for (const std::size_t door : trigger.doors) {
        sendDoor(works.doors[door], opens, trigger.closeAfter);
    }
}

bool holds(const Tick& tick, const Trigger& trigger, std::size_t index) {
    const State& state = tick.state;
    if (trigger.when == Occasion::Marker) {
        const int relay = tick.world.wiring->relayOf(index);
        return relay >= 0 ? state.progress.relaysCut.has(relay) : state.progress.exitOpen;
    }
    const float gap = trigger.region.gapTo(state.player.position, bodyOf(state.player).height);
    return gap <= (state.works.held[index] ? kLeeway : 0);
}

/// Of several, the player means the one that they are near and look at.
float remoteness(const Player& player, const Trigger& trigger) {
    const vec3 looked = player.eye() + lookDirection(player.yaw, player.pitch);
    return glm::distance(looked, trigger.region.centre);
}

void watchTriggers(const Tick& tick, bool pressesUse) {
    const std::vector<Trigger>& triggers = tick.world.wiring->triggers();
    State& state = tick.state;
    Works& works = state.works;
    for (std::size_t index = 0; index < triggers.size(); ++index) {
        const Trigger& trigger = triggers[index];
        const bool isLive = isArmed(trigger, index, works);
        const bool was = works.held[index];
        const bool is = isLive && holds(tick, trigger, index);
        works.held[index] = is;
        if (trigger.when == Occasion::Use) {
            if (is && state.progress.relayInReach < 0 && hasEffect(trigger, index, works) &&
                (works.inReach < 0 || remoteness(state.player, trigger) <
                                          remoteness(state.player, triggers[works.inReach]))) {
                works.inReach = static_cast<int>(index);
            }
        } else if (isLive && is != was && is == (trigger.when != Occasion::Leave)) {
            fire(tick, index);
        } else if (is && trigger.when == Occasion::Enter && trigger.closeAfter > 0) {
            // Its doors stay open for as long as the player stays.
            for (const std::size_t door : trigger.doors) {
                if (works.doors[door].untilUndone > 0) {
                    sendDoor(works.doors[door], true, trigger.closeAfter);
                }
            }
        }
    }
    if (works.inReach >= 0 && pressesUse) {
        fire(tick, works.inReach);
    }
}

}  // namespace

Works worksAt(const World& world, const Checkpoint& checkpoint) {
    if (!world.wiring) {
        return {};
    }
    Works works = checkpoint.works;
    works.inReach = -1;
    if (checkpoint.relaysCut.count() == 0 || checkpoint.works == Works{}) {
        works = {};
        for (std::size_t door = 0; door < world.wiring->doors().size(); ++door) {
            const bool open = world.wiring->doors()[door].startsOpen;
            works.doors[door] = {.share = open ? 1.0F : 0.0F, .open = open};
        }
    }
    return works;
}

void poseDoors(const World& world, const Works& works) {
    if (world.wiring) {
        world.wiring->pose(world, works);
    }
}

bool isArmed(const Trigger& trigger, std::size_t index, const Works& works) {
    return !(trigger.once && works.fired[index]) &&
           std::ranges::all_of(trigger.needs, [&](std::size_t need) { return works.fired[need]; });
}

bool wouldOpen(const Trigger& trigger, const Works& works) {
    const auto isShut = [&](std::size_t door) { return !works.doors[door].open; };
    return trigger.deed == Deed::Toggle
               ? trigger.doors.empty() || std::ranges::any_of(trigger.doors, isShut)
               : trigger.deed == Deed::Open;
}

void updateTriggers(const Tick& tick, const Input& input) {
    if (!tick.world.wiring) {
        return;
    }
    tick.state.works.inReach = -1;
    if (tick.isPlaying()) {
        watchTriggers(tick, input.buttons.has(Button::Use) && !tick.state.held.has(Button::Use));
    }
    moveDoors(tick);
}

}  // namespace salt::shooter::sim
