#include "baker/kinds/mesh/model_nodes.hpp"

#include <algorithm>

#include "baker/kinds/mesh/pieces.hpp"
#include "baker/kinds/mesh/shapes.hpp"
#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace salt::kinds::mesh {

Param movingNodesParam() {
    constexpr int kMostNodes = 256;
    Schema fields = motionSchema();
    fields.front() = fields.front().required();
    fields.push_back(
        param::vector("at", {0, 0, 0}, -kReach, kReach, "its pivot, if not its origin").optional());
    Param nodes = param::mapOf(param::table("node", fields, "one of its nodes, set moving"));
    nodes.max = kMostNodes;
    return nodes;
}

void setMoving(Model& model, const Value& tables) {
    if (tables.keys().empty()) {
        return;
    }
    const std::vector<mat4> pose = restPose(model);
    std::vector<std::string> names;
    for (std::size_t index = 1; index < pose.size(); ++index) {
        names.push_back(model.nodes[index].name);
    }
    std::vector<int> carriers(pose.size(), -1);
    for (const std::string& name : tables.keys()) {
        const auto count = std::ranges::count(names, name);
        if (count != 1) {
            fail("it has {} node '{}'{}", count == 0 ? "no" : "more than one", name,
                 count == 0 ? suggest(name, names) : "");
        }
        const std::size_t index = std::ranges::find(names, name) - names.begin() + 1;
        const Value& table = tables[name];
        carriers[index] = static_cast<int>(model.nodes.size());
        model.nodes.push_back(
            {.name = name,
             .parent = 0,
             .transform = translation(table.has("at") ? table["at"].vec3() : vec3(pose[index][3])),
             .extras = nodeExtrasOf(table)});
    }
    for (std::size_t index = 0; index < pose.size(); ++index) {
        Node& node = model.nodes[index];
        if (carriers[index] < 0 && node.parent >= 0) {
            carriers[index] = carriers[node.parent];
        }
        if (carriers[index] < 0 || node.primitives.empty()) {
            continue;
        }
        if (node.skin >= 0 || !node.weights.empty()) {
            fail("its node '{}' has a skin or blend shapes, so only a clip can move it", node.name);
        }
        const vec3 pivot = model.nodes[carriers[index]].transform[3];
        Node shown{.name = node.name + ".mesh",
                   .parent = carriers[index],
                   .transform = translation(-pivot) * pose[index],
                   .primitives = std::exchange(node.primitives, {})};
        model.nodes.push_back(std::move(shown));
    }
}

}  // namespace salt::kinds::mesh
