#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <vector>

#include "common/cache/level/level.hpp"
#include "common/cache/level/navigation.hpp"
#include "common/cache/level/region.hpp"

// What the player can set off in a level, and what that moves. A door's colliders are among the
// level's, as it was modelled, so a program that does not read this file sees it shut. The walkable
// grid is baked with every door open.
namespace salt::inline cache {

/// Only a level that has a trigger or a door that moves has this file.
constexpr const char* kTriggersPath = "level/triggers.json";

constexpr std::size_t kMostTriggers = 256;
constexpr std::size_t kMostDoors = 128;
constexpr std::size_t kMostDoorColliders = 4096;  ///< of all doors together

using DoorSet = std::bitset<kMostDoors>;
using TriggerSet = std::bitset<kMostTriggers>;

/// A node that swings or slides when it is told to; or a lever, which has no colliders.
struct Door {
    std::size_t mover = 0;  ///< one of Level::movers
    Mover motion;           ///< the same, along the world's axes
    vec3 pivot{0};
    vec3 middle{0};  ///< of what is drawn
    bool startsOpen = false;
    std::vector<std::size_t> colliders;  ///< of Level::colliders, in ascending order
    std::vector<SpotId> spots;           ///< where nobody can walk unless it is open

    /// From where it is modelled to where it is at `share` of its way, in the world.
    mat4 moved(float share) const;
};

enum class Occasion : std::uint8_t {
    Enter,
    Use,
    Leave,
    Marker,  ///< its relay is cut, or its exit opens
};

enum class Deed : std::uint8_t { Open, Close, Toggle };

struct Trigger {
    std::string name;
    Occasion when = Occasion::Enter;
    Region region;
    std::string marker;
    bool once = false;
    std::vector<std::size_t> needs;  ///< triggers that must have fired first
    std::vector<std::size_t> doors;
    Deed deed = Deed::Open;
    float closeAfter = 0;  ///< seconds for which what it opens stays open; 0 for ever

    // These steer nothing.
    std::string prompt;
    std::string closePrompt;  ///< while its deed would close a door
    std::string sound;
    std::vector<std::string> lines;  ///< each "SPEAKER: words", or just words

    bool canOpen() const { return deed != Deed::Close; }
};

struct Triggers {
    std::vector<Trigger> triggers;
    std::vector<Door> doors;
};

// In the order of each enumeration.
const std::vector<std::string>& occasionNames();
const std::vector<std::string>& deedNames();

/// The contents of triggers.json.
Value toValue(const Triggers& triggers);
/// Fails if it names a mover, collider or marker that the level lacks, or a spot past `spots`.
Triggers readTriggers(const Value& document, const Level& level, std::size_t spots);

}  // namespace salt::inline cache
