#include "baker/kinds/level/wire.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "common/cache/level/named.hpp"

namespace salt::kinds::level {
namespace {

constexpr float kUsualRadius = 1.5F;       // metres
constexpr std::size_t kLongestText = 600;  // bytes

bool swingsOrSlides(const Mover& mover) {
    return mover.motion == Motion::Swing || mover.motion == Motion::Slide;
}

const std::string& checkedText(const Value& text) {
    if (text.text().size() > kLongestText) {
        text.fail(fmt::format("a text of {} bytes is over the limit of {}", text.text().size(),
                              kLongestText));
    }
    return text.text();
}

class Wirer {
  public:
    Wirer(const Value& params, const AssembledLevel& built, const Terrain& ground)
        : params_(params), level_(built.level), ground_(ground) {
        // There is one such node for each mover, in the same order.
        for (const Node& node : built.model.nodes) {
            if (readNodeRole(node.extras) == NodeRole::Mover) {
                nodes_.push_back(&node);
            }
        }
        for (std::size_t mover = 0; mover < level_.movers.size(); ++mover) {
            list(mover);
        }
        for (std::size_t collider = 0; collider < level_.colliders.size(); ++collider) {
            if (const std::string& owner = level_.colliders[collider].owner;
                owner.starts_with("door ")) {
                carried_[owner].push_back(collider);
            }
        }
    }

    Triggers run() {
        const Value& tables = params_["trigger"];
        for (const std::string& name : tables.keys()) {
            wired_.triggers.push_back(readTrigger(name, tables[name]));
        }
        checkNeeds();
        for (const std::string& name : params_["place"].keys()) {
            wirePlacement(name, params_["place"][name]);
        }
        return std::move(wired_);
    }

  private:
    /// Under each name by which a trigger can call it: with its copy's or its placement's, and
    /// those alone.
    void list(std::size_t index) {
        const Mover& mover = level_.movers[index];
        if (!swingsOrSlides(mover) && mover.motion != Motion::Lever) {
            return;
        }
        const std::string& name = mover.node;
        // A placement's name may hold a slash, and a node's too.
        for (std::size_t slash = name.find('/'); slash != std::string::npos;
             slash = name.find('/', slash + 1)) {
            const std::string copy = name.substr(0, slash);
            const bool isOnly = params_["place"].has(copy);
            const std::string place = isOnly ? copy : copy.substr(0, copy.rfind('.'));
            if (!params_["place"].has(place)) {
                continue;
            }
            for (const std::string& whose : std::set{copy, place}) {
                named_[whose].push_back(index);
                named_[whose + name.substr(slash)].push_back(index);
            }
            return;
        }
    }

    std::size_t doorOf(std::size_t mover, const Value& blamed) {
        const auto known = std::ranges::find(wired_.doors, mover, &Door::mover);
        if (known != wired_.doors.end()) {
            return known - wired_.doors.begin();
        }
        const Node& node = *nodes_[mover];
        Door door{.mover = mover, .motion = level_.movers[mover], .pivot = node.transform[3]};
        const vec3 axis = transformDirection(node.transform, door.motion.axis);
        door.motion.axis = glm::normalize(axis);
        door.motion.distance *= glm::length(axis);
        Bounds drawn;
        for (const Primitive& primitive : node.primitives) {
            drawn.add(transformBounds(node.transform, primitive.bounds));
        }
        door.middle = drawn.empty() ? door.pivot : drawn.centre();
        door.colliders = carried_[ownerOfDoor(door.motion.node)];
        colliders_ += door.colliders.size();
        if (wired_.doors.size() == kMostDoors || colliders_ > kMostDoorColliders) {
            blamed.fail(
                fmt::format("'{}' takes the level over its limit of {} doors that move, "
                            "with {} colliders in all",
                            door.motion.node, kMostDoors, kMostDoorColliders));
        }
        wired_.doors.push_back(std::move(door));
        return wired_.doors.size() - 1;
    }

    const std::vector<std::size_t>& moversNamed(const Value& name) const {
        const auto found = named_.find(name.text());
        if (found == named_.end()) {
            std::vector<std::string> names;
            for (const auto& [known, movers] : named_) {
                names.push_back(known);
            }
            const std::string nearest = suggest(name.text(), names);
            name.fail(fmt::format(
                "'{}' names no node whose 'motion' is \"swing\", \"slide\" or \"lever\"{}",
                name.text(), nearest));
        }
        return found->second;
    }

    const Marker& markerOf(const Value& name) const {
        const Marker* marker = level_.findMarker(name.text());
        if (marker == nullptr) {
            name.fail(fmt::format("unknown marker '{}'{}", name.text(),
                                  suggest(name.text(), params_["marker"].keys())));
        }
        if (marker->kind != "relay" && marker->kind != "exit") {
            name.fail(fmt::format("marker '{}' is neither a relay nor an exit, so it is never used",
                                  name.text()));
        }
        return *marker;
    }

    void readOccasion(const Value& table, Trigger& trigger) const {
        const std::optional<Region> region = regionOf(table, ground_, kUsualRadius);
        const Value* marker = table.find("marker");
        trigger.when = table.has("when")
                           ? readName<Occasion>(table["when"], occasionNames(), "word")
                       : marker != nullptr ? Occasion::Marker
                                           : Occasion::Enter;
        if (trigger.when != Occasion::Marker && marker != nullptr) {
            marker->fail("a trigger with a 'marker' goes off as that is used, so drop 'when'");
        }
        if (trigger.when == Occasion::Marker && (marker == nullptr || region)) {
            table.fail(fmt::format("trigger '{}' needs a 'marker' and no place", trigger.name));
        }
        if (marker != nullptr) {
            trigger.marker = marker->text();
            trigger.region = {.centre = markerOf(*marker).position};
        } else if (region) {
            trigger.region = *region;
        } else {
            table.fail(fmt::format("trigger '{}' needs 'at', or 'min' and 'max', or a 'marker'",
                                   trigger.name));
        }
    }

    void readMoves(const Value& table, Trigger& trigger) {
        for (const Value& name : table["move"].items()) {
            for (const std::size_t mover : moversNamed(name)) {
                const std::size_t door = doorOf(mover, name);
                if (std::ranges::count(trigger.doors, door) == 0) {
                    trigger.doors.push_back(door);
                }
            }
        }
        for (const char* key : {"action", "close_after"}) {
            if (table.has(key) && trigger.doors.empty()) {
                table[key].fail(fmt::format("'{}' needs something to 'move'", key));
            }
        }
        trigger.closeAfter = table.has("close_after") ? table["close_after"].number() : 0;
        const bool isSwitch =
            trigger.when == Occasion::Use && !trigger.once && trigger.closeAfter == 0;
        trigger.deed = table.has("action") ? readName<Deed>(table["action"], deedNames(), "action")
                       : isSwitch          ? Deed::Toggle
                                           : Deed::Open;
        if (trigger.closeAfter > 0 && !trigger.canOpen()) {
            table["close_after"].fail("'close_after' is for a trigger that opens");
        }
    }

    Trigger readTrigger(const std::string& name, const Value& table) {
        Trigger trigger{.name = name,
                        .once = table["once"].flag(),
                        .closePrompt = checkedText(table["close_prompt"]),
                        .sound = table.has("sound") ? table["sound"].text() : ""};
        readOccasion(table, trigger);
        readMoves(table, trigger);
        if (const Value* prompt = table.find("prompt")) {
            if (trigger.when != Occasion::Use) {
                prompt->fail("'prompt' is shown only with when = \"use\"");
            }
            trigger.prompt = checkedText(*prompt);
            trigger.closePrompt = trigger.canOpen() ? trigger.closePrompt : trigger.prompt;
        } else {
            trigger.prompt = trigger.doors.empty() ? "Use" : "Open";
        }
        for (const Value& line : table["line"].items()) {
            trigger.lines.push_back(checkedText(line));
        }
        const std::vector<std::string>& names = params_["trigger"].keys();
        for (const Value& need : table["needs"].items()) {
            trigger.needs.push_back(readName<std::size_t>(need, names, "trigger"));
        }
        return trigger;
    }

    void checkNeeds() const {
        const std::vector<Trigger>& triggers = wired_.triggers;
        TriggerSet possible;
        for (std::size_t round = 0; round < triggers.size(); ++round) {
            for (std::size_t index = 0; index < triggers.size(); ++index) {
                possible[index] = std::ranges::all_of(
                    triggers[index].needs, [&](std::size_t need) { return possible.test(need); });
            }
        }
        for (std::size_t index = 0; index < triggers.size(); ++index) {
            if (!possible[index]) {
                params_["trigger"][triggers[index].name]["needs"].fail(
                    fmt::format("trigger '{}' can never go off, as its 'needs' lead in a circle",
                                triggers[index].name));
            }
        }
    }

    /// A placement's `marker` opens its doors, as it throws its levers.
    void wirePlacement(const std::string& name, const Value& place) {
        const Value& marker = place["marker"];
        std::vector<std::size_t> doors;
        if (place["open"].flag() || !marker.text().empty()) {
            for (const std::size_t mover : named_[name]) {
                if (swingsOrSlides(level_.movers[mover])) {
                    doors.push_back(doorOf(mover, place));
                    wired_.doors[doors.back()].startsOpen = place["open"].flag();
                }
            }
        }
        if (doors.empty() || marker.text().empty()) {
            return;
        }
        if (wired_.triggers.size() == kMostTriggers) {
            marker.fail(fmt::format("'{}' takes the level over its limit of {} triggers", name,
                                    kMostTriggers));
        }
        wired_.triggers.push_back({.name = name,
                                   .when = Occasion::Marker,
                                   .region = {.centre = markerOf(marker).position},
                                   .marker = marker.text(),
                                   .doors = doors,
                                   .deed = place["open"].flag() ? Deed::Close : Deed::Open});
    }

    const Value& params_;
    const Level& level_;
    const Terrain& ground_;
    std::vector<const Node*> nodes_;
    std::map<std::string, std::vector<std::size_t>> named_;
    std::map<std::string, std::vector<std::size_t>> carried_;
    std::size_t colliders_ = 0;
    Triggers wired_;
};

}  // namespace

Triggers wire(const Value& params, const AssembledLevel& built, const Terrain& ground) {
    return Wirer(params, built, ground).run();
}

}  // namespace salt::kinds::level
