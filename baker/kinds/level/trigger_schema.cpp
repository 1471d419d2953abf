#include "baker/kinds/level/trigger_schema.hpp"

#include "baker/kinds/shared/regions.hpp"
#include "common/cache/level/triggers.hpp"

namespace salt::kinds::level {

Param triggerParam() {
    using namespace param;
    constexpr int kMostLines = 16;
    const Schema fields = {
        choice("when", occasionNames(), "what sets it off; \"enter\", unless it has a 'marker'")
            .optional(),
        text("marker", "", "instead of a place: a relay that is cut, or an exit that opens")
            .optional(),
        flag("once", false, "whether it is spent by going off"),
        listOf(text("needs", "", "triggers that must have gone off first"), kMostTriggers),
        text("prompt", "", "beside the use key").optional(),
        text("close_prompt", "Close", "the same, while it would close a door"),
        text("sound", "", "a [sound] name; it comes from what moves, if anything does").optional(),
        listOf(text("line", "", "words to show, or a list; \"SPEAKER: words\" come by radio"),
               kMostLines),
        listOf(
            text("move", "", "\"PLACEMENT/NODE\", or \"PLACEMENT\" for all its doors; or a list"),
            kMostDoors),
        choice("action", deedNames(),
               "what it does to them; \"open\", but \"toggle\" for what is used again and again")
            .optional(),
        number("close_after", 3, 0.1, 3600, "seconds after which what it opened closes again")
            .optional()};
    Param triggers = mapOf(table("trigger", joined(regionSchema(), fields),
                                 "plays a sound, shows a line or moves a door"));
    triggers.max = kMostTriggers;
    return triggers;
}

void spellOutTriggers(Value& level) {
    Value* triggers = level.find("trigger");
    if (triggers == nullptr || triggers->type() != Value::Type::Table) {
        return;
    }
    for (const std::string& name : triggers->keys()) {
        Value& trigger = *triggers->find(name);
        for (const char* key : {"line", "move", "needs"}) {
            Value* given = trigger.type() == Value::Type::Table ? trigger.find(key) : nullptr;
            if (given != nullptr && given->type() == Value::Type::Text) {
                Value list = Value::list({*given});
                list.setPlace(given->place());
                *given = list;
            }
        }
    }
}

}  // namespace salt::kinds::level
