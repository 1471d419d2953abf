// What follows a shader that has Shadertoy's mainImage and no surf. What it shows is the albedo.

void bakeTexel(ivec2 texel, inout vec4 targets[3]) {
    salt_fragCoord.y = bakeSize.y - salt_fragCoord.y;
    salt_down = -1.0;
    vec4 shown;
    mainImage(shown, salt_fragCoord.xy);
    // In this order a NaN becomes black, as it does on a screen.
    vec3 coded = min(vec3(1.0), max(vec3(0.0), shown.rgb));
    vec3 curve = pow((coded + 0.055) / 1.055, vec3(2.4));
    Surface surface;
    targets[0] = vec4(mix(curve, coded / 12.92, lessThan(coded, vec3(0.04045))), surface.tint);
    targets[1] = vec4(surface.occlusion, surface.roughness, surface.metalness, 1.0);
    targets[2] = vec4(surface.height);
}
