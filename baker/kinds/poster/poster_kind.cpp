#include "baker/kinds/poster/poster_kind.hpp"

#include <algorithm>

#include "baker/base/parallel.hpp"
#include "baker/kinds/poster/daylight.hpp"
#include "baker/kinds/poster/sight.hpp"
#include "baker/kinds/shared/level_model.hpp"
#include "baker/kinds/shared/materials.hpp"
#include "baker/kinds/shared/poster_lens.hpp"
#include "common/cache/model/glb.hpp"
#include "common/cache/poster.hpp"
#include "common/core/json.hpp"
#include "common/image/colour.hpp"
#include "common/math/exact.hpp"
#include "common/math/random.hpp"

namespace salt::kinds::poster {
namespace {

using namespace pipeline;

Schema posterSchema() {
    return {param::number("blur", 1.8, 0.5, 8, "how far it is out of focus, in its own pixels")};
}

/// Where the title opens; with no camera, that is where the player stands.
LevelCamera titleCamera(const Level& level) {
    constexpr float kEyeHeight = 1.66F;  // metres
    const auto named = std::ranges::find(level.cameras, "title", &LevelCamera::name);
    return named != level.cameras.end() ? *named
           : !level.cameras.empty()
               ? level.cameras.front()
               : LevelCamera{.position = level.spawn.position + vec3(0, kEyeHeight, 0),
                             .yaw = level.spawn.yaw,
                             .fieldOfView = radians(74)};
}

float luminance(vec3 colour) {
    return glm::dot(colour, vec3(0.2126F, 0.7152F, 0.0722F));
}

class Photographer {
  public:
    Photographer(const Level& level, const Model& model, const Daylight& baked)
        : level_(level),
          model_(model),
          baked_(baked),
          eye_(titleCamera(level), kPosterSize * kPosterSharpness) {}

    Image<vec3> expose() const {
        const Image<vec3> inSea = level_.sea ? reflection(level_.sea->level) : Image<vec3>();
        const Image<vec3> inGround = reflection(level_.ground.max.y);
        return shade(eye_, [&](const Sight& sight, ivec2 pixel) {
            constexpr vec3 kDeepWater{0.006F, 0.016F, 0.017F};
            const vec3 ray = eye_.rayThrough(pixel);
            const float overSea = level_.sea ? eye_.position().y - level_.sea->level : 0;
            if (overSea > 0 && -ray.y / overSea > sight.nearness) {
                const Sight water{-ray.y / overSea, {0, 1, 0}, kDeepWater};
                return radianceOf(eye_, water, pixel, smeared(inSea, pixel, 14), 0.62F);
            }
            if (const std::optional<Sight> water = poolBefore(sight, ray)) {
                return radianceOf(eye_, *water, pixel,
                                  baked_.skyToward(glm::normalize(ray * vec3(1, -1, 1))), 0.3F);
            }
            const float rain = baked_.sky().rain;
            const float wetness = sight.isGround && rain > 0 ? glm::min(0.4F + rain, 1.0F) : 0;
            return wetness > 0
                       ? radianceOf(eye_, sight, pixel, smeared(inGround, pixel, 9), 0.5F * wetness)
                       : radianceOf(eye_, sight, pixel);
        });
    }

  private:
    /// The nearest pool's surface, with the colour of its bed showing through.
    std::optional<Sight> poolBefore(const Sight& sight, vec3 ray) const {
        std::optional<Sight> nearest;
        for (const Pool& pool : level_.pools) {
            const float over = eye_.position().y - pool.centre.y;
            const float nearness = over > 0 ? -ray.y / over : 0;
            if (nearness > nearest.value_or(sight).nearness &&
                pool.spans(eye_.position() + ray / nearness)) {
                const float depth = -ray.y / glm::max(sight.nearness, 1e-4F) - over;
                const float clear = exact::exp(-3 * glm::min(depth, pool.depth) / pool.clarity);
                nearest = {nearness, {0, 1, 0}, glm::mix(0.7F * pool.colour, sight.albedo, clear)};
            }
        }
        return nearest;
    }

    Image<vec3> shade(const Eye& eye, const std::function<vec3(const Sight&, ivec2)>& of) const {
        const Image<Sight> sights = lookAt(model_, eye);
        Image<vec3> picture(sights.width, sights.height);
        parallelFor(picture.height, [&](std::size_t row) {
            for (ivec2 at(0, row); at.x < picture.width; ++at.x) {
                picture.at(at.x, at.y) = of(sights.at(at.x, at.y), at);
            }
        });
        return picture;
    }

    Image<vec3> reflection(float height) const {
        const Eye image = Eye(titleCamera(level_), kPosterSize).mirrored(height);
        return shade(image,
                     [&](const Sight& sight, ivec2 at) { return radianceOf(image, sight, at); });
    }

    /// Ripples draw a reflection out downward by `reach` pixels, and push each few rows aside.
    static vec3 smeared(const Image<vec3>& mirror, ivec2 pixel, int reach) {
        constexpr float kSway = 2.5F;
        pixel /= kPosterSharpness;
        const float sway = Random(deriveSeed(1, pixel.y / 2)).range(-kSway, kSway);
        const int x = glm::clamp(pixel.x + static_cast<int>(sway), 0, mirror.width - 1);
        vec3 sum(0);
        for (int y = pixel.y - reach; y <= pixel.y + reach / 2; ++y) {
            sum += mirror.at(x, glm::clamp(y, 0, mirror.height - 1));
        }
        const int rows = reach + reach / 2 + 1;
        return sum / static_cast<float>(rows);
    }

    /// `gloss` is the share of `mirrored` that it shows when it is seen edge on.
    vec3 radianceOf(const Eye& eye, const Sight& sight, ivec2 pixel, vec3 mirrored = vec3(0),
                    float gloss = 0) const {
        constexpr float kBrightest = 12;
        /// What the grime, damp and occlusion of a texture leave of its declared colour.
        constexpr float kWorn = 0.78F;
        constexpr float kSheen = 0.04F;
        const vec3 ray = eye.rayThrough(pixel);
        const vec3 direction = glm::normalize(ray);
        if (sight.nearness == 0) {
            return glm::min(baked_.skyToward(direction), kBrightest);
        }
        const vec3 offset = ray / sight.nearness;
        const vec3 light = baked_.lightOn(eye.position() + offset, sight.normal);
        const float grazing = 1 - glm::abs(glm::dot(direction, sight.normal));
        const float squared = grazing * grazing;
        // What is wet is darker, by about as much as it mirrors.
        const vec3 matt =
            (sight.albedo * (kWorn * (1 - gloss)) + (gloss > 0 ? 0 : kSheen / 2)) * light;
        const vec3 radiance =
            matt + mirrored * (gloss * glm::mix(0.12F, 1.0F, squared * squared * grazing)) +
            glm::min(sight.emission, kBrightest);
        return baked_.throughHaze(radiance, direction, glm::length(offset));
    }

    const Level& level_;
    const Model& model_;
    const Daylight& baked_;
    Eye eye_;
};

/// As shaders/post/exposure.frag.glsl meters it.
float exposureFor(const Image<vec3>& light, const Sky& sky) {
    constexpr double kAdaptation = 0.55;
    constexpr double kMostStops = 2.2;
    constexpr double kGlare = 0.76;
    constexpr double kNightStops = 1.3;
    double sum = 0;
    double total = 0;
    for (int y = 0; y < light.height; ++y) {
        for (int x = 0; x < light.width; ++x) {
            const vec2 offCentre = vec2(2 * x - light.width, 2 * y - light.height) /
                                   (vec2(16.0F / 9, 1) * static_cast<float>(light.height));
            const double weight = glm::max(1.1F - glm::length(offCentre), 0.0F);
            sum += weight * std::sqrt(double{glm::max(luminance(light.at(x, y)), 1e-4F)});
            total += weight;
        }
    }
    const double card = exact::log2(
        double{glm::max(0.18F * luminance(sky.ambient + sky.sunColour * (0.2F / kPi)), 1e-3F)});
    double adapted =
        glm::clamp((2 * exact::log2(sum / total) - card) * kAdaptation, -kMostStops, kMostStops);
    adapted *= sky.fair && adapted > 0 ? kGlare : 1;
    adapted = glm::max(adapted, glm::mix(-kMostStops, kNightStops, double{sky.darkness}));
    return static_cast<float>(0.18 / exact::exp2(card + adapted - double{sky.exposure}));
}

/// The curve and the toning of shaders/post/colour.frag.glsl, near enough to fade into.
vec3 graded(vec3 light, bool fair) {
    const vec3 v = light / (0.6F * std::sqrt(1 + (fair ? 0.2F : 0.4F) * luminance(light)));
    const vec3 filmic = glm::clamp(
        (v * (v + 0.0246F) - 0.00009F) / (v * (0.9837F * v + 0.433F) + 0.238F), 0.0F, 1.0F);
    // A fifth of a flatter curve is blended in there.
    const vec3 linear = glm::mix(filmic, light / (light + 0.7F), 0.15F);
    vec3 colour(linearToSrgb(linear.r), linearToSrgb(linear.g), linearToSrgb(linear.b));
    colour = glm::mix(colour, colour * colour * (3.0F - 2.0F * colour), 0.17F);
    const float luma = luminance(colour);
    const vec3 tone = glm::mix(vec3(-0.016F, 0.005F, 0.022F), vec3(0.022F, 0.006F, -0.022F),
                               glm::smoothstep(0.2F, 0.7F, luma));
    return glm::mix(vec3(luma), colour, fair ? 0.9F : 0.82F) + (fair ? vec3(0) : tone);
}

Output generatePoster(Job& job) {
    const std::vector<OutputFile>& built = job.input("level");
    const Level level =
        readLevel(parseJson(asText(findFile(built, kLevelPath).contents), kLevelPath));
    const Model model = levelWithLargeScatter(built);
    std::vector<OutputFile> maps = job.input("level/sky");
    std::ranges::copy(job.input("level/light"), std::back_inserter(maps));
    const Daylight baked(level,
                         [&](std::string_view path) { return findFile(maps, path).contents; });

    Image<vec3> picture =
        defocus(Photographer(level, model, baked).expose(), job.params()["blur"].number());
    const float exposure = exposureFor(picture, baked.sky());
    const bool fair = baked.sky().fair;
    const float vignette = fair ? 0.12F : 0.38F;
    const vec2 usual = vec2(16.0F / 9, 1) * static_cast<float>(picture.height);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const vec2 offCentre = vec2(x - picture.width / 2, y - picture.height / 2) / usual;
            const float corner = glm::min(2 * glm::dot(offCentre, offCentre), 1.0F);
            picture.at(x, y) =
                graded(picture.at(x, y) * (exposure * (1 - vignette * corner)), fair);
        }
    }
    return {.files = {{kLevelPosterPath, writePoster(picture)}}};
}

Plan planPoster(Request& request) {
    return {.generator = "poster",
            .params = resolve(posterSchema(), request.table()),
            .inputs = {"level", "level/light", "level/sky"},
            .cost = 0.4F,
            .ignoresSeed = true,
            .generate = generatePoster};
}

}  // namespace

AssetKind posterKind() {
    return {
        .section = "level/poster", .single = true, .plan = planPoster, .describe = [] {
            return std::vector<GeneratorInfo>{
                {"poster", "A soft picture from the title's camera, shown while the level loads",
                 posterSchema()}};
        }};
}

}  // namespace salt::kinds::poster
