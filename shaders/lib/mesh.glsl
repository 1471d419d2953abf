// For a texture that is baked `on` a mesh. Noise of uv would break at the islands' edges, so the
// noise here fills space. It does not tile.
#include <noise.glsl>

uniform sampler2D bakeMeshPlace;    // [data, clamp]
uniform sampler2D bakeMeshBearing;  // [data, clamp]
uniform sampler2D bakeMeshDetail;   // [data, clamp]

struct MeshPoint {
    vec3 position;    // metres, in the mesh's own space
    vec3 normal;
    float occlusion;  // the share of the sky that is open: 1 in the open, 0 shut in
    float curvature;  // 0.8 on a square edge, 0 on the flat, -0.8 in a square corner
    float thickness;  // the mean way to the other side, as a share of mesh_reach
};

MeshPoint meshAt(vec2 uv) {
    vec4 place = texture(bakeMeshPlace, uv);
    vec4 bearing = texture(bakeMeshBearing, uv);
    return MeshPoint(place.xyz, bearing.xyz, place.w, bearing.w, texture(bakeMeshDetail, uv).w);
}

// The four corners of a cell that lie on one plane, blended.
// Internal.
float solidSlice(uvec3 cell, vec2 blend, uint key) {
    uint plane = pcg(cell.z + key);
    uint upper = pcg(cell.y + plane);
    uint lower = pcg(cell.y + 1u + plane);
    uvec4 bits = uvec4(pcg(cell.x + upper), pcg(cell.x + 1u + upper), pcg(cell.x + lower),
                       pcg(cell.x + 1u + lower));
    vec4 values = vec4(ivec4(bits >> 16u)) / 32767.5 - 1.0;
    vec2 rows = mix(values.xz, values.yw, blend.x);
    return mix(rows.x, rows.y, blend.y);
}

// As fbm, of a position. Each octave is turned, so that no grid shows on a flat face.
float solidFbm(vec3 position, float size, int octaves, float gain, int layer) {
    uint key = layerKey(layer);
    vec3 point = position / size;
    float strength = 1.0;
    float sum = 0.0;
    for (int octave = 0; octave < octaves; ++octave) {
        point = (2.0 * point + 2.0 * point.yzx - point.zxy) / 3.0 + quarters(key).xyz;
        uvec3 cell = uvec3(ivec3(floor(point)));
        vec3 f = fract(point);
        vec3 blend = f * f * (3.0 - 2.0 * f);
        sum += strength * resolved(size) * mix(solidSlice(cell, blend.xy, key),
                   solidSlice(cell + uvec3(0, 0, 1), blend.xy, key), blend.z);
        strength *= gain;
        point *= 2.0;
        size *= 0.5;
        key = pcg(key);
    }
    return 0.9 * sum * sqrt(1.0 - min(gain * gain, 0.8));
}

// A mask of chips about `size` across, on edges that stand in the open.
float edgeWear(MeshPoint point, float share, float size, int layer) {
    float knocks = solidFbm(point.position, size, 4, 0.7, layer) +
                   0.7 * solidFbm(point.position, 6.0 * size, 1, 0.5, layer + 1);
    float exposure = sqrt(max(point.curvature, 0.0)) * ramp(0.4, 0.9, point.occlusion);
    return ease(0.0, 0.08, 2.0 * share * (exposure + 0.1) + 0.6 * knocks - 0.8) * step(0.001, share);
}

// A mask of dirt, in blotches about `size` across, wherever nothing wipes it off.
float hollowDirt(MeshPoint point, float share, float size, int layer) {
    float shelter = 2.0 * (1.0 - point.occlusion) + max(-point.curvature, 0.0);
    float blotches = solidFbm(point.position, size, 4, 0.65, layer);
    return saturate(2.0 * share * shelter * (1.0 + 1.2 * blotches));
}
