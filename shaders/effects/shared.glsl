// Read both as GLSL and as C++ (by runtime/shooter/view/effects/batches.hpp), so the two cannot disagree.
// Emitted light is in whites: 1 is as bright as a white wall out of doors, under any sky.

const int kEffectsUnit = 3;  // a list of sprites or of pieces, each four texels long

// How a sprite's quad is laid.
const int kBillboard = 0;
const int kStretched = 1;  // from position - axis to position + axis
const int kLying = 2;      // on the surface whose normal is the axis

struct Sprite {
    vec3 position;
    float radius;
    vec3 axis;
    float angle;
    vec3 colour;  // an albedo if it is lit, otherwise emitted
    float opacity;
    int lay;
    int cell;  // of its atlas
    float sunlight;
    float heat;  // 1 makes smoke a flame
};

// A piece of debris, a casing or a bullet hole.
struct Piece {
    vec3 position;
    float angle;
    vec3 axis;  // that it is turned about; a hole's normal
    float heat;
    vec3 size;  // from its middle; a hole's z is how deep it is projected
    float metalness;
    vec3 colour;
    int cell;  // of the holes' atlas
};

const int kShardVertices = 24;
const int kCasingSides = 8;
const int kCasingBands = 7;
const int kCasingVertices = kCasingSides * kCasingBands * 6;
