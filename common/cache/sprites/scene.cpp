#include "common/cache/sprites/scene.hpp"

#include <algorithm>
#include <deque>

#include "common/cache/sprites/texels.hpp"
#include "common/core/json.hpp"
#include "common/math/exact.hpp"

namespace salt::inline cache::sprites {
namespace {

constexpr int kKneeHeight = 8;    // what is wholly above this can be walked under
constexpr ivec2 kHalfFoot{3, 2};  // pixels round a figure's place that it takes up
constexpr float kMoonRise = 160;  // pixels: above the tallest sprite

std::string scenePath(const std::string& name, const char* file) {
    return fmt::format("scenes/{}/{}", name, file);
}

float within(const Value& value, float least, float most) {
    if (value.number() < least || value.number() > most) {
        value.fail(fmt::format("{} is not from {} to {}", value.number(), least, most));
    }
    return value.number();
}

int wholeWithin(const Value& value, float least, float most) {
    return static_cast<int>(within(value, least, most));
}

vec2 placeIn(const Scene& scene, const Value& place) {
    const vec2 at = glm::floor(place.vec2());
    if (glm::clamp(at, vec2(0), vec2(scene.size() - 1)) != at) {
        place.fail(fmt::format("[{}, {}] is outside the scene, which is {} x {}", at.x, at.y,
                               scene.size().x, scene.size().y));
    }
    return at;
}

std::vector<std::size_t> framesOf(const Scene& scene, const Value& table) {
    std::vector<std::size_t> frames;
    for (const Value& name : table["frames"].items()) {
        frames.push_back(scene.spriteNamed(name));
    }
    if (frames.empty()) {
        table.fail("'frames' needs at least one sprite's name");
    }
    return frames;
}

/// A route that does not end where it began is walked back again.
std::vector<vec2> loopOf(const Scene& scene, const Value& table) {
    std::vector<vec2> route;
    if (table.has("at")) {
        route.push_back(placeIn(scene, table["at"]));
    }
    for (const Value& point : table["route"].items()) {
        route.push_back(placeIn(scene, point));
    }
    route.erase(std::unique(route.begin(), route.end()), route.end());
    if (route.empty()) {
        table.fail("give it a place with 'at', or a 'route'");
    }
    if (route.front() != route.back()) {
        const std::vector<vec2> out = route;
        route.insert(route.end(), out.rbegin() + 1, out.rend());
    }
    route.resize(std::max<std::size_t>(route.size() - 1, 1));
    return route;
}

Bearer readBearer(const Scene& scene, const Value& table) {
    Bearer bearer{.route = loopOf(scene, table),
                  .speed = within(table["speed"], 1, 600),
                  .pause = within(table["pause"], 0, 600),
                  .colour = table["colour"].vec3() * table["brightness"].number(),
                  .height = wholeWithin(table["height"], 0, 1024),
                  .radius = wholeWithin(table["radius"], 1, 4096),
                  .flicker = within(table["flicker"], 0, 1)};
    if (table.has("lamp")) {
        bearer.lamp = scene.spriteNamed(table["lamp"]);
    }
    if (table.has("frames")) {
        bearer.frames = framesOf(scene, table);
    }
    return bearer;
}

Look readLook(const Value& settings) {
    const Value& moon = settings["moon"];
    const float bearing = radians(within(moon["bearing"], -360, 360));
    const float run = kMoonRise / exact::tan(radians(within(moon["elevation"], 10, 89)));
    const vec3 toward(exact::sin(bearing) * run, kMoonRise, -exact::cos(bearing) * run);
    return {.ambient = settings["ambient"].vec3(),
            .moon = moon["colour"].vec3(),
            .towardMoon = ivec3(glm::round(toward)),
            .shadowTint = settings["shadow_tint"].vec3(),
            .mist = settings["mist"].number(),
            .vignette = settings["vignette"].number(),
            .viewHeight = wholeWithin(settings["view_height"], 16, kLargestScene),
            .shadowMapSize = wholeWithin(settings["shadow_map_size"], 16, 2048)};
}

Blob writeVolume(const VoxelVolume& volume) {
    const auto* start = reinterpret_cast<const std::uint8_t*>(volume.bricks().data());
    const ivec3 bricks = volume.bricksAcross();
    return writeKtx2({.format = TextureFormat::R32Ui,
                      .width = bricks.x * 2,
                      .height = bricks.y,
                      .depth = bricks.z,
                      .levels = {Blob(Bytes(start, start + volume.bricks().size() * 8))}});
}

VoxelVolume readVolume(const Blob& contents, const std::string& path, ivec2 size) {
    const Texture texture = readKtx2(contents, path);
    const ivec2 bricks = (size + 3) / VoxelVolume::kBrickSide;
    if (texture.format != TextureFormat::R32Ui || texture.width != bricks.x * 2 ||
        texture.depth != bricks.y || texture.height > kLargestSprite) {
        fail("{}: not a volume of the scene's size", path);
    }
    VoxelVolume volume({size.x, texture.height * VoxelVolume::kBrickSide, size.y});
    std::memcpy(volume.brickData(), texture.levels[0].data(), texture.levels[0].size());
    return volume;
}

void checkMap(const Scene& scene, const std::string& path) {
    const auto isKnown = [&](const MapCell& cell) {
        return std::ranges::max(cell) <= scene.pieces.size();
    };
    if (sizeOf(scene.map) != scene.size() || !std::ranges::all_of(scene.map.pixels, isKnown)) {
        fail("{}: not a map of this scene", path);
    }
}

}  // namespace

std::size_t Scene::spriteNamed(const Value& name) const {
    const auto found = std::ranges::find(spriteNames, name.text());
    if (found == spriteNames.end()) {
        name.fail(fmt::format("the scene has no sprite '{}'", name.text()));
    }
    return found - spriteNames.begin();
}

void applySettings(Scene& scene) {
    const Value& settings = scene.settings;
    scene.look = readLook(settings);
    for (const auto& [kind, most] : {std::pair("guard", kMostGuards), {"light", kMostLights}}) {
        if (std::ssize(settings[kind].keys()) > most) {
            settings[kind].fail(fmt::format("a scene has at most {} {}s", most, kind));
        }
        for (const std::string& name : settings[kind].keys()) {
            scene.bearers.push_back(readBearer(scene, settings[kind][name]));
        }
    }
    for (const std::string& name : settings["camera"].keys()) {
        placeIn(scene, settings["camera"][name]);
    }
    scene.start = scene.size() / 2;
    if (const Value* player = settings.find("player")) {
        scene.playerFrames = framesOf(scene, *player);
        scene.start = placeIn(scene, (*player)["at"]);
        scene.goal = placeIn(scene, (*player)["goal"]);
        scene.goalRadius = wholeWithin((*player)["goal_radius"], 1, 256);
    }
}

Files writeScene(const Scene& scene, const std::string& name) {
    Value pieces = Value::list();
    for (const Piece& piece : scene.pieces) {
        pieces.push(Value::list({piece.sprite, piece.at.x, piece.at.y, piece.mirrored}));
    }
    const Value document = Value::table({{"format", kSceneFormat},
                                         {"settings", scene.settings},
                                         {"sprites", Value::listOf(scene.spriteNames)},
                                         {"pieces", pieces}});
    return {{scenePath(name, "scene.json"), toBlob(toIndentedJson(document))},
            {scenePath(name, "ground.ktx2"), writeTexels(scene.ground, TextureFormat::Rgba8Srgb)},
            {scenePath(name, "map.ktx2"), writeTexels(scene.map, TextureFormat::Rgba16)},
            {scenePath(name, "volume.ktx2"), writeVolume(scene.volume)}};
}

Scene readScene(const ReadFile& read, const std::string& name) {
    const std::string path = scenePath(name, "scene.json");
    const std::string ground = scenePath(name, "ground.ktx2");
    const std::string map = scenePath(name, "map.ktx2");
    const std::string volume = scenePath(name, "volume.ktx2");
    const Value document = parseJson(asText(read(path)), path);
    checkFormat(document, kSceneFormat);
    Scene scene;
    scene.settings = document["settings"];
    scene.ground = readTexels<Rgba8>(read(ground), ground, TextureFormat::Rgba8Srgb);
    if (std::max(scene.size().x, scene.size().y) > kLargestScene ||
        document["sprites"].items().size() > kMostSprites) {
        fail("{}: the scene is over the limits", path);
    }
    for (const Value& sprite : document["sprites"].items()) {
        scene.spriteNames.push_back(sprite.text());
        scene.sprites.push_back(readSprite(read, sprite.text()));
    }
    for (const Value& piece : document["pieces"].items()) {
        const std::vector<Value>& fields = piece.items();
        if (fields.size() != 4) {
            piece.fail("a piece is [sprite, x, z, mirrored]");
        }
        scene.pieces.push_back({.sprite = fields[0].index(scene.sprites.size()),
                                .at = {wholeWithin(fields[1], -kLargestScene, 2 * kLargestScene),
                                       wholeWithin(fields[2], -kLargestScene, 2 * kLargestScene)},
                                .mirrored = fields[3].flag()});
    }
    scene.map = readTexels<MapCell>(read(map), map, TextureFormat::Rgba16);
    checkMap(scene, map);
    scene.volume = readVolume(read(volume), volume, scene.size());
    applySettings(scene);
    return scene;
}

Footing::Footing(const Scene& scene) : blocked_(scene.size().x, scene.size().y) {
    const auto blockAround = [&](ivec2 at) {
        const ivec2 low = glm::max(at - kHalfFoot, 0);
        const ivec2 high = glm::min(at + kHalfFoot, scene.size() - 1);
        for (int z = low.y; z <= high.y; ++z) {
            std::fill_n(&blocked_.at(low.x, z), high.x - low.x + 1, 1);
        }
    };
    for (int z = 0; z < blocked_.height; ++z) {
        for (int x = 0; x < blocked_.width; ++x) {
            for (int y = 0; y < kKneeHeight && scene.map.at(x, z)[0] != 0; ++y) {
                if (scene.volume.isSolid({x, y, z})) {
                    blockAround({x, z});
                    break;
                }
            }
        }
    }
}

bool Footing::isFree(ivec2 at) const {
    return holds(blocked_, at) && blocked_.at(at.x, at.y) == 0;
}

Image<int> Footing::distancesToGoal(const Scene& scene) const {
    Image<int> distances(blocked_.width, blocked_.height, kUnreachable);
    std::deque<ivec2> open;
    const auto reach = [&](ivec2 at, int distance) {
        if (isFree(at) && distances.at(at.x, at.y) == kUnreachable) {
            distances.at(at.x, at.y) = distance;
            open.push_back(at);
        }
    };
    for (int z = -scene.goalRadius; z <= scene.goalRadius; ++z) {
        for (int x = -scene.goalRadius; x <= scene.goalRadius; ++x) {
            if (isAtGoal(scene, scene.goal + ivec2(x, z))) {
                reach(scene.goal + ivec2(x, z), 0);
            }
        }
    }
    for (; !open.empty(); open.pop_front()) {
        const ivec2 at = open.front();
        for (const ivec2 step : {ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)}) {
            reach(at + step, distances.at(at.x, at.y) + 1);
        }
    }
    return distances;
}

bool isAtGoal(const Scene& scene, ivec2 at) {
    const ivec2 away = at - scene.goal;
    return away.x * away.x + away.y * away.y < scene.goalRadius * scene.goalRadius;
}

}  // namespace salt::inline cache::sprites
