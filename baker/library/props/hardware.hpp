#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "baker/kit/geometry/deform.hpp"
#include "baker/kit/geometry/solids.hpp"
#include "baker/kit/geometry/sweeps.hpp"
#include "baker/library/props/finishes.hpp"

// Shapes and fittings that many props share. A fitting is mounted on the plane z = 0 of the list
// that it is given, and stands out toward +Z.
namespace salt::library::props {

using namespace geometry;

constexpr float kQuarterTurn = kPi / 2;

/// A box between two opposite corners; chamfered if `bevel` is above 0.
Mesh block(vec3 corner, vec3 opposite, float bevel = 0.006F);
/// A round thing laid down, with its +Y turned to +X or to +Z.
Mesh alongX(Mesh mesh);
Mesh alongZ(Mesh mesh);
/// A flat thing turned from +Z to face the sky.
Mesh facingUp(Mesh mesh);
/// An outline of (z, y), as seen from the side, extruded across X.
Mesh sideProfile(const Outline& outline, float width, const Extrusion& options = {});
/// An outline of (x, z), as seen from above, extruded from y = 0 up.
Mesh planProfile(const Outline& outline, float height, const Extrusion& options = {});
/// The point at `angle` on a circle about the origin.
vec2 onCircle(float radius, float angle);
/// `count` angles evenly round a turn.
std::vector<float> anglesAround(int count);
/// The four corners of a rectangle about the origin.
std::vector<vec2> cornersOf(vec2 size);

/// Frames at `origin` whose +Z faces the sky, +X, -X or -Z, to mount fittings on.
PartList onTop(const PartList& parts, vec3 origin);
PartList onRight(const PartList& parts, vec3 origin);
PartList onLeft(const PartList& parts, vec3 origin);
PartList onBack(const PartList& parts, vec3 origin);
/// For a prop that hangs on a wall, where y = 0 is not the ground and takes no mud.
void keepOffGround(const PartList& parts, const Value& params);
/// How many pieces of about `step` fill `span`; at least one.
int piecesIn(float span, float step);

/// Hexagonal heads.
void addBolts(const PartList& parts, const std::vector<vec2>& places, float radius = 0.011F);
void addHole(const PartList& parts, const Outline& outline);
/// A frame of slanted slats over darkness.
void addLouvres(const PartList& parts, vec2 size, int slats);
/// A bent bar, upright.
void addGrabHandle(const PartList& parts, float length, float radius = 0.007F);
/// An upright barrel with a leaf either side.
void addHinge(const PartList& parts, float height);
/// Concentric wires and spokes, as over a fan.
void addFanGuard(const PartList& parts, float radius, int rings);
void addFanBlades(const PartList& parts, float radius, int blades);
/// A pilot lamp in a bezel, lit with the glowing `material`.
void addIndicator(const PartList& parts, std::string_view material, float radius = 0.014F);
/// A dial whose needle stands at `reading`, 0 to 1.
void addGauge(const PartList& parts, float radius, float reading);
void addRotarySwitch(const PartList& parts, float angle);
/// A sheet-metal door in its dark gap, hinged on the left. Its face is at z = kDoorProud.
void addCabinetDoor(const PartList& parts, vec2 size);
constexpr float kDoorProud = 0.014F;
/// A yellow plate with a slot for a warning.
void addWarningPlate(const PartList& parts, float side, std::string kind = "warning_high_voltage");
/// About the origin, with Z for an axle.
void addTyre(const PartList& parts, float radius, float width);
/// The same on a rim of the list's finish, whose nuts face +Z.
void addWheel(const PartList& parts, float radius, float width);
/// Stands on y = 0, under a plate at `height`.
void addCastor(const PartList& parts, float height);
void addChain(const PartList& parts, const std::vector<vec3>& through, float linkLength);
void addLabel(const PartList& parts, std::string kind, vec2 size, float depth = 0.01F);

/// A steel plate on the ground, bolted down at its corners.
void addBasePlate(const PartList& parts, vec2 size);

}  // namespace salt::library::props
