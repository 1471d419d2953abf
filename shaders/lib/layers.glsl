// Building a Surface one layer at a time.
#include <shapes.glsl>

// The linear colour of sRGB values from 0 to 255, to within one of those steps.
vec3 srgb(float red, float green, float blue) {
    vec3 coded = vec3(red, green, blue) / 255.0;
    vec3 base = (coded + 0.055) / 1.055;
    vec3 root = sqrt(base);
    vec3 curve = base * base * (0.2 * root + 0.8 * sqrt(root * sqrt(root)));
    return mix(curve, coded / 12.92, lessThan(coded, vec3(0.04045)));
}

Surface dielectric(vec3 albedo, float roughness) {
    return Surface(albedo, 0.0, 1.0, roughness, 0.0, 0.5);
}

Surface metal(vec3 reflectance, float roughness) {
    return Surface(reflectance, 0.0, 1.0, roughness, 1.0, 0.5);
}

// Takes all its colour from the material's tint.
Surface tintable(float brightness, float roughness) {
    return Surface(vec3(0.0), brightness, 1.0, roughness, 0.0, 0.5);
}

// Hides `share` of a surface under another, and keeps its relief.
void cover(inout Surface surface, Surface over, float share) {
    float bounded = saturate(share);
    surface.albedo = mix(surface.albedo, over.albedo, bounded);
    surface.tint = mix(surface.tint, over.tint, bounded);
    surface.roughness = mix(surface.roughness, over.roughness, bounded);
    surface.metalness = mix(surface.metalness, over.metalness, bounded);
}

// The same, but its height and occlusion blend too.
void overlay(inout Surface surface, Surface over, float share) {
    cover(surface, over, share);
    surface.height = mix(surface.height, over.height, saturate(share));
    surface.occlusion = mix(surface.occlusion, over.occlusion, saturate(share));
}

// Lays `over` wherever it stands higher, as sand fills the joints between stones. The two blend
// where their heights are within `softness`. Gives the share that it took.
float bury(inout Surface surface, Surface over, float softness) {
    float share = ease(-1.0, 1.0, (over.height - surface.height) / max(softness, 1e-6));
    overlay(surface, over, share);
    return share;
}

// Scales the colour, tinted or not.
void shade(inout Surface surface, float factor) {
    surface.albedo *= factor;
    surface.tint *= factor;
}

// Cuts a hollow `depth` deep, which loses `darkness` of its light.
void carve(inout Surface surface, float mask, float depth, float darkness) {
    surface.height -= mask * depth;
    surface.occlusion *= 1.0 - mask * darkness;
    shade(surface, 1.0 - mask * darkness);
}

// Dark, matt grime.
void soil(inout Surface surface, float share) {
    cover(surface, dielectric(srgb(58, 52, 44), 0.82), share);
}

// Pale dust or dried salt.
void dust(inout Surface surface, float share) {
    cover(surface, dielectric(srgb(150, 142, 128), 0.9), share);
}

// Pales and dulls paint or plastic, as sunlight and rubbing do.
void chalk(inout Surface surface, float share) {
    cover(surface, Surface(vec3(0.16), 0.8 * surface.tint, 1.0, 0.72, 0.0, 0.5), share);
}
