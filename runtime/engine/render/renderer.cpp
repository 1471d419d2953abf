#include "runtime/engine/render/renderer.hpp"

#include <malloc.h>

#include <algorithm>
#include <bit>
#include <future>
#include <optional>

#include "common/cache/cache.hpp"
#include "common/cache/model/model.hpp"
#include "common/core/error.hpp"
#include "runtime/engine/device/context.hpp"
#include "runtime/engine/render/baked_light.hpp"
#include "runtime/engine/render/ground_maps.hpp"
#include "runtime/engine/render/lighting_pass.hpp"
#include "runtime/engine/render/pool_pass.hpp"
#include "runtime/engine/render/post_passes.hpp"
#include "runtime/engine/render/shadow_pass.hpp"
#include "runtime/engine/render/surface_pass.hpp"
#include "runtime/engine/render/terrain_pass.hpp"
#include "runtime/engine/render/weather_passes.hpp"
#include "runtime/engine/render/world_uniforms.hpp"

namespace salt::inline engine::render {
namespace {

constexpr int kLargestSide = 8192;
constexpr int kMirrorLevels = 7;
/// The eye must be this far above the ground to see a reflection in it.
constexpr float kLowestMirrorEye = 0.05F;  // metres
/// A reflection is blurred and bent, so its LODs may be this many times coarser.
constexpr float kMirrorCoarseness = 2;
constexpr int kMirrorFogSteps = 6;
/// Long enough for the exposure to forget the frame before.
constexpr float kSettlingSeconds = 100;

}  // namespace

struct Renderer::Passes {
    Passes(const Cache& files, const Level& shown, const Options& first, device::Workshop* workshop)
        : cache(files),
          level(shown),
          options(first),
          gpu(workshop, definesFor(level, sky)),
          isStarting(workshop != nullptr && workshop->hasHelpers()) {}

    const Preset& preset() const { return presetOf(options.preset); }
    bool needsFullPrograms() const { return !preset().lean || !capabilities.isSoftware; }
    bool mirrors() const { return surfaces.samples() > 0 && (level.hasSlab || level.sea); }
    std::vector<assets::TextureReader::Key> texturesToExpect() const;
    void equipScene();
    void resize(ivec2 sceneSize);
    void warmUp(const Camera& eye);
    void drawMirror(const Camera& eye);
    void drawLight(const Camera& eye, bool cut);
    void drawScene(const Frame& frame, const Camera& eye, bool cut);
    void drawPicture(const Frame& frame, const Camera& eye, bool cut);

    const Cache& cache;
    const Level& level;
    Options options;
    Sky sky = readSky(cache.readJson(kSkyPath));
    /// Checked and parsed on another thread, while this one builds the programs.
    std::future<LevelModels> levelModels =
        std::async(std::launch::async, readLevelModels, std::cref(cache), std::cref(level));
    device::Capabilities capabilities = device::capabilities();
    assets::TextureReader textures{cache, texturesToExpect()};
    Gpu gpu;
    /// Then the maps go on loading beside the rehearsal. A reload must find their faults at once.
    bool isStarting;
    std::vector<Layer*> layers;
    std::optional<double> earlierTime;
    WorldUniforms world{};

    OptionalPrograms optionalPrograms;
    TerrainPass terrainPass{gpu, textures, level.hasTerrain, preset()};
    SurfacePass surfacePass{gpu, optionalPrograms, terrainPass, sky.rain > 0, !needsFullPrograms()};
    SeaPass seaPass{gpu, level};
    AirPass airPass{gpu};
    LightingPass lightingPass{gpu, sky.rain > 0};
    PoolPass poolPass{gpu, level, sky.rain > 0};
    RainPass rainPass{gpu, sky.rain > 0};
    MotionBlurPass motionBlurPass{gpu};
    BloomPass bloomPass{gpu};
    ExposurePass exposurePass{gpu};
    ColourPass colourPass{gpu};
    // What waits for the other threads comes last.
    GroundMaps ground{textures, !needsFullPrograms()};
    BakedLight bakedLight{textures, sky.ambient};
    ShadowPass shadowPass{gpu,          optionalPrograms, textures,
                          level.extent, sky.sunDirection, sky.fair};
    Scene scene{textures, level, levelModels.get(), preset().textureSide};

    device::Sampler unfiltered{kUnfiltered};
    Target mirrorSurfaces;
    AirBuffer mirrorAir;
    Target mirror;
    Target noMirror = device::plainTexel(vec4(0));
    Target surfaces;
    AirBuffer air;
    Target radiance;
    /// Without samples there is no mirror pass either, and puddles reflect the earlier frame.
    Target earlierRadiance;
    std::optional<mat4> earlierClipFromWorld;  ///< none until `radiance` holds a frame
    Target picture;
};

std::vector<assets::TextureReader::Key> Renderer::Passes::texturesToExpect() const {
    std::vector<assets::TextureReader::Key> keys;
    for (const AssetEntry& asset : cache.manifest().assets) {
        if (asset.id == "level/ground" || asset.id == "level/light" || asset.id == "level/sky") {
            for (const FileEntry& file : asset.files) {
                const int side = GroundMaps::largestSideOf(file.path, !needsFullPrograms());
                if (file.path.ends_with(".ktx2") && side > 0) {
                    keys.emplace_back(file.path, side);
                }
            }
        }
    }
    return keys;
}

void Renderer::Passes::equipScene() {
    optionalPrograms.build(gpu, scene.techniques());
    isStarting ? scene.maps().uploadReady() : scene.maps().uploadAll();
}

void Renderer::Passes::resize(ivec2 sceneSize) {
    surfaces = makeSurfaceBuffer(sceneSize, std::min(preset().samples, capabilities.mostSamples));
    scene.setSifting(surfaces.samples() == 0);
    radiance = makeRadianceTarget(sceneSize);
    earlierRadiance = makeRadianceTarget(surfaces.samples() > 0 ? ivec2(1) : sceneSize);
    earlierClipFromWorld.reset();
    const ivec2 mirrorSize = glm::max(vec2(sceneSize) * preset().mirrorScale, 1.0F);
    const auto levelsThatFit = static_cast<int>(
        std::bit_width(static_cast<unsigned>(std::max(mirrorSize.x, mirrorSize.y))));
    mirrorSurfaces = makeSurfaceBuffer(mirrorSize, 0);
    mirror = makeRadianceTarget(mirrorSize, std::min(kMirrorLevels, levelsThatFit));
    const int shrink = preset().lean ? 4 : 2;
    air = AirBuffer(sceneSize / shrink);
    mirrorAir = AirBuffer(mirrorSize / 4);
    bloomPass.resize(sceneSize, shrink);
    if (picture.size() != options.size) {
        picture = Target(options.size, {Format::Rgba8});
    }
}

/// Drivers finish compiling a program at its first draw, which must not wait for the first fence
/// that the player turns to.
void Renderer::Passes::warmUp(const Camera& eye) {
    gpu.setUniforms(kViewBlock, eye.uniforms);
    const DrawList& list = scene.collectSamples();
    shadowPass.rehearse(list, scene.maps());
    surfacePass.drawSolids(list, scene.maps(), surfaces);
    surfacePass.drawDecals(list, scene.maps());
    radiance.bind();
    surfacePass.drawEmission(list, scene.maps());
    surfacePass.drawGlass(list, scene.maps());
}

void Renderer::Passes::drawMirror(const Camera& eye) {
    const Camera image = eye.mirrored(world.groundLevel, mirror.size());
    gpu.setUniforms(kViewBlock, image.uniforms);
    const DrawList& list =
        scene.collect(image, Purpose::Mirror, preset().detailError * kMirrorCoarseness);
    surfacePass.drawSolids(list, scene.maps(), mirrorSurfaces);
    surfacePass.drawDecals(list, scene.maps());
    mirrorSurfaces.bindTexture(kSceneDepthUnit, kSurfaceDepth);
    airPass.draw(mirrorAir, true, kMirrorFogSteps);
    noMirror.texture().bind(kMirrorUnit, unfiltered);
    mirror.copyDepth(mirrorSurfaces);
    lightingPass.draw(mirrorSurfaces, mirror, image.uniforms, world);
    surfacePass.drawEmission(list, scene.maps());
    mirror.texture().makeMips();
}

void Renderer::Passes::drawLight(const Camera& eye, bool cut) {
    if (surfaces.samples() > 0) {
        radiance.copyDepth(surfaces);
        radiance.bindTexture(kSceneDepthUnit, kRadianceDepth);
        airPass.draw(air, false, preset().fogSteps);
        // A mirror that was not drawn may hold NaN, which even a weight of 0 lets through.
        (eye.uniforms.hasMirror != 0 ? mirror : noMirror).bindTexture(kMirrorUnit);
        lightingPass.draw(surfaces, radiance, eye.uniforms, world);
        return;
    }
    // WebGL, which has no samples, refuses to read a texture of the target that is drawn to.
    surfaces.texture(kSurfaceDepth).bind(kSceneDepthUnit, unfiltered);
    airPass.draw(air, true, preset().fogSteps);
    const auto light = [&] {
        std::swap(radiance, earlierRadiance);
        earlierRadiance.texture().bind(kMirrorUnit, unfiltered);
        radiance.copyDepth(surfaces);
        lightingPass.draw(surfaces, radiance, eye.uniforms, world);
        earlierClipFromWorld = eye.uniforms.clipFromWorld;
    };
    if (cut || !earlierClipFromWorld) {
        light();
    }
    ViewUniforms view = eye.uniforms;
    view.mirrorClipFromWorld = earlierClipFromWorld.value_or(view.clipFromWorld);
    view.hasMirror = 1;
    gpu.setUniforms(kViewBlock, view);
    light();
}

void Renderer::Passes::drawScene(const Frame& frame, const Camera& eye, bool cut) {
    gpu.setUniforms(kViewBlock, eye.uniforms);
    const DrawList& list = scene.collect(eye, Purpose::Eye, preset().detailError);
    surfacePass.drawSolids(list, scene.maps(), surfaces);
    seaPass.draw(frame.time, preset());
    surfacePass.drawDecals(list, scene.maps());
    for (Layer* layer : layers) {
        layer->drawSurfaces();
    }

    drawLight(eye, cut);
    surfacePass.drawEmission(list, scene.maps());
    poolPass.draw(radiance, eye, preset());
    surfacePass.drawGlass(list, scene.maps());
    rainPass.draw(sky.rain * preset().rain);
    for (Layer* layer : layers) {
        layer->drawInWorld();
    }
}

void Renderer::Passes::drawPicture(const Frame& frame, const Camera& eye, bool cut) {
    const float seconds = cut ? kSettlingSeconds : static_cast<float>(frame.time - *earlierTime);
    earlierTime = frame.time;

    const bool blurs = preset().motionBlur && frame.motionBlur && !cut;
    const Target& light = motionBlurPass.draw(radiance, eye, blurs ? seconds : 0);
    // Only what outshines a sunlit white wall, or a lamplit one, leaves a streak.
    bloomPass.draw(light, std::max(sky.sunColour.g / kPi + sky.ambient.g, 0.1F + 2 * sky.darkness));
    const Target& exposure = exposurePass.draw(bloomPass.smallScene(), seconds);
    colourPass.draw(light, bloomPass, exposure, picture, frame, surfaces.samples() > 0);
    for (Layer* layer : layers) {
        layer->drawOverlay(picture.size());
    }
}

Renderer::Renderer(const Cache& cache, const Level& level, const Options& options,
                   device::Workshop* workshop)
    : passes_(std::make_unique<Passes>(cache, level, options, workshop)) {
    malloc_trim(0);  // what the models were unpacked in
    passes_->equipScene();
    setOptions(options);
}

Renderer::~Renderer() = default;

ModelId Renderer::addModel(const Model& model) {
    const ModelId id = passes_->scene.add(model);
    passes_->equipScene();
    return id;
}

bool Renderer::replace(std::span<const std::string> paths) {
    return passes_->scene.maps().replace(paths);
}

void Renderer::addLayer(Layer& layer) {
    passes_->layers.push_back(&layer);
    if (passes_->needsFullPrograms()) {
        passes_->gpu.buildFullVariants();
    }
    layer.setPreset(passes_->preset());
}

Gpu& Renderer::gpu() {
    return passes_->gpu;
}

const GroundMap& Renderer::ground() const {
    return passes_->ground.mask();
}

const Options& Renderer::options() const {
    return passes_->options;
}

void Renderer::setOptions(const Options& options) {
    const Preset& preset = presetOf(options.preset);
    const float scale = options.sceneScale();
    const float longest = static_cast<float>(std::max(options.size.x, options.size.y));
    if (longest * std::max(scale, 1.0F) > kLargestSide) {
        fail("cannot draw more than {} pixels a side", kLargestSide);
    }
    passes_->options = options;
    if (passes_->needsFullPrograms()) {
        passes_->gpu.buildFullVariants();
        passes_->ground.sharpen();
    }
    passes_->scene.maps().sharpen(preset.textureSide);
    passes_->scene.maps().setSampling(samplingOf(preset), reliefSamplingOf(preset));
    passes_->surfacePass.setPreset(preset);
    passes_->terrainPass.setPreset(preset);
    passes_->optionalPrograms.setLean(preset.lean || passes_->capabilities.mostSamples == 0);
    passes_->ground.setPreset(preset);
    passes_->resize(glm::round(vec2(options.size) * scale));
}

void Renderer::draw(const Frame& frame) {
    Passes& passes = *passes_;
    Camera eye(frame, passes.surfaces.size());
    passes.gpu.beginFrame();
    passes.scene.pose(frame, eye.worldFromEye());
    passes.shadowPass.draw(passes.scene, eye, passes.preset());

    WorldUniforms& world = passes.world;
    world = describeWorld(passes.level, passes.sky, frame, eye);
    passes.shadowPass.describe(world);
    passes.ground.describe(world);
    passes.ground.bind();
    passes.bakedLight.describe(world);
    passes.bakedLight.bind();
    passes.gpu.setUniforms(kWorldBlock, world);
    if (!passes.earlierTime) {
        passes.textures.forget();
        passes.gpu.rehearse(
            [&] {
                if (passes.mirrors()) {
                    passes.drawMirror(eye);
                }
                passes.drawScene(frame, eye, true);
                passes.warmUp(eye);
                passes.drawPicture(frame, eye, true);
            },
            [&] { passes.scene.maps().uploadReady(); });
        passes.scene.maps().uploadAll();
        passes.isStarting = false;
        malloc_trim(0);  // what the maps were unpacked in
        passes.earlierTime.reset();
    }
    if (passes.mirrors() && frame.view.position.y > world.groundLevel + kLowestMirrorEye) {
        passes.drawMirror(eye);
        eye.uniforms.hasMirror = 1;
    }
    const bool cut = frame.cut || !passes.earlierTime || frame.time < *passes.earlierTime;
    passes.drawScene(frame, eye, cut);
    passes.drawPicture(frame, eye, cut);
    passes.gpu.endFrame();
}

void Renderer::present(ivec2 windowSize) const {
    passes_->picture.stretchToWindow(ivec2(0), windowSize);
}

Image<Rgba8> Renderer::readPicture() const {
    return passes_->picture.readBytes(Target::Rows::FromTop);
}

Image<vec4> Renderer::readRadiance() const {
    return passes_->radiance.readFloats(Target::Rows::FromTop);
}

Statistics Renderer::statistics() const {
    return passes_->gpu.statistics();
}

}  // namespace salt::inline engine::render
