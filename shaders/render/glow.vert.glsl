#include "shaders/render/fog.glsl"
#include "shaders/render/glow_shared.glsl"

layout(std140, binding = kGlowBlock) uniform GlowBlock { GlowQuad quads[kMostGlows]; };

out vec3 local;  // x and y span -1 to 1; x is to be divided by z
out vec3 offAxis;
flat out vec4 colourAndPhase;
flat out int kind;

const vec2 kCorners[6] =
    vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
// Beyond this an eye's glow shrinks no further on the screen, so that it can be read.
const float kEyeGrowsFrom = 9.0;  // metres
const float kEyeStandOff = 0.22;     // metres toward the viewer, clear of the head
const float kBeamThroat = 0.05;      // metres

void main() {
    GlowQuad quad = quads[gl_VertexID / 6];
    vec2 corner = kCorners[gl_VertexID % 6];
    kind = quad.kind;
    local = vec3(corner, 1.0);
    vec3 toEye = normalize(view.eye - quad.centre);
    float range = distance(view.eye, quad.centre);

    if (kind == kGlowBeam) {
        float width = corner.y < 0.0 ? kBeamThroat : quad.size;
        vec3 axis = normalize(quad.along);
        vec3 sideways = cross(axis, normalize(view.eye - quad.centre + quad.along));
        quad.across = sideways / max(length(sideways), 1e-4) * width;
        local = vec3(corner.x * width, corner.y, width);
        // A flat beam is nothing seen end on; the eye's glow stands in for it then.
        quad.colour *= ease(0.03, 0.3, length(sideways)) * mix(0.5, 1.0, world.rain);
    } else if (kind == kGlowRotor) {
        quad.colour = vec3(quad.colour.x, luminance(world.ambient), 0.0);
    } else if (quad.size > 0.0) {
        if (kind == kGlowEye) {
            quad.colour *= ease(-0.35, 0.5, dot(quad.along, toEye));
            quad.colour *= sqrt(transmittance(-toEye, range));
            // Close by, the lens itself can be seen.
            quad.colour *= mix(0.3, 1.0, max(ramp(3.0, 14.0, range), quad.phase));
            quad.size *= max(1.0, range / kEyeGrowsFrom);
            quad.centre += toEye * min(kEyeStandOff, 0.5 * range);
        }
        quad.across = view.right * quad.size;
        quad.along = view.up * quad.size;
    }
    colourAndPhase = vec4(quad.colour, quad.phase);

    vec3 position = quad.centre + quad.across * corner.x + quad.along * corner.y;
    // The line of sight in the quad's own axes, which for a reticle are the barrel's.
    mat2x3 face = mat2x3(normalize(quad.across), normalize(quad.along));
    offAxis = position * mat3(face[0], face[1], cross(face[1], face[0]));
    mat3 worldFromEye = mat3(view.right, view.up, -view.forward);
    gl_Position = quad.inHand > 0 ? firstPersonClip(view.eye + worldFromEye * position)
                                  : view.clipFromWorld * vec4(position, 1.0);
}
