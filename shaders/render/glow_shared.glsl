// Read both as GLSL and as C++ (by runtime/shooter/view/actors/glows.hpp); see shared.glsl.

const int kGlowBlock = 5;
// Seven for each machine, and nine for the rifle.
const int kMostGlows = 180;

const int kGlowStar = 0;
const int kGlowFlame = 1;
const int kGlowReticle = 2;
const int kGlowEye = 3;
const int kGlowRotor = 4;
const int kGlowBeam = 5;

// It spans centre +- across +- along. With a size, it turns to face the eye instead: a beam about
// `along`, and the others about their centre.
struct GlowQuad {
    vec3 centre;
    int kind;
    vec3 across;
    int inHand;  // 1: it is in the eye's space, and seen through the rifle's lens
    vec3 along;  // of an eye: the way that it looks
    float phase;  // a seed, a rotor's angle, or an eye's warning
    vec3 colour;
    float size;  // metres
};
