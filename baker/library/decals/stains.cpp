#include "baker/library/decals/stamps.hpp"

#include "common/image/colour.hpp"

// What weather and work leave behind. Each fades to nothing before its edge.
namespace salt::library::decals {

using namespace canvas;
using namespace kinds::decals;

namespace {

float withinEdges(const Canvas& canvas, vec2 point) {
    const vec2 across = glm::abs(point) * 2.0F / canvas.size();
    return ease(1, 0.6F, across.x) * ease(1, 0.94F, across.y);
}

/// A scab at the top, and the trails that rain has drawn down from it.
void drawRustRun(Canvas& canvas, Random& random) {
    constexpr float kScabLevel = 0.07F;  // shares of the way down
    constexpr float kTrailStart = 0.04F;
    const std::uint32_t seed = random.next();
    const vec3 scab = hexColour(0x3A1D10);
    const vec3 wash = hexColour(0x93501F);
    canvas.flood([&](vec2 point) {
        const float down = (point.y + 1) / 2;
        const float across = point.x + 0.012F * noise(point * 6.0F, seed);
        const float middle = ease(canvas.size().x * 0.5F, 0, std::abs(across));
        const float reach = middle * ease(0.1F, 0.85F, fbm({across * 14, 0}, 3, seed + 1, 0.7F));
        const float trail = ease(reach, 0, down - kTrailStart) * ease(0, 0.2F, reach);
        const float fibres = fbm({across * 60, down * 3}, 2, seed + 2);
        const float flakes = fbm(point * 16.0F, 3, seed + 3) * middle;
        const float crust = ease(0.4F, 0.47F, flakes - 2.2F * std::abs(down - kScabLevel) + 0.1F);
        const float opacity = std::max(crust, trail * (0.35F + 0.75F * fibres));
        return vec4(glm::mix(wash, scab, std::max(crust, 0.7F * trail * trail * fibres)),
                    opacity * withinEdges(canvas, point));
    });
}

void drawGrime(Canvas& canvas, Random& random) {
    const std::uint32_t seed = random.next();
    const vec3 soot = hexColour(0x1E1C18);
    canvas.flood([&](vec2 point) {
        const float curtains = fbm({point.x * 7, point.y * 0.35F}, 4, seed, 0.7F);
        const float blotches = fbm(point * 3.0F, 4, seed + 1, 0.6F);
        const float amount = ease(0.25F, 0.95F, curtains + 0.4F * blotches - 0.3F * (point.y + 1));
        return vec4(soot, 0.8F * amount * ease(1, 0.4F, point.y) * withinEdges(canvas, point));
    });
}

/// A dark pool inside the paler halo that has soaked outward, and drips around it.
void drawOilStain(Canvas& canvas, Random& random) {
    const std::uint32_t seed = random.next();
    const vec3 oil = hexColour(0x0C0B0A);
    canvas.flood([&](vec2 point) {
        const float away = glm::length(point) + 0.9F * (fbm(point * 2.2F, 5, seed, 0.55F) - 0.5F);
        const float pool = ease(0.42F, 0.34F, away) * (0.6F + 0.4F * noise(point * 9.0F, seed));
        const float halo = ease(0.78F, 0.45F, away);
        return vec4(oil, (0.42F * halo + 0.55F * pool) * ease(1, 0.85F, glm::length(point)));
    });
    for (int drip = 0; drip < 36; ++drip) {
        const vec2 centre = vec2(random.direction()) * 0.88F;
        const float size = random.unit();
        const float radius = 0.012F + 0.06F * size * size * size;
        canvas.fill(disc(centre, radius),
                    radialGradient(centre, vec4(oil, 0.9F), radius, vec4(oil, 0.3F)));
    }
}

/// Wanders outward, narrowing and now and then forking.
void addCrack(Path& path, vec2 at, vec2 heading, float width, Random& random) {
    constexpr float kStep = 0.035F;
    constexpr float kHairline = 0.004F;
    constexpr float kNarrowing = 0.955F;  // in each step
    constexpr float kForkChance = 0.09F;
    for (; width > kHairline && glm::length(at) < 0.92F; width *= kNarrowing) {
        const vec2 jitter = random.direction();
        const vec2 next = at + glm::normalize(heading + jitter * 0.95F) * kStep;
        const float pinch = random.range(0.5F, 1.3F);
        path += stroke({at, next}, width * pinch);
        heading = glm::normalize(heading + jitter * 0.16F);
        at = next;
        if (random.chance(kForkChance)) {
            const float side = random.chance(0.5F) ? 1.3F : -1.3F;
            addCrack(path, at, glm::normalize(heading + vec2(-heading.y, heading.x) * side),
                     width * 0.55F, random);
        }
    }
}

void drawCrack(Canvas& canvas, Random& random) {
    Path path;
    for (const vec2 heading : {vec2(1, 0.2F), vec2(-0.8F, 0.5F), vec2(-0.3F, -1)}) {
        addCrack(path, {0, 0}, heading, 0.026F, random);
    }
    canvas.fill(path.moved(vec2(0.007F)), solid(hexColour(0x8C8880), 0.3F));
    canvas.fill(path, solid(hexColour(0x0E0D0C), 0.92F));
}

void drawScorch(Canvas& canvas, Random& random) {
    const std::uint32_t seed = random.next();
    const vec3 singed = hexColour(0x2B2018);
    const vec3 charred = hexColour(0x070707);
    canvas.flood([&](vec2 point) {
        const float away = glm::length(point);
        const float rays = fbm(point / (away + 0.12F) * 5.0F, 3, seed, 0.7F);
        const float burn = ease(0.45F + 0.75F * rays, 0.12F, away) * ease(1, 0.8F, away);
        const float mottle = 0.7F + 0.5F * fbm(point * 12.0F, 3, seed + 1);
        return vec4(glm::mix(singed, charred, burn), burn * mottle);
    });
}

void drawTyreMarks(Canvas& canvas, Random& random) {
    constexpr vec2 kTurnCentre(2.6F, 0);
    constexpr float kTurnRadius = 2.7F;
    constexpr float kHalfTrack = 0.24F;
    const std::uint32_t seed = random.next();
    const vec3 rubber = hexColour(0x0F0F10);
    canvas.flood([&](vec2 point) {
        const float across = glm::distance(point, kTurnCentre) - kTurnRadius;
        const float track = ease(0.075F, 0.05F, std::abs(std::abs(across) - kHalfTrack));
        const float tread = fbm({across * 55, point.y * 1.5F}, 3, seed);
        return vec4(rubber,
                    track * ease(0.2F, 0.8F, tread) * ease(1, 0.3F, std::abs(point.y)) * 0.85F);
    });
}

}  // namespace

std::vector<Stamp> stainStamps(const Fonts& /*fonts*/) {
    return {
        {"rust_run", {160, 352}, Finish::Stain, drawRustRun},
        {"rust_run_narrow", {80, 352}, Finish::Stain, drawRustRun},
        {"rust_run_wide", {352, 352}, Finish::Stain, drawRustRun},
        {"grime", {352, 352}, Finish::Stain, drawGrime},
        {"grime_wide", {512, 256}, Finish::Stain, drawGrime},
        {"oil_stain", {352, 352}, Finish::Stain, drawOilStain},
        {"crack", {352, 352}, Finish::Stain, drawCrack},
        {"scorch", {256, 256}, Finish::Stain, drawScorch},
        {"tyre_marks", {208, 352}, Finish::Stain, drawTyreMarks},
    };
}

}  // namespace salt::library::decals
