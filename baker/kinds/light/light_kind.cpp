#include "baker/kinds/light/light_kind.hpp"

#include <algorithm>

#include "baker/kinds/light/depth_maps.hpp"
#include "baker/kinds/light/gather.hpp"
#include "baker/kinds/light/leaks.hpp"
#include "baker/kinds/light/underground.hpp"
#include "baker/kinds/shared/level_model.hpp"
#include "baker/kinds/sky/environment.hpp"
#include "baker/kit/geometry/contact.hpp"
#include "common/cache/collision/collision.hpp"
#include "common/cache/collision/storage.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/level/sky.hpp"
#include "common/cache/light/light_maps.hpp"
#include "common/cache/model/glb.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"
#include "common/math/exact.hpp"

namespace salt::kinds::light {
namespace {

using namespace pipeline;
using namespace sky;

constexpr float kMostProbes = 1'500'000;
/// In more cubic metres of hills than this, the probes move apart instead of growing in number.
constexpr float kFinestLandscape = 160'000;
constexpr float kVoxelsPerProbe = 5;
constexpr float kLowestProbe = 0.3F;  // metres above the ground

Schema lightSchema(Quality quality) {
    constexpr std::array<double, 4> kSpacings = {1, 0.875, 0.75, 0.5};
    constexpr std::array<int, 4> kRays = {32, 48, 64, 160};
    const auto level = static_cast<std::size_t>(quality);
    return {
        param::number("spacing", kSpacings.at(level), 0.25, 8,
                      "metres between probes; follows the quality, and widens in a vast level"),
        param::integer("rays", kRays.at(level), 16, 1024, "from each probe; follows the quality"),
        param::integer("bounces", 3, 1, 16, "how often light is reflected"),
        param::number("ceiling", 15, 2, 200,
                      "metres above the highest ground up to which light is traced"),
    };
}

const Blob& fileOf(Job& job, const std::string& id, std::string_view path) {
    for (const OutputFile& file : job.input(id)) {
        if (file.path == path) {
            return file.contents;
        }
    }
    fail("{} has no {}", id, path);
}

/// Inside an occluder, or the shell that lies round it.
std::function<bool(vec3)> insideAny(const std::vector<Occluder>& occluders) {
    constexpr float kShell = 0.06F;  // metres
    struct Box {
        vec3 centre;
        vec3 reach;
        vec2 across;
    };
    std::vector<Box> boxes;
    for (const Occluder& occluder : occluders) {
        if (glm::min(occluder.size.x, occluder.size.z) > 0) {
            boxes.push_back({occluder.centre,
                             occluder.size / 2.0F + kShell,
                             {exact::cos(occluder.yaw), -exact::sin(occluder.yaw)}});
        }
    }
    return [boxes](vec3 position) {
        return std::any_of(boxes.begin(), boxes.end(), [&](const Box& box) {
            const vec3 offset = position - box.centre;
            return std::abs(offset.y) < box.reach.y &&
                   std::abs(offset.x * box.across.x + offset.z * box.across.y) < box.reach.x &&
                   std::abs(offset.z * box.across.x - offset.x * box.across.y) < box.reach.z;
        });
    };
}

Lighting lightingOf(Job& job, const Level& level) {
    const Sky sky = readSky(parseJson(asText(fileOf(job, "level/sky", kSkyPath)), kSkyPath));
    const Texture environment =
        readKtx2(fileOf(job, "level/sky", kEnvironmentPath), kEnvironmentPath);
    // A blurred slice, since each ray stands for a wide cone.
    const Image<vec4> sphere = halfFloatSlice(environment, environment.depth / 3);
    const auto surroundings = [sphere](vec3 direction) {
        const ivec2 size(sphere.width, sphere.height);
        const ivec2 texel =
            glm::min(ivec2(environmentCoordinates(direction) * vec2(size)), size - 1);
        return vec3(sphere.at(texel.x, texel.y));
    };
    return {sky.sunDirection,
            sky.sunColour,
            surroundings,
            level.lamps,
            job.params()["rays"].integer(),
            job.params()["bounces"].integer(),
            insideAny(level.occluders),
            level.hasTerrain,
            sky.darkness > 0};
}

float luminance(vec3 colour) {
    return glm::dot(colour, vec3(0.2126F, 0.7152F, 0.0722F));
}

Texture byteVolume(const ProbeGrid& grid, const std::function<vec3(std::size_t)>& bytesOf) {
    Bytes bytes;
    for (std::size_t index = 0; index < grid.probes().size(); ++index) {
        const vec3 rounded = glm::clamp(glm::round(bytesOf(index)), 0.0F, 255.0F);
        for (const float channel : {rounded.x, rounded.y, rounded.z, 255.0F}) {
            bytes.push_back(static_cast<std::uint8_t>(channel));
        }
    }
    return {.format = TextureFormat::Rgba8Linear,
            .width = grid.size().x,
            .height = grid.size().y,
            .depth = grid.size().z,
            .levels = {std::move(bytes)}};
}

using Measure = float (*)(vec3 gradient, vec3 mean);

/// A measure of each of a probe's gradients, relative to its mean.
vec3 measured(const ProbeLight& light, Measure measure) {
    const vec3 mean = light.mean + 1e-5F;
    return {measure(light.gradient[0], mean), measure(light.gradient[1], mean),
            measure(light.gradient[2], mean)};
}

Texture gradientVolume(const ProbeGrid& grid, const std::vector<ProbeLight>& lights,
                       Measure measure) {
    return byteVolume(grid, [&](std::size_t index) {
        return measured(lights[index], measure) * kLightSlopeSteps + 128.0F;
    });
}

float slopeOf(vec3 gradient, vec3 mean) {
    return luminance(gradient) / luminance(mean);
}

float warmthOf(vec3 gradient, vec3 mean) {
    return (gradient.r / mean.r - gradient.b / mean.b) / 2;
}

Texture wallVolume(const ProbeGrid& grid, const std::vector<vec3>& walls) {
    return byteVolume(grid, [&](std::size_t cell) {
        return glm::mix(1.0F + 254.0F * walls[cell], vec3(0),
                        glm::equal(walls[cell], vec3(ProbeGrid::kNoWall)));
    });
}

/// The average of the top layer's probes, each counting by how much sky it sees.
ProbeLight topLayer(const ProbeGrid& grid, const std::vector<ProbeLight>& lights) {
    ProbeLight sum;
    float total = 0;
    for (std::size_t index = 0; index < lights.size(); ++index) {
        if (grid.placeOf(index).y + 1 == grid.size().y) {
            const float weight = lights[index].sky * lights[index].sky + 1e-6F;
            sum.add(lights[index], weight);
            total += weight;
        }
    }
    return {sum.mean / total,
            {sum.gradient[0] / total, sum.gradient[1] / total, sum.gradient[2] / total}};
}

/// In the dark, the top layer would carry the level's lamplight to the horizon.
ProbeLight skyAlone(const Lighting& lighting) {
    constexpr int kRows = 24;
    ProbeLight light;
    for (int row = 0; row < kRows; ++row) {
        const float pitch = exact::asin((2 * static_cast<float>(row) + 1) / kRows - 1);
        for (int column = 0; column < kRows; ++column) {
            const vec3 direction = lookDirection(kTau * static_cast<float>(column) / kRows, pitch);
            light.add(direction, lighting.surroundings(direction) / float{kRows * kRows});
        }
    }
    return light;
}

Texture meanVolume(const ProbeGrid& grid, const std::vector<ProbeLight>& lights, float voxelSize,
                   const ProbeLight& open) {
    std::vector slices(grid.size().z, Image<vec4>(grid.size().x, grid.size().y));
    for (std::size_t index = 0; index < lights.size(); ++index) {
        const ivec3 at = grid.placeOf(index);
        slices[at.z].at(at.x, at.y) = vec4(lights[index].mean, lights[index].sky);
    }
    Texture texture = halfFloatTexture(slices);
    texture.metadata =
        Value::table({{"origin", grid.origin()},
                      {"spacing", grid.spacing()},
                      {"voxel", voxelSize},
                      {"open_air", Value::table({{"mean", open.mean},
                                                 {"slope", measured(open, slopeOf)},
                                                 {"warmth", measured(open, warmthOf)}})}});
    return texture;
}

/// The lowest and the highest ground in the extent.
vec2 groundHeights(const Level& level, const Model& model) {
    vec2 heights(level.ground.max.y);
    for (const Node& node : model.nodes) {
        if (readNodeRole(node.extras) != NodeRole::Terrain) {
            continue;
        }
        for (const Primitive& primitive : node.primitives) {
            for (const Vertex& vertex : primitive.vertices) {
                const vec3 point = transformPoint(node.transform, vertex.position);
                if (const vec3 held = glm::clamp(point, level.extent.min, level.extent.max);
                    held.x == point.x && held.z == point.z) {
                    heights = {glm::min(heights[0], held.y), glm::max(heights[1], held.y)};
                }
            }
        }
    }
    return heights;
}

Lighting amongHills(Lighting lighting, Underground underground) {
    lighting.isSealed = [inBox = lighting.isSealed, buried = std::move(underground)](vec3 point) {
        return inBox(point) || buried.holds(point);
    };
    return lighting;
}

/// Voxels are only a shell, and the black probes inside a rock or a ramp would put steps into the
/// light all round it. A box is no proof, as it may stand for a rack or a fence.
Lighting amongSolids(Lighting lighting, std::vector<Collider> colliders) {
    std::erase_if(colliders, [](const Collider& each) {
        const vec3 size = each.box.size();
        return !each.shape || each.shape->kind == ShapeKind::Box ||
               !each.owner.starts_with("placement") || std::min({size.x, size.y, size.z}) < 1.5F;
    });
    lighting.isSealed = [inBox = lighting.isSealed,
                         solids = Collision(std::move(colliders))](vec3 point) {
        bool isInside = inBox(point);
        solids.forEachIn({point, point}, [&](const Collider& solid) {
            isInside = isInside || geometry::encloses(solid, point);
        });
        return isInside;
    };
    return lighting;
}

Output generateLight(Job& job) {
    Level level = readLevel(parseJson(asText(fileOf(job, "level", kLevelPath)), kLevelPath));
    if (std::ranges::count(job.input("level"), kLevelTrianglesPath, &OutputFile::path) > 0) {
        unpackTriangles(fileOf(job, "level", kLevelTrianglesPath), kLevelTrianglesPath,
                        level.colliders);
    }
    Model model = levelWithLargeScatter(job.input("level"));
    leaveOutDoors(model, level, job.input("level"));
    return {.files =
                traceLight(level, model, amongSolids(lightingOf(job, level), level.colliders),
                           job.params()["spacing"].number(), job.params()["ceiling"].number())};
}

Plan planLight(Request& request) {
    return {.generator = "light",
            .params = resolve(lightSchema(request.quality()), request.table()),
            .inputs = {"level", "level/sky"},
            .cost = 19,
            .ignoresSeed = true,
            .generate = generateLight};
}

}  // namespace

std::vector<OutputFile> traceLight(const Level& level, const Model& model, const Lighting& lighting,
                                   float spacing, float ceiling) {
    const vec2 heights = groundHeights(level, model);
    const float ground = heights[0];
    ceiling = glm::clamp(level.extent.max.y - ground, 2.0F, ceiling + (heights[1] - ground));
    const vec3 reach(level.extent.size().x, ceiling, level.extent.size().z);
    for (float room = kFinestLandscape; level.hasTerrain && reach.x * reach.y * reach.z > room;
         room *= 1.05F * 1.05F * 1.05F) {
        spacing *= 1.05F;
    }
    while ((reach.x / spacing + 3) * (reach.y / spacing + 2) * (reach.z / spacing + 3) >
           kMostProbes) {
        spacing *= 1.25F;
    }
    const float voxel = spacing / kVoxelsPerProbe;
    const vec3 corner(level.extent.min.x - spacing, ground + kLowestProbe,
                      level.extent.min.z - spacing);
    const Bounds probes{corner, corner + reach + vec3(2, 1, 2) * spacing};
    // The ground takes the top voxels of a layer of bricks, which leaves the next layer empty.
    Bounds traced{probes.min - 2 * spacing, probes.max + 2 * spacing};
    traced.min.y = ground - 3.9F * voxel;

    VoxelScene scene(traced, voxel);
    scene.addModel(model);
    const VoxelTracer tracer(scene.volume());
    const ProbeGrid grid(scene, tracer, probes, spacing);
    std::vector<ProbeLight> lights = gatherLight(
        scene, tracer, grid,
        level.hasTerrain ? amongHills(lighting, Underground(model, traced, voxel / 4)) : lighting);
    const ProbeLight open = lighting.isDark ? skyAlone(lighting) : topLayer(grid, lights);
    const std::vector<vec3> walls = wallsAgainstLeaks(model, scene, tracer, grid, lights);
    return {{kLightMeanPath, writeKtx2(meanVolume(grid, lights, voxel, open))},
            {kLightSlopePath, writeKtx2(gradientVolume(grid, lights, slopeOf))},
            {kLightWallsPath, writeKtx2(wallVolume(grid, walls), Packing::Quick)},
            {kRainDepthPath, writeKtx2(rainDepthMap(model, level.extent), Packing::Quick)},
            {kSunDepthPath, writeKtx2(sunDepthMap(model, level.extent, lighting.sunDirection))},
            {kLightWarmthPath, writeKtx2(gradientVolume(grid, lights, warmthOf))}};
}

AssetKind lightKind() {
    return {.section = "level/light", .single = true, .plan = planLight, .describe = [] {
                return std::vector<GeneratorInfo>{
                    {"light", "Sky light, lamps and bounced light, traced through the level",
                     lightSchema(Quality::High)}};
            }};
}

}  // namespace salt::kinds::light
