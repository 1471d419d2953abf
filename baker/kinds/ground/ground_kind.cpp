#include "baker/kinds/ground/ground_kind.hpp"

#include <algorithm>
#include <bit>

#include "baker/kinds/decals/stamp.hpp"
#include "baker/kinds/ground/ground_maps.hpp"
#include "baker/kinds/shared/level_sounds.hpp"
#include "baker/kinds/shared/materials.hpp"
#include "baker/kit/encoding/encode.hpp"
#include "common/cache/level/ground_map.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"

namespace salt::kinds::ground {
namespace {

using namespace pipeline;

constexpr double kReach = 2000;  // metres from the origin
constexpr float kMargin = 3;     // metres of mask round the level's extent

Param placeParam(const char* name, const char* help) {
    return param::vector(name, {0, 0}, -kReach, kReach, help);
}

Param pathParam(const char* help) {
    return param::listOf(placeParam("path", help), 256);
}

Schema patchSchema() {
    return {placeParam("at", "x and z of its middle"),
            param::vector("size", {3, 2}, 0.1, 200, "metres across and along"),
            param::number("yaw", 0, -360, 360, "degrees")};
}

Schema markingSchema() {
    return joined(
        patchSchema(),
        {param::choice("shape", {"line", "box", "hatch", "arrow", "text"}, "what is painted"),
         pathParam("a line's points, each [x, z]"),
         param::number("width", 0.14, 0.02, 5, "of the strokes, in metres"),
         param::vector("dash", {0, 0}, 0, 100, "a line's metres on and off"),
         param::choice("colour", {"white", "yellow"}, "of the paint"),
         param::text("text", "", "stretched to the size"),
         param::integer("count", 1, 1, 200, "copies"),
         placeParam("step", "from one copy to the next")});
}

Schema groundSchema(Quality quality) {
    const auto bySteps = [&](int low, int most) {
        return std::min(low << static_cast<int>(quality), most);
    };
    const auto named = [](const char* name, const Schema& fields, const char* help) {
        return param::mapOf(param::table(name, fields, help));
    };
    return {
        param::number(
            "flooded", 0.16, 0, 1,
            "share of the ground under puddles that no one placed; 0 if it does not rain"),
        param::number("damp", 0.9, 0, 1, "how wet the rest is, outdoors; 0 if it does not rain"),
        param::number("mottling", 1, 0, 1, "how strongly dark and pale blotches show"),
        param::number("cracks", 0.5, 0, 1, "how cracked and mended the surface is"),
        param::number("joint_spacing", 6, 0, 100, "metres between expansion joints; 0 for none"),
        named("puddle",
              joined(patchSchema(), {param::number("depth", 0.016, 0.002, 0.04, "metres")}),
              "a hollow full of water"),
        named("lane", {pathParam("its middle's points, each [x, z]")}, "ruts, wear and drips"),
        named("oil", patchSchema(), "a stain"),
        named("marking", markingSchema(), "road paint"),
        param::integer("size", bySteps(512, 1024), 64, 4096, "texels across the mask"),
        param::integer("marking_size", bySteps(1024, 2048), 64, 4096, "texels across the markings"),
        param::integer("detail_size", bySteps(256, 1024), 64, 2048,
                       "texels across the detail maps"),
    };
}

OutputFile fileOf(const char* path, Image<vec4> image, TextureFormat format, float tileSize,
                  const Value& metadata = Value::table()) {
    Texture texture = encoding::encodeTexture(std::move(image), format, encoding::Edges::Wrap);
    texture.tileSize = tileSize;
    texture.metadata = metadata;
    return {path, encoding::writeMaster(texture, encoding::Loss::None)};
}

Output generateGround(Job& job, const canvas::Font& font) {
    const Value& params = job.params();
    const OutputFile& file = findFile(job.input("level"), kLevelPath);
    const Level level = readLevel(parseJson(asText(file.contents), file.path));
    if (!level.hasSlab) {
        const bool isMarked =
            std::ranges::any_of(std::array{"puddle", "lane", "oil", "marking"},
                                [&](const char* key) { return !params[key].keys().empty(); });
        return {.warnings = std::vector<std::string>(isMarked ? 1 : 0,
                                                     "it marks the slab, and this level has none")};
    }
    const float side = std::max(level.extent.size().x, level.extent.size().z) + 2 * kMargin;
    const Square square{vec2(level.extent.centre().x, level.extent.centre().z) - side / 2, side};
    const float glitter = params["damp"].number() > 0 ? params["mottling"].number() : 0;
    const Value where = Value::table({{"origin", square.origin},
                                      {"joint_spacing", params["joint_spacing"]},
                                      {"glitter", glitter}});
    constexpr TextureFormat kBytes = TextureFormat::Rgba8Linear;
    DetailMaps detail = drawDetail(params, job.seed());
    Output output;
    Image<vec4> mask = drawMask(params, level, square, job.seed());
    const auto isFlooded = [](vec4 texel) { return texel.r < 0.5F; };
    if (params["brings_sounds"].flag() && level.hasSlab &&
        std::ranges::any_of(mask.pixels, isFlooded)) {
        needSounds(output.needs, {"step_water", "impact_water"});
    }
    output.files.push_back(fileOf(kGroundMaskPath, std::move(mask), kBytes, side, where));
    output.files.push_back(fileOf(kGroundMarkingsPath, drawMarkings(params, font, square),
                                  TextureFormat::Rg8, side, where));
    output.files.push_back(fileOf(kGroundDetailPath, std::move(detail.marks), kBytes, kDetailTile));
    output.files.push_back(
        fileOf(kGroundSlopesPath, std::move(detail.slopes), kBytes, kDetailTile));
    return output;
}

Plan planGround(Request& request) {
    Value params = resolve(groundSchema(request.quality()), request.table());
    const Value rain = request.written("level/sky", "rain");
    for (const char* key : {"flooded", "damp"}) {
        if (rain.isNumeric() && rain.number() == 0 && !request.table().has(key)) {
            params.set(key, 0.0);
        }
    }
    params.set("brings_sounds", !choosesOwnSounds(request));
    for (const char* size : {"size", "marking_size", "detail_size"}) {
        if (!std::has_single_bit(static_cast<unsigned>(params[size].integer()))) {
            params[size].fail(fmt::format("'{}' must be a power of two", size));
        }
    }
    const canvas::Font font = decals::Fonts(request).stencil;
    for (const Value& marking : entriesOf(params["marking"])) {
        font.checkCovers(marking["text"]);
        if (marking["shape"].text() == "text" && marking["text"].text().empty()) {
            marking.fail("a marking of the shape \"text\" needs 'text'");
        }
    }
    return {.generator = "ground",
            .params = params,
            .inputs = {"level"},
            .cost = 4,
            .generate = [font](Job& job) { return generateGround(job, font); }};
}

}  // namespace

AssetKind groundKind() {
    return {.section = "level/ground", .single = true, .plan = planGround, .describe = [] {
                return std::vector<GeneratorInfo>{{"ground",
                                                   "Puddles, ruts, oil, cracks and road paint",
                                                   groundSchema(Quality::High)}};
            }};
}

}  // namespace salt::kinds::ground
