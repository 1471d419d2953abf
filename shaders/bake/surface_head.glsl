// What a surface shader sees before its own first line.

uniform float bakeTileSize;  // the metres that uv's 0 to 1 covers
uniform float bakeRelief;    // the metres that height's 0 to 1 covers

struct Surface {
    vec3 albedo;      // linear; what is never tinted
    float tint;       // colour = albedo + the material's tint * this; or coverage
    float occlusion;
    float roughness;
    float metalness;
    float height;
};

// The rewrite starts every `Surface s;` as this.
Surface salt_defaultSurface() {
    return Surface(vec3(0.5), 0.0, 1.0, 0.5, 0.0, 0.5);
}
