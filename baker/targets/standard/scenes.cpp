#include "baker/targets/standard/scenes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "baker/targets/standard/collider_nodes.hpp"
#include "baker/targets/standard/markings.hpp"
#include "baker/targets/standard/mirrors.hpp"
#include "baker/targets/standard/sea.hpp"
#include "baker/targets/standard/terrain.hpp"
#include "common/cache/collision/storage.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/level/scatter.hpp"
#include "common/cache/level/sky.hpp"
#include "common/cache/model/glb.hpp"
#include "common/core/json.hpp"
#include "common/math/exact.hpp"

namespace salt::targets::standard {
namespace {

constexpr const char* kDecalsPath = "level/decals.glb";
constexpr float kNearest = 0.1F;    // metres from a camera
constexpr float kFarthest = 4000;   // likewise
constexpr float kSunDistance = 50;  // metres; only so that it is easily found in an editor

/// Cameras and lights look along -Z.
mat4 facing(vec3 place, vec3 direction) {
    const float pitch = exact::atan2(direction.y, glm::length(vec2(direction.x, direction.z)));
    return translation(place) *
           orientation(exact::atan2(0.0F - direction.x, 0.0F - direction.z), pitch);
}

/// glTF's colours stop at 1, so the intensity takes the rest.
Value lightOf(const std::string& name, const char* type, vec3 light) {
    light = glm::max(light, 0.0F);
    const float intensity = std::max({light.r, light.g, light.b});
    return Value::table({{"name", name},
                         {"type", type},
                         {"color", intensity > 0 ? light / intensity : vec3(1)},
                         {"intensity", intensity}});
}

void addLamps(Scene& scene, const std::vector<Lamp>& lamps) {
    const int group = lamps.empty() ? -1 : scene.addNode({.name = "lamps"});
    for (std::size_t index = 0; index < lamps.size(); ++index) {
        const Lamp& lamp = lamps[index];
        const std::string name = fmt::format("lamp.{}", index + 1);
        // saltplay's beams are at full strength over the inner half of their cosines.
        const float inner = exact::acos((1 + exact::cos(lamp.cone)) / 2);
        // glTF's end at a right angle, so a much wider one is nearer to a bare bulb.
        const bool isSpot = inner < radians(65);
        Value light = lightOf(name, isSpot ? "spot" : "point", lamp.colour * lamp.intensity);
        if (lamp.range > 0) {
            light.set("range", lamp.range);
        }
        if (isSpot) {
            constexpr float kWidest = 1.5707F;  // a float's right angle is a little too wide
            const float outer = std::clamp(lamp.cone, 0.002F, kWidest);
            light.set("spot", Value::table({{"innerConeAngle", std::min(inner, 0.9F * outer)},
                                            {"outerConeAngle", outer}}));
        }
        scene.addLight({name, group, facing(lamp.position, lamp.direction)}, std::move(light));
    }
}

void addSun(Scene& scene, const Sky& sky) {
    if (sky.sunColour != vec3(0)) {
        scene.addLight({"sun", -1, facing(sky.sunDirection * kSunDistance, -sky.sunDirection)},
                       lightOf("sun", "directional", sky.sunColour));
    }
}

void addMarkers(Scene& scene, const Level& level) {
    const int group = scene.addNode({.name = "markers"});
    const auto add = [&](const Marker& marker) {
        scene.addNode(
            {.name = marker.name,
             .parent = group,
             .transform = translation(marker.position) * orientation(marker.yaw),
             .extras = Value::table({{"marker", marker.kind}, {"radius", marker.radius}})});
    };
    add({"spawn", "spawn", level.spawn.position, level.spawn.yaw});
    std::ranges::for_each(level.markers, add);
}

void addCameras(Scene& scene, const std::vector<LevelCamera>& cameras) {
    for (const LevelCamera& camera : cameras) {
        const Value lens =
            Value::table({{"yfov", camera.fieldOfView}, {"znear", kNearest}, {"zfar", kFarthest}});
        scene.addCamera(
            {camera.name, -1, translation(camera.position) * orientation(camera.yaw, camera.pitch)},
            Value::table({{"name", camera.name}, {"type", "perspective"}, {"perspective", lens}}));
    }
}

/// A node that moves says how, for an engine's own script.
Model withMotions(Model model, const Level& level) {
    std::map<std::string, Value> motions;
    for (const Mover& mover : level.movers) {
        motions[mover.node] =
            Value::table({{"motion", motionNames().at(static_cast<std::size_t>(mover.motion))},
                          {"axis", mover.axis},
                          {"angle", mover.angle},
                          {"distance", mover.distance},
                          {"period", mover.period},
                          {"marker", mover.marker}});
    }
    for (const Performer& performer : level.performers) {
        motions[performer.name] = Value::table({{"motion", "clip"},
                                                {"model", performer.model},
                                                {"clip", performer.clip},
                                                {"speed", performer.speed},
                                                {"phase", performer.phase}});
    }
    for (Node& node : model.nodes) {
        if (const auto found = motions.find(node.name); found != motions.end()) {
            for (const std::string& key : found->second.keys()) {
                node.extras.set(key, found->second[key]);
            }
        }
    }
    return model;
}

void addScatter(Scene& scene, const ReadFile& read, bool instancesOnGpu) {
    const std::optional<Blob> file = read(kScatterPath);
    if (!file) {
        return;
    }
    const Scatter scatter = readScatter(*file, kScatterPath);
    Model copies;
    addScatterNodes(
        copies, scatter,
        readScatterModel(neededFile(read, kScatterModelPath), kScatterModelPath, scatter));
    const int group = scene.addNode({.name = "scatter"});
    instancesOnGpu ? scene.addInstanced(copies, group) : scene.add(copies, group);
}

}  // namespace

ReadFile withMadeMaps(ReadFile read) {
    return withMarkings([read = withTerrainAlbedo(std::move(read))](const std::string& path) {
        return path == kRipplesPath ? std::optional<Blob>(ripplesMaster()) : read(path);
    });
}

Scene sceneOfMesh(const Model& mesh, const ReadFile& read, Contents contents) {
    Scene scene(read);
    scene.add(mesh);
    if (contents >= Contents::Places) {
        addColliders(scene, mesh.colliders);
    }
    if (contents == Contents::All) {
        addLamps(scene, readLamps(mesh.extras));
    }
    return scene;
}

Scene sceneOfLevel(const ReadFile& read, Contents contents, bool instancesOnGpu) {
    Level level = readLevel(parseJson(asText(neededFile(read, kLevelPath)), kLevelPath));
    Scene scene(read);
    // Where names clash, programs rename the later node, and cameras are looked up by theirs.
    if (contents >= Contents::Places) {
        addCameras(scene, level.cameras);
    }
    const Model props =
        withPaintedTerrain(readGlb(neededFile(read, kLevelModelPath), kLevelModelPath), read);
    scene.add(withoutMirroredNodes(withMotions(props, level)));
    addScatter(scene, read, instancesOnGpu);
    if (const std::optional<Blob> decals =
            contents >= Contents::Decals ? read(kDecalsPath) : std::nullopt) {
        scene.add(readGlb(*decals, kDecalsPath), scene.addNode({.name = "decals"}));
    }
    if (contents >= Contents::Places) {
        addMarkers(scene, level);
        unpackTriangles(read(kLevelTrianglesPath).value_or(Blob()), kLevelTrianglesPath,
                        level.colliders);
        addColliders(scene, level.colliders);
    }
    if (contents == Contents::All) {
        scene.add(markingsModel(read, level.ground));
        if (level.sea) {
            scene.add(seaModel(level.sea->level, level.extent.centre(), kFarthest));
        }
        scene.add(poolsModel(level.pools));
        addLamps(scene, level.lamps);
        if (const std::optional<Blob> sky = read(kSkyPath)) {
            addSun(scene, readSky(parseJson(asText(*sky), kSkyPath)));
        }
    }
    return scene;
}

}  // namespace salt::targets::standard
