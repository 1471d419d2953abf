#include "tests/fuzz/readers.hpp"

#include <algorithm>
#include <cstdlib>

#include "baker/import/exif.hpp"
#include "baker/import/model.hpp"
#include "baker/import/scene_transfer.hpp"
#include "baker/kinds/mesh/model_rig.hpp"
#include "baker/kit/glsl/exact_shader.hpp"
#include "baker/kit/glsl/rewrite.hpp"
#include "common/cache/collision/body.hpp"
#include "common/cache/collision/shapes.hpp"
#include "common/cache/collision/storage.hpp"
#include "common/cache/level/ambience.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/level/navigation.hpp"
#include "common/cache/level/scatter.hpp"
#include "common/cache/level/triggers.hpp"
#include "common/cache/manifest.hpp"
#include "common/cache/mission/mission.hpp"
#include "common/cache/model/glb.hpp"
#include "common/cache/model/pose.hpp"
#include "common/cache/sound/wav.hpp"
#include "common/cache/terrain/terrain.hpp"
#include "common/cache/terrain/terrain_data.hpp"
#include "common/cache/texture/decode.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"
#include "runtime/engine/replay/replay.hpp"
#include "runtime/shooter/sim/checkpoint.hpp"
#include "tests/support/rigged.hpp"

namespace salt::test {
namespace {

using namespace glsl;

constexpr const char* kFile = "input";

void require(bool holds) {
    if (!holds) {
        std::abort();
    }
}

void readModel(const Blob& contents) {
    const Model model = readGlb(contents, kFile);
    boundsOf(model);
    frozen(model, poseOf(model));
    for (const AnimationClip& clip : model.clips) {
        frozen(model, poseOf(model, clip, 0.4F));
    }
    for (const Node& node : model.nodes) {
        for (const Primitive& primitive : node.primitives) {
            require(primitive.material < model.materials.size() &&
                    primitive.indices.size() % 3 == 0);
            for (const std::uint32_t index : primitive.indices) {
                require(index < primitive.vertices.size());
            }
            for (const Lod& lod : primitive.lods) {
                for (const std::uint32_t index : lod.indices) {
                    require(index < primitive.vertices.size());
                }
            }
            for (const std::uint8_t bone : primitive.bones) {
                require(bone < model.nodes.size());
            }
        }
    }
}

void readTexture(const Blob& contents) {
    const Texture texture = readKtx2(contents, kFile);
    for (int level = 0; level < std::ssize(texture.levels); ++level) {
        require(texture.levels[level].size() == texture.levelBytes(level));
        decodeLevel(texture, level);
    }
}

void readSound(const Blob& contents) {
    const Clip clip = decodeWav(contents, kFile);
    require(clip.samples.size() < 2 * contents.size());  // ADPCM has 4 bits to a sample
    require(clip.intro >= 0 && clip.tail >= 0 && clip.intro + clip.tail < clip.frames());
}

/// The triangles of a level with one collider that has any.
void readTriangles(const Blob& contents) {
    std::vector<Collider> colliders = {
        {.box = {vec3(-9), vec3(9)}, .shape = makeShape(ShapeKind::Triangles, nullptr, mat4(1))}};
    unpackTriangles(contents, kFile, colliders);
    const Collision collision(colliders);
    collision.cast({0, 5, 0}, {0, -1, 0}, 10);
    floorUnder(collision, {0.3F, 2}, {0, 5, 0}, 10);
}

void readGrid(const Blob& contents) {
    const Navigation navigation = readNavigation(contents, kFile);
    if (const SpotId spot = navigation.nearest(vec3(0), 5); spot != kNoSpot) {
        navigation.isStraight(0, spot);
    }
}

void readCopies(const Blob& contents) {
    const Scatter scatter = readScatter(contents, kFile);
    require(readScatter(writeScatter(scatter), kFile).size() == scatter.size());
    for (const ScatterKind& kind : scatter) {
        for (const std::vector<ScatterCopy>& patch : kind.patches) {
            require(glm::length(patch.at(0).place().rotation) > 0.99F);
        }
    }
}

/// Against a level that is large enough for the seed.
void readDoors(const Blob& contents) {
    const Level level{.colliders = std::vector<Collider>(64),
                      .markers = {{.name = "relay"}},
                      .movers = {{.motion = Motion::Swing}}};
    const Triggers read = readTriggers(parseJson(asText(contents), kFile), level, 4096);
    for (const Door& door : read.doors) {
        require(std::isfinite(door.moved(0.5F)[3].x));
    }
    for (const Trigger& trigger : read.triggers) {
        require(std::isfinite(trigger.region.gapTo(vec3(0), 1)));
        for (const std::size_t door : trigger.doors) {
            require(door < read.doors.size());
        }
    }
}

/// With blank images of the seed's size.
void readTerrainJson(const Blob& contents) {
    const auto blank = [](TextureFormat format, int layers) -> Blob {
        Texture texture{.format = format, .width = 32, .height = 32, .layers = layers};
        texture.levels.emplace_back(Bytes(texture.levelBytes(0)));
        return writeKtx2(texture);
    };
    const Terrain ground(std::make_shared<TerrainData>(readTerrain([&](const std::string& path) {
        return path == kTerrainPath          ? contents
               : path == kTerrainHeightsPath ? blank(TextureFormat::R32Ui, 0)
                                             : blank(TextureFormat::Rgba8Linear, 3);
    })));
    for (const vec2 place : {vec2(0), vec2(-1e7F), vec2(1e7F)}) {
        ground.normal(place);
        ground.covers(place);
        for (const std::string& name : ground.names()) {
            ground.weight(name, place);
        }
    }
}

void readCacheManifest(const Blob& contents) {
    for (const AssetEntry& asset : readManifest(asText(contents), kFile).assets) {
        for (const FileEntry& file : asset.files) {
            require(!file.path.starts_with('/') &&
                    ("/" + file.path + "/").find("/../") == std::string::npos);
        }
    }
}

void readReplay(const Blob& contents) {
    const replay::Replay read = replay::read(asText(contents), kFile);
    if (read.origin.game == replay::kShooter) {
        shooter::sim::readCheckpoint(read.start);
    }
}

void rewriteShader(const Blob& contents) {
    ShaderFiles files = ShaderFiles::embedded();
    files.readOwn = [](const Value& path) -> glsl::File { path.fail("no such file"); };
    const ExactShader shader(files, {files.readBuiltIn("shaders/bake/surface_head.glsl"),
                                     {kFile, std::string(asText(contents))},
                                     files.readBuiltIn("shaders/bake/surface_tail.glsl")});
    glsl::rewriteExactly(shader.unit());
}

/// The look for a model's other files comes before the child process. Any file may have any name.
void findCompanions(const Blob& contents) {
    for (const char* format : {"obj", "mtl", "dae", "ply"}) {
        importer::companionsOf(kFile, format, contents);
    }
    if (asText(contents).find("asset") != std::string_view::npos) {
        importer::companionsOf(kFile, "gltf", contents);
    }
}

/// What the baker itself goes on to do with a scene.
void useScene(const importer::Scene& scene) {
    const std::vector<mat4> placed = scene.placedNodes(mat4(1));
    for (const importer::ScenePart& part : scene.parts) {
        scene.placedMesh(part, placed);
        geometry::welded(scene.meshes[part.mesh].streams);
        for (const importer::SceneMap& map : scene.materials[part.material].look.maps) {
            require(map.image < std::ssize(scene.images) && map.channel >= 0 && map.channel < 4);
        }
    }
    writeGlb(kinds::mesh::rigOf(scene, mat4(1)).model);
}

/// A child that a file has led astray may answer anything. As no file holds such an answer, the
/// input is a mask that flips bits of a good one.
void readAnswer(const Blob& mask) {
    static const Bytes kGood =
        importer::packScene(importer::readScene({kFile, "glb", writeGlb(riggedSquare())}));
    Bytes answer = kGood;
    answer.resize(std::min(answer.size(), mask.size()));
    std::ranges::transform(answer, mask, answer.begin(), std::bit_xor());
    useScene(importer::unpackScene(std::move(answer)));
}

void readOrientation(const Blob& contents) {
    const int orientation = importer::orientationOf(contents);
    require(orientation >= 1 && orientation <= 8);
}

constexpr std::array<Reader, 18> kReaders = {{
    {"glb", readModel},
    {"ktx2", readTexture},
    {"wav", readSound},
    {"navigation", readGrid},
    {"colliders", readTriangles},
    {"scatter", readCopies},
    {"terrain", readTerrainJson},
    {"manifest", readCacheManifest},
    {"level", [](const Blob& contents) { readLevel(parseJson(asText(contents), kFile)); }},
    {"mission", [](const Blob& contents) { readMission(parseJson(asText(contents), kFile)); }},
    {"ambience", [](const Blob& contents) { readAmbience(parseJson(asText(contents), kFile)); }},
    {"triggers", readDoors},
    {"replay", readReplay},
    {"glsl", rewriteShader},
    {"companions", findCompanions},
    {"model",
     [](const Blob& contents) { useScene(importer::readScene({kFile, "gltf", contents})); }},
    {"answer", readAnswer},
    {"exif", readOrientation, true},
}};

}  // namespace

std::span<const Reader> readers() {
    return kReaders;
}

}  // namespace salt::test
