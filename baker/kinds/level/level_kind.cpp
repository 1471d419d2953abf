#include "baker/kinds/level/level_kind.hpp"

#include <set>

#include "baker/kinds/level/assemble.hpp"
#include "baker/kinds/level/door_reach.hpp"
#include "baker/kinds/level/level_schema.hpp"
#include "baker/kinds/level/reach.hpp"
#include "baker/kinds/level/walkable.hpp"
#include "baker/kinds/level/wire.hpp"
#include "baker/kinds/shared/ground.hpp"
#include "baker/kinds/shared/materials.hpp"
#include "common/cache/collision/storage.hpp"
#include "common/cache/model/glb.hpp"
#include "common/core/json.hpp"

namespace salt::kinds::level {
namespace {

using namespace pipeline;

constexpr std::string_view kMeshPrefix = "mesh/";

Output generateLevel(Job& job, const std::set<std::string>& meshIds, LoadGround loadGround) {
    Shapes shapes;
    for (const std::string& id : meshIds) {
        const OutputFile& file = job.input(id).front();
        shapes.try_emplace(id.substr(kMeshPrefix.size()), readGlb(file.contents, file.path));
    }
    const Value* slab = job.params().find("slab");
    const Site site = loadSite(
        job, loadGround(job, slab != nullptr ? (*slab)["height"].number() : 0), slab != nullptr);
    const Material paving =
        slab != nullptr ? loadMaterial(job, (*slab)["material"].text()) : Material();
    AssembledLevel built = assembleLevel(job.params(), shapes, paving, job.seed(), site);
    Triggers triggers = wire(job.params(), built, site.ground);
    const Level opened = withDoorsOpen(built.level, triggers.doors);
    const Navigation navigation = findWalkable(opened);
    checkReach(opened, navigation, job.params(), built.warnings);
    const bool isWired = !triggers.triggers.empty() || !triggers.doors.empty();
    if (isWired) {
        doorsOnGrid(built.level, navigation, triggers.doors);
        checkDoors(built.level, navigation, triggers, job.params(), built.warnings);
    }
    Output output{.files = {{kLevelModelPath, writeGlb(built.model)},
                            {kNavigationPath, writeNavigation(navigation)},
                            {kLevelPath, toBlob(toIndentedJson(toValue(built.level)))}},
                  .warnings = std::move(built.warnings)};
    if (Bytes triangles = packTriangles(built.level.colliders); !triangles.empty()) {
        output.files.push_back({kLevelTrianglesPath, std::move(triangles)});
    }
    if (const auto& [scatter, meshes] = built.strewn; !scatter.empty()) {
        output.files.push_back({kScatterPath, writeScatter(scatter)});
        output.files.push_back({kScatterModelPath, writeGlb(meshes)});
    }
    if (isWired) {
        output.files.push_back({kTriggersPath, toBlob(toJson(toValue(triggers)))});
    }
    return output;
}

Plan planLevel(Request& request) {
    Plan plan{.generator = "level", .params = resolveLevel(request.table()), .cost = 1};
    std::set<std::string> meshIds;
    for (const char* section : {"place", "scatter"}) {
        const Value& tables = plan.params[section];
        for (const std::string& name : tables.keys()) {
            for (const Value& mesh : tables[name]["mesh"].items()) {
                meshIds.insert(request.reference("mesh", mesh));
            }
        }
    }
    plan.inputs.assign(meshIds.begin(), meshIds.end());
    const LoadGround loadGround = planGround(request, plan.inputs);
    if (hasTerrain(request) && !request.table().has("slab")) {
        plan.params.erase("slab");
    } else {
        plan.inputs.push_back(request.reference("material", plan.params["slab"]["material"]));
    }
    for (const Value& sound : plan.params["sounds"].items()) {
        const bool isPattern = sound.text().find_first_of("*?[") != std::string::npos;
        plan.needs.push_back(isPattern ? "sound/" + sound.text()
                                       : request.reference("sound", sound));
    }
    for (const std::string& name : plan.params["trigger"].keys()) {
        if (const Value* sound = plan.params["trigger"][name].find("sound")) {
            plan.needs.push_back(request.reference("sound", *sound));
        }
    }
    plan.generate = [=](Job& job) { return generateLevel(job, meshIds, loadGround); };
    return plan;
}

std::vector<GeneratorInfo> describeLevel() {
    return {{"level", "places copies of meshes on a slab or on terrain", levelSchema()}};
}

}  // namespace

AssetKind levelKind() {
    return {.section = "level", .single = true, .plan = planLevel, .describe = describeLevel};
}

}  // namespace salt::kinds::level
