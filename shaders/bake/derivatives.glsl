// Exact derivatives. A driver takes them between texels that it runs together, and gives anything
// at all where those branch apart. So here each texel runs the shader three times: for the texel
// on its right, for the one below, and for itself. The first two passes record the arguments.
// numberDerivatives adds to each call its site's number, and the slots that a site has.

int salt_pass;
bool salt_outOfSlots = false;
ivec3 salt_uses[256];  // of each site: in this pass, on the right, and below
vec4 salt_right[256];
vec4 salt_below[256];

void salt_beginPass(int site) {
    ivec3 uses = salt_pass == 0 ? ivec3(0) : salt_uses[site];
    salt_uses[site] = ivec3(0, salt_pass == 1 ? uses.x : uses.y, uses.x);
}

// A difference is 0 towards a texel that did not come this way.
void salt_differences(vec4 value, int site, int slots, out vec4 across, out vec4 down) {
    ivec3 uses = salt_uses[site];
    salt_uses[site].x += 1;
    salt_outOfSlots = salt_outOfSlots || uses.x >= slots;
    int slot = site * slots + min(uses.x, slots - 1);
    if (salt_pass < 2) {
        // Not 0, since what is divided by it may be the argument of a later derivative.
        across = down = vec4(1.0 / bakeSize.x);
        if (salt_pass == 0) {
            salt_right[slot] = value;
        } else {
            salt_below[slot] = value;
        }
    } else {
        across = uses.x < uses.y ? salt_right[slot] - value : vec4(0.0);
        down = uses.x < uses.z ? (salt_below[slot] - value) * salt_down : vec4(0.0);
    }
}

#define SALT_DERIVATIVE(name, F, WIDENED, RESULT)                                           \
    F name(F x, int site, int slots) {                                                      \
        vec4 across, down;                                                                  \
        salt_differences(WIDENED, site, slots, across, down);                               \
        return F(RESULT);                                                                   \
    }

#define SALT_WIDTHS(name, RESULT)                                                           \
    SALT_DERIVATIVE(name, float, vec4(x), RESULT)                                           \
    SALT_DERIVATIVE(name, vec2, x.xyxy, RESULT)                                             \
    SALT_DERIVATIVE(name, vec3, x.xyzx, RESULT)                                             \
    SALT_DERIVATIVE(name, vec4, x, RESULT)

#define SALT_KINDS(name, RESULT)                                                            \
    SALT_WIDTHS(name, RESULT) SALT_WIDTHS(name##Fine, RESULT) SALT_WIDTHS(name##Coarse, RESULT)

SALT_KINDS(salt_dFdx, across)
SALT_KINDS(salt_dFdy, down)
SALT_KINDS(salt_fwidth, abs(across) + abs(down))
