#include "baker/kinds/sky/sky_kind.hpp"

#include <algorithm>

#include "baker/import/image.hpp"
#include "baker/kinds/shared/level_sounds.hpp"
#include "baker/kinds/shared/shader_files.hpp"
#include "baker/kinds/sky/environment.hpp"
#include "baker/kinds/sky/panorama.hpp"
#include "baker/kinds/sky/weather.hpp"
#include "baker/kit/glsl/exact_shader.hpp"
#include "common/cache/level/sky.hpp"
#include "common/cache/light/light_maps.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/json.hpp"
#include "common/math/exact.hpp"
#include "common/math/transform.hpp"

namespace salt::kinds::sky {
namespace {

using namespace glsl;
using namespace pipeline;

constexpr int kEnvironmentWidth = 256;
constexpr int kRoughnessSlices = 6;

/// A 3 x 3 tent, which takes equal parts of the four phases that the shader's march alternates.
Image<vec4> blendPhases(const Image<vec4>& marched) {
    Image<vec4> blended(marched.width, marched.height, vec4(0));
    for (int y = 0; y < marched.height; ++y) {
        for (int x = 0; x < marched.width; ++x) {
            for (int down = -1; down <= 1; ++down) {
                const int row = y + down < 0 || y + down >= marched.height ? y - down : y + down;
                blended.at(x, y) += (marched.wrapped(x - 1, row) + 2.0F * marched.at(x, row) +
                                     marched.wrapped(x + 1, row)) *
                                    (down == 0 ? 0.125F : 0.0625F);
            }
        }
    }
    return blended;
}

Image<vec4> paintSky(const ExactShader& shader, gl::Device device, const Value& params,
                     const Sky& sky, bool seen) {
    const int width = seen ? params["size"].integer() : kEnvironmentWidth;
    Value uniforms = paintersUniforms(params, sky);
    uniforms.set("bake_seen", seen ? 1.0F : 0.0F);
    const ShaderRun run{.width = width,
                        .height = width / 4,
                        .seed = sky.seed,
                        .uniforms = uniforms,
                        .device = device};
    return blendPhases(shader.runFloat(run).front());
}

Output filesOf(const Sky& sky, const Image<vec4>& visible, const std::vector<Image<vec4>>& slices) {
    return {.files = {{kEnvironmentPath, writeKtx2(halfFloatTexture(slices))},
                      {kSkyPath, toBlob(toIndentedJson(toValue(sky)))},
                      {kSkyMapPath, writeKtx2(halfFloatTexture({visible}))}}};
}

/// `upperHalf` is what lights the level: the sky without its sun.
Output litBy(Sky sky, vec3 land, const Image<vec4>& visible, const Image<vec4>& upperHalf) {
    sky.ambient = meanOverhead(upperHalf);
    const vec3 onGround = sky.ambient + sky.sunColour * (sky.sunDirection.y / kPi);
    std::vector<Image<vec4>> slices = {closeSphere(upperHalf, onGround * land)};
    for (int slice = 1; slice < kRoughnessSlices; ++slice) {
        slices.push_back(
            prefilter(slices.front(), static_cast<float>(slice) / (kRoughnessSlices - 1)));
    }
    return filesOf(sky, visible, slices);
}

Output generateSky(const ExactShader& shader, gl::Device device, const Job& job) {
    const Value& params = job.params();
    Sky sky = skyFrom(params, job.seed());
    if (params.has("plain")) {
        sky.ambient = params["plain"].vec3();
        const Image<vec4> even(4, 4, vec4(sky.ambient, 1));
        return filesOf(sky, even, {even, even});
    }
    return litBy(sky, params["land_colour"].vec3(), paintSky(shader, device, params, sky, true),
                 paintSky(shader, device, params, sky, false));
}

Output generateFromImage(const SourceFile& file, const Job& job) {
    Value params = job.params();
    Image<vec4> radiance = importer::inLinearLight(importer::readImage(file.contents, file.path));
    const float gain = params.has("image_gain") ? params["image_gain"].number() : 1;
    for (vec4& texel : radiance.pixels) {
        texel *= gain;
    }
    const int width = std::clamp(radiance.width, kEnvironmentWidth,
                                 std::max(params["size"].integer(), kEnvironmentWidth));
    Panorama panorama(std::move(radiance),
                      radians(params.has("image_yaw") ? params["image_yaw"].number() : 0));
    const Image<vec4> visible = panorama.upperHalf(width);
    const auto [toSun, irradiance] = panorama.takeSun();
    const float strength = std::max({irradiance.r, irradiance.g, irradiance.b});
    const Value found =
        Value::table({{"sun_yaw", exact::atan2(-toSun.x, -toSun.z) / radians(1)},
                      {"sun_height", std::max(exact::asin(toSun.y) / radians(1), 1.0F)},
                      {"sun_colour", strength > 0 ? irradiance / strength : vec3(1)},
                      {"sun_strength", strength}});
    for (const std::string& key : found.keys()) {
        if (!params.has(key)) {
            params.set(key, found[key]);
        }
    }
    return litBy(skyFrom(params, job.seed()), params["land_colour"].vec3(), visible,
                 panorama.upperHalf(kEnvironmentWidth));
}

Plan planFromImage(Request& request, const Value& params) {
    if (params.has("plain")) {
        params["plain"].fail("a sky has an 'image' or is 'plain', not both");
    }
    if (params.has("haze_colour")) {
        params["haze_colour"].fail("the haze takes its colour from the 'image'");
    }
    return {.generator = "sky",
            .params = params,
            .cost = 2,
            .generate = [file = request.file(params["image"])](Job& job) {
                return generateFromImage(file, job);
            }};
}

Plan planSky(Request& request, const ShaderDevice& device) {
    const Value params = skyParams(request.table(), request.quality());
    if (params.has("image")) {
        return planFromImage(request, params);
    }
    for (const char* key : {"image_yaw", "image_gain"}) {
        if (params.has(key)) {
            params[key].fail("this needs an 'image'");
        }
    }
    const ShaderFiles files = shaderFilesOf(request);
    const char* painter =
        isFair(params) ? "shaders/bake/sky_fair.glsl" : "shaders/bake/sky_storm.glsl";
    const ExactShader shader(
        files, {files.readBuiltIn("shaders/bake/sky_head.glsl"), files.readBuiltIn(painter)});
    return {
        .generator = "sky",
        .params = device.keyed(params),
        .cost = 5,
        .generate = [shader, device](Job& job) { return generateSky(shader, device.kind, job); }};
}

Plan withSounds(Plan plan, const Request& request) {
    if (choosesOwnSounds(request)) {
        return plan;
    }
    if (plan.params["lightning_interval"].number() >= 1) {
        needSounds(plan.needs, {"thunder", "thunder_near"});
    }
    return plan;
}

}  // namespace

AssetKind skyKind(const ShaderDevice& device) {
    return {.section = "level/sky",
            .single = true,
            .plan = [device](
                        Request& request) { return withSounds(planSky(request, device), request); },
            .describe =
                [] {
                    return std::vector<GeneratorInfo>{
                        {"sky", "Sun or moon, cloud, haze and rain", skySchema(Quality::High)}};
                }};
}

}  // namespace salt::kinds::sky
