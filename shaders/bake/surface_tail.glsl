// What follows a surface shader's last line.

void bakeTexel(ivec2 texel, inout vec4 targets[3]) {
    Surface surface = surf((vec2(texel) + 0.5) / bakeSize);
    targets[0] = vec4(surface.albedo, surface.tint);
    targets[1] = vec4(surface.occlusion, surface.roughness, surface.metalness, 1.0);
    targets[2] = vec4(surface.height);
}
