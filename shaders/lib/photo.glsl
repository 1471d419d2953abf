// Surfaces from photos and maps. Declare a photo as [clamp], since its edges do not meet.
#include <layers.glsl>
#include <noise.glsl>

float luminance(vec3 colour) { return dot(colour, vec3(0.2126, 0.7152, 0.0722)); }

// Internal.
vec3 meanOf(sampler2D photo) {
    return texelFetch(photo, ivec2(0), textureQueryLevels(photo) - 1).rgb;
}

// The light that fell on a place: the photo blurred to a few texels, under a quadratic B-spline.
// Past its edges the slope goes on, or corners would stay dark.
// Internal.
vec3 lightOn(sampler2D photo, vec2 place) {
    ivec2 whole = textureSize(photo, 0);
    int level = max(findMSB(min(whole.x, whole.y)) - 3, 0);
    vec2 size = vec2(textureSize(photo, level));
    vec2 middle = clamp(floor(place * size), vec2(1.0), max(size - 2.0, 1.0));
    vec2 past = place * size - middle;
    vec2 t = clamp(past, 0.0, 1.0);
    vec2 before = 0.5 * (1.0 - t) * (1.0 - t) + max(-past, 0.0);
    vec2 after = 0.5 * t * t + max(past - 1.0, 0.0);
    vec2 weights[3] = vec2[3](before, 1.0 - before - after, after);
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 9; ++tap) {
        ivec2 at = ivec2(tap % 3, tap / 3);
        vec3 texel = texelFetch(photo, ivec2(middle) + at - 1, level).rgb;
        sum += weights[at.x].x * weights[at.y].y * log2(max(texel, 0.002));
    }
    return exp2(sum);
}

// A place of a photo, sharp and softened.
struct PhotoPatch {
    vec4 colour;
    float tone;  // in stops above the photo's mean
};

// `point` is in the photo's middle square, and a texel of the tile is `stride` of that across.
// Internal.
PhotoPatch photoPatch(sampler2D photo, vec2 point, float stride, float evenness) {
    vec2 size = vec2(textureSize(photo, 0));
    float side = min(size.x, size.y);
    vec2 place = 0.5 + (point - 0.5) * side / size;
    float level = log2(stride * side);
    // Four finer taps are sharper than one, which would blend in a mip coarser than the tile.
    vec2 apart = 0.25 * saturate(level) * stride * side / size;
    vec4 colour = vec4(0.0);
    for (int tap = 0; tap < 4; ++tap) {
        vec2 corner = vec2(tap % 2, tap / 2) * 2.0 - 1.0;
        colour += 0.25 * textureLod(photo, place + corner * apart, level - 1.0);
    }
    vec3 mean = max(meanOf(photo), 0.002);
    vec3 gain = pow(clamp(mean / lightOn(photo, place), 0.125, 8.0), vec3(evenness));
    vec3 soft = textureLod(photo, place, max(level, 0.0) + 1.0).rgb * gain;
    float tone = log2(max(luminance(soft), 0.002) / luminance(mean));
    return PhotoPatch(vec4(colour.rgb * gain, colour.a), tone);
}

// Passes from one patch to the other as `across` goes from 0 to 1. A long fade would show both at
// once, like a double exposure. So the cut is short, wanders, and leans to what is bright, which
// mostly stands out; to lean further would leave a pale band.
// Internal.
PhotoPatch spliced(PhotoPatch first, PhotoPatch second, float across, float wander) {
    float freedom = 4.0 * saturate(across) * saturate(1.0 - across);
    float lead = 0.4 * wander + 0.08 * clamp(second.tone - first.tone, -1.0, 1.0);
    float share = ease(0.42, 0.58, across + freedom * lead);
    return PhotoPatch(mix(first.colour, second.colour, share), mix(first.tone, second.tone, share));
}

// Internal.
PhotoPatch tiledPatch(sampler2D photo, vec2 uv, float overlap, float evenness) {
    float band = clamp(overlap, 0.01, 0.5);
    float period = 1.0 - band;
    vec2 point = fract(uv) * period;
    PhotoPatch corners[4];
    for (int corner = 0; corner < 4; ++corner) {
        vec2 beyond = vec2(corner % 2, corner / 2) * step(point, vec2(band));
        corners[corner] = photoPatch(photo, point + period * beyond, period / bakeSize.x, evenness);
    }
    float wander = fbm(uv, vec2(band * bakeTileSize), 4, 0.6, 0);
    vec2 across = point / band;
    return spliced(spliced(corners[3], corners[2], across.x, wander),
                   spliced(corners[1], corners[0], across.x, wander), across.y, wander);
}

// The photo's middle square, made to tile. Its opposite edges overlap by a share of it, such as
// 0.2. An `evenness` of 1 takes out the changes of light across it, which would show as a pattern.
vec4 tiled(sampler2D photo, vec2 uv, float overlap, float evenness) {
    return tiledPatch(photo, uv, overlap, evenness).colour;
}

// A tiling surface whose dark parts are taken for hollows: lower, rougher and more hidden.
Surface fromPhoto(sampler2D photo, vec2 uv, float roughness) {
    PhotoPatch seen = tiledPatch(photo, uv, 0.2, 1.0);
    float rise = seen.tone / (1.0 + abs(seen.tone));
    Surface surface = dielectric(seen.colour.rgb, roughness - 0.15 * rise);
    surface.height += 0.5 * rise;
    surface.occlusion += 0.5 * min(rise, 0.0);
    return surface;
}

// Declare `orm` and `height` as [data]. The albedo of another texture brings its tint mask.
Surface fromMaps(sampler2D albedo, sampler2D orm, sampler2D height, vec2 uv) {
    vec4 colour = texture(albedo, uv);
    vec3 shading = texture(orm, uv).rgb;
    return Surface(colour.rgb, salt_alphaIsTint(albedo) ? colour.a : 0.0, shading.r, shading.g,
                   shading.b, texture(height, uv).r);
}
