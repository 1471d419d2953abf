#include "common/cache/model/fittings.hpp"

namespace salt::inline cache {

Lamp transformed(Lamp lamp, const mat4& matrix) {
    lamp.position = transformPoint(matrix, lamp.position);
    lamp.direction = glm::normalize(transformDirection(matrix, lamp.direction));
    return lamp;
}

LabelSlot transformed(LabelSlot slot, const mat4& matrix) {
    const vec3 right = transformDirection(matrix, glm::normalize(glm::cross(slot.up, slot.normal)));
    const vec3 up = transformDirection(matrix, glm::normalize(slot.up));
    const vec3 normal = transformDirection(matrix, glm::normalize(slot.normal));
    slot.centre = transformPoint(matrix, slot.centre);
    slot.size *= vec2(glm::length(right), glm::length(up));
    slot.depth *= glm::length(normal);
    slot.up = glm::normalize(up);
    slot.normal = glm::normalize(normal);
    return slot;
}

Value toValue(const Lamp& lamp) {
    return Value::table({{"position", lamp.position},
                         {"direction", lamp.direction},
                         {"colour", lamp.colour},
                         {"intensity", lamp.intensity},
                         {"range", lamp.range},
                         {"cone", lamp.cone}});
}

Value toValue(const LabelSlot& slot) {
    return Value::table({{"kind", slot.kind},
                         {"centre", slot.centre},
                         {"size", slot.size},
                         {"normal", slot.normal},
                         {"up", slot.up},
                         {"depth", slot.depth}});
}

std::vector<Lamp> readLamps(const Value& modelExtras) {
    std::vector<Lamp> lamps;
    if (const Value* list = modelExtras.find("lamps")) {
        for (const Value& lamp : list->items()) {
            lamps.push_back({lamp["position"].vec3(), lamp["direction"].vec3(),
                             lamp["colour"].vec3(), lamp["intensity"].number(),
                             lamp["range"].number(), lamp["cone"].number()});
        }
    }
    return lamps;
}

std::vector<LabelSlot> readLabelSlots(const Value& modelExtras) {
    std::vector<LabelSlot> slots;
    if (const Value* list = modelExtras.find("labels")) {
        for (const Value& slot : list->items()) {
            slots.push_back({slot["kind"].text(), slot["centre"].vec3(), slot["size"].vec2(),
                             slot["normal"].vec3(), slot["up"].vec3(), slot["depth"].number()});
        }
    }
    return slots;
}

}  // namespace salt::inline cache
