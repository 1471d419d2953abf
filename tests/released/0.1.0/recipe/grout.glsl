#include <layers.glsl>

Surface grout() {
    return dielectric(srgb(170, 165, 150), 0.9);
}
