#include "baker/library/props/electrical.hpp"

#include "baker/library/props/hardware.hpp"

namespace salt::library::props {
namespace {

using namespace geometry;

// Lengths are metres.

Value motion(std::string_view kind, vec3 axis, float angle, float period) {
    return Value::table({{"motion", kind}, {"axis", axis}, {"angle", angle}, {"period", period}});
}

/// A conduit along `path`, with a gland where it starts.
void addConduit(const PartList& parts, const std::vector<vec3>& path, float radius) {
    parts.add(bentPipe(path, radius, 5 * radius));
    parts.add(cylinder(1.5F * radius, 4 * radius, 6))
        .along(path[1] - path[0])
        .at(path[0])
        .finish(kBrass);
}

/// A stirrup handle that swings from up to down.
void addIsolatorLever(const PartList& pivot) {
    constexpr float kThrow = radians(130);
    constexpr float kSeconds = 0.45F;
    const PartList lever = pivot.node("lever", motion("lever", {1, 0, 0}, kThrow, kSeconds))
                               .at(vec3(0), 0, radians(25))
                               .with(kSteel);
    lever.add(alongX(cylinder(0.018F, 0.27F, 8)));
    for (const PartList& side : lever.bothSides()) {
        side.add(alongX(cylinder(0.042F, 0.022F, 12, 0.004F))).at({0.115F, 0, 0});
        side.add(block({0.109F, 0, -0.018F}, {0.121F, 0.32F, 0.018F}, 0.003F));
    }
    const Mesh grip = alongX(cylinder(0.025F, 0.29F, 10, 0.008F));
    lever.add(grip).at({0, 0.31F, 0}).finish(plastic(0xC42216));
}

/// The main switch, half sunk in a striped plate.
void addIsolator(const PartList& door) {
    constexpr vec3 kBody(0.2F, 0.44F, 0.18F);
    constexpr vec3 kPlate(0.34F, 0.62F, 0.012F);
    const PartList body = door.with(painted(kCharcoal));
    door.add(chamferBox(kPlate, 0.003F)).finish(kHazard);
    body.add(chamferBox(kBody, 0.018F));
    addBolts(body.at({0, 0, kBody.z / 2}).with(kSteel), cornersOf({0.14F, 0.38F}), 0.009F);
    addLabel(body.at({0, 0.12F, kBody.z / 2}), "text:ON", {0.09F, 0.05F});
    addLabel(body.at({0, -0.12F, kBody.z / 2}), "text:OFF", {0.12F, 0.05F});
    addIsolatorLever(door.at({0, 0, 0.06F}));
}

void addRelayInstruments(const PartList& door, Random& random) {
    constexpr vec3 kPanel(0.38F, 0.56F, 0.016F);
    constexpr vec3 kScreen(0.3F, 0.12F, 0.02F);
    constexpr float kScreenY = 0.02F;
    const PartList panel = door.at({0, 0.36F, kPanel.z / 2}).with(enamelled(kCharcoal));
    panel.add(chamferBox(kPanel, 0.004F)).at({0, 0, -kPanel.z / 4});
    const PartList face = panel.at({0, 0, kPanel.z / 4});
    for (const float x : spreadEvenly(2, 0.17F)) {
        addGauge(face.at({x, 0.18F, 0}), 0.058F, random.range(0.4F, 0.85F));
    }
    face.add(chamferBox(kScreen)).at({0, kScreenY, 0}).finish(kBlackPlastic);
    for (const float y : spreadEvenly(4, 0.066F)) {
        const float line = random.range(0.08F, 0.25F);
        face.add(sheet({line, 0.011F}))
            .at({line / 2 - 0.13F, kScreenY + y, kScreen.z / 2 + 0.0015F})
            .finish(glowing("screen"));
    }
    for (const float x : spreadEvenly(4, 0.26F)) {
        addIndicator(face.at({x, -0.1F, 0}), x > 0.1F ? "lamp_amber" : "lamp_green", 0.011F);
        addRotarySwitch(face.at({x, -0.19F, 0}), random.spread(1));
    }
}

void addCagedBeacon(const PartList& beacon) {
    constexpr float kBase = 0.06F;
    constexpr float kLens = 0.055F;
    constexpr vec3 kCage(0.066F, 0.21F, 0);  // a top corner
    const std::vector<vec3> wire = {
        {-kCage.x, 0.05F, 0}, {-kCage.x, kCage.y, 0}, kCage, {kCage.x, 0.05F, 0}};
    beacon.add(cylinder(0.07F, kBase, 12, 0.008F)).at({0, kBase / 2, 0});
    beacon.node("status")
        .add(lathe({{kLens, kBase}, {kLens, 0.15F}, {0.04F, 0.185F}, {0, 0.195F}}, 12))
        .finish(glowing("lamp_red"));
    for (const float angle : {0.0F, kQuarterTurn}) {
        beacon.add(bentPipe(wire, 0.004F, 0.05F, 4)).yawed(angle);
    }
}

void addAerial(const PartList& aerial) {
    constexpr float kBoom = 0.9F;
    aerial.add(rod(vec3(0), {0, 1, 0}, 0.016F));
    aerial.add(rod({0, kBoom, -0.12F}, {0, kBoom, 0.5F}, 0.009F, 4));
    for (const float z : spreadEvenly(5, 0.52F)) {
        const float element = 0.3F - 0.25F * z;
        aerial.add(alongX(cylinder(0.005F, element, 4))).at({0, kBoom, z + 0.19F});
    }
}

/// It overhangs the doors, and lights them.
void addRelayRoof(const PartList& roof) {
    constexpr float kBack = -0.34F;
    constexpr float kFront = 0.44F;
    constexpr vec3 kStripLight(0.5F, 0.012F, 0.04F);
    roof.add(sideProfile({{kBack, 0}, {kFront, 0}, {kFront, 0.03F}, {kBack, 0.08F}}, 1.2F,
                         {.bevel = 0.006F}));
    roof.add(box(kStripLight)).at({0, -kStripLight.y / 2, 0.38F}).finish(glowing("lamp_cool"));
    roof.lamp({.position = {0, -0.08F, 0.62F},
               .colour = {0.74F, 0.86F, 1},
               .intensity = 1.5F,
               .range = 3.5F});
    addCagedBeacon(roof.at({0.36F, 0.05F, 0.1F}).with(kBlackPlastic));
    addAerial(roof.at({-0.42F, 0.06F, -0.2F}).with(kGalvanised));
}

void addRelayDoors(const PartList& body, float front, Random& random) {
    constexpr vec2 kDoor(0.5F, 1.6F);
    const PartList left = body.at({-kDoor.x / 2 - 0.01F, 0, front});
    const PartList right = body.at({kDoor.x / 2 + 0.01F, 0, front});
    addCabinetDoor(left, kDoor);
    addCabinetDoor(right.bothSides()[1], kDoor);
    addRelayInstruments(left.at({-0.015F, 0, kDoorProud}), random);
    addWarningPlate(left.at({-0.02F, -0.2F, kDoorProud}), 0.22F);
    addIsolator(right.at({0.03F, 0.14F, kDoorProud}));
    addLabel(right.at({0.02F, 0.64F, kDoorProud}), "text:RELAY", {0.36F, 0.12F});
    addLabel(right.at({0.02F, -0.32F, kDoorProud}), "safety_plate", {0.2F, 0.16F});
    for (const PartList& door : {left, right}) {
        addLouvres(door.at({0, -0.6F, kDoorProud}), {0.32F, 0.2F}, 6);
    }
}

/// Cables drop from a box on the cabinet's side, and trail away over the ground.
void addRelayFeed(const PartList& side) {
    constexpr vec3 kGlandBox(0.09F, 0.26F, 0.4F);
    constexpr vec2 kGland(0.595F, -0.23F);
    constexpr float kGround = -1.028F;
    side.add(chamferBox(kGlandBox, 0.01F)).at({0.59F, -0.1F, 0}).finish(kGalvanised);
    for (const float z : spreadEvenly(3, 0.24F)) {
        addConduit(
            side.with(kRubber),
            {{kGland, z}, {kGland.x, -0.8F, z}, {0.7F, kGround, z}, {0.74F, kGround, z - 0.3F}},
            0.02F);
    }
}

void buildRelayCabinet(const PartList& parts, const Value& /*params*/, Random& random) {
    constexpr vec3 kBody(1.1F, 1.74F, 0.6F);
    constexpr vec3 kPad(0.62F, 0.1F, 0.38F);  // these two are top corners
    constexpr vec3 kPlinth(0.52F, 0.18F, 0.27F);
    constexpr vec3 kHatch(0.95F, 1.5F, 0.012F);
    const PartList steel = parts.with(livery(painted(0x6E7F78)));
    parts.add(block({-kPad.x, 0, -kPad.z}, kPad, 0.018F)).finish(kConcrete);
    parts.add(block({-kPlinth.x, kPad.y, -kPlinth.z}, kPlinth)).finish(rusting(kCharcoal));
    const PartList body = steel.at({0, kPlinth.y + kBody.y / 2, 0});
    body.add(chamferBox(kBody, 0.014F));
    addRelayDoors(body, kBody.z / 2, random);
    for (const PartList& side : body.bothSides()) {
        addLouvres(onRight(side, {kBody.x / 2, 0.55F, 0}), {0.36F, 0.3F}, 8);
        addRelayFeed(side);
    }
    const PartList back = onBack(body, {0, 0, -kBody.z / 2});
    back.add(chamferBox(kHatch, 0.004F));
    addBolts(back.at({0, 0, kHatch.z / 2}).with(kSteel),
             cornersOf({kHatch.x - 0.07F, kHatch.y - 0.07F}));
    addWarningPlate(back.at({0, 0.35F, kHatch.z / 2}), 0.26F);
    addRelayRoof(steel.at({0, kPlinth.y + kBody.y, 0}));
    parts.collider({0, 1, 0}, {kBody.x + 0.1F, 2, kBody.z + 0.04F}, SurfaceType::Metal);
}

void buildJunctionBox(const PartList& parts, const Value& params, Random& random) {
    constexpr vec3 kBody(0.42F, 0.56F, 0.18F);
    constexpr vec3 kHood(0.46F, 0.014F, 0.23F);
    constexpr vec3 kCleat(0.34F, 0.03F, 0.04F);  // holds the conduits to the wall
    constexpr float kControls = -0.12F;
    const float drop = params["drop"].number();
    keepOffGround(parts, params);
    const PartList steel = parts.with(livery(painted(kMachineGrey)));
    steel.add(chamferBox(kBody, 0.012F)).at({0, 0, kBody.z / 2}).solid(SurfaceType::Metal);
    steel.add(chamferBox(kHood, 0.004F)).at({0, kBody.y / 2 + kHood.y / 2, kHood.z / 2});
    addCabinetDoor(steel.at({0, 0, kBody.z}), {0.37F, 0.5F});
    const PartList door = steel.at({0, 0, kBody.z + kDoorProud});
    const bool healthy = random.chance(0.6F);
    addWarningPlate(door.at({-0.02F, 0.11F, 0}), 0.15F);
    addIndicator(door.at({-0.08F, kControls, 0}), healthy ? "lamp_green" : "lamp_red", 0.01F);
    addRotarySwitch(door.at({0.03F, kControls, 0}), 0.7F);
    const PartList zinc = parts.with(kGalvanised);
    for (const float x : spreadEvenly(3, 0.24F)) {
        const vec3 gland(x, -kBody.y / 2, kBody.z / 2);
        const vec3 foot(x, -drop, kCleat.z / 2);
        addConduit(zinc, {gland, {x, -0.38F, gland.z}, {x, -0.48F, foot.z}, foot}, 0.014F);
    }
    zinc.add(box(kCleat)).at({0, -0.25F - drop / 2, kCleat.z / 2});
    addLabel(parts.at({0, -0.6F, 0}), "rust_run", {0.45F, 0.7F}, 0.04F);
}

void buildWallFan(const PartList& parts, const Value& params, Random& /*random*/) {
    constexpr float kDepth = 0.26F;
    constexpr float kFlange = 0.05F;
    constexpr float kMotor = 0.1F;
    constexpr float kRustRun = 0.9F;
    constexpr int kSides = 24;
    const float radius = params["radius"].number();
    const vec2 plate(2.4F * radius);
    const Outline opening = circle(radius, kSides);
    keepOffGround(parts, params);
    const PartList steel = parts.with(livery(painted(kMachineGrey)));
    steel.add(extrude(rectangle(plate), kFlange, {.holes = {opening}, .bevel = 0.008F}))
        .at({0, 0, kFlange / 2});
    steel.add(alongZ(hollowCylinder(radius + 0.012F, radius - 0.002F, kDepth, kSides)))
        .at({0, 0, kDepth / 2})
        .solid(SurfaceType::Metal, Fit::Box);
    steel.add(alongZ(torus(radius + 0.01F, 0.018F, kSides, 5))).at({0, 0, kDepth});
    addBolts(steel.at({0, 0, kFlange}).with(kRust), cornersOf(0.88F * plate), 0.018F);
    addHole(steel, opening);
    steel.add(alongZ(cylinder(0.24F * radius, kMotor, 12)))
        .at({0, 0, kMotor / 2})
        .finish(kDarkSteel);
    for (const float angle : anglesAround(4)) {
        const vec3 strut(onCircle(radius, angle + 0.8F), 0.02F);
        steel.add(beam({0, 0, strut.z}, strut, vec2(0.025F), 0));
    }
    const Value spin = motion("spin", {0, 0, 1}, 0, params["period"].number());
    addFanBlades(parts.at({0, 0, 0.14F}).node("fan", spin).with(kGalvanised), 0.92F * radius, 5);
    addFanGuard(steel.at({0, 0, kDepth}).with(kDarkSteel), radius, 6);
    addLabel(parts.at({0, -plate.y / 2 - kRustRun / 2, 0}), "rust_run", {1.6F * radius, kRustRun},
             0.05F);
}

void addCondenserFan(const PartList& fan) {
    constexpr float kRadius = 0.24F;
    constexpr float kShroud = 0.05F;
    addHole(fan, circle(kRadius, 20));
    fan.add(alongZ(hollowCylinder(0.256F, kRadius, kShroud, 20))).at({0, 0, kShroud / 2});
    addFanBlades(fan.at({0, 0, 0.02F}).with(plastic(0x55585A)), kRadius - 0.03F, 3);
    addFanGuard(fan.at({0, 0, kShroud}), 0.245F, 6);
}

/// An arm at height `y`, its strut, and the plate that holds both to the wall.
void addShelfBracket(const PartList& side, float y) {
    constexpr float kX = 0.3F;
    side.add(beam({kX, y, 0}, {kX, y, 0.44F}, vec2(0.035F), 0.003F));
    side.add(beam({kX, y - 0.28F, 0.01F}, {kX, y, 0.36F}, vec2(0.022F), 0));
    side.add(block({0.28F, y - 0.34F, 0}, {0.32F, y + 0.1F, 0.012F}, 0));
}

void buildAirConditioner(const PartList& parts, const Value& params, Random& /*random*/) {
    constexpr vec3 kBody(0.86F, 0.6F, 0.32F);
    constexpr float kGap = 0.08F;
    keepOffGround(parts, params);
    const PartList unit = parts.at({0, 0, kGap + kBody.z / 2}).with(livery(painted(kOffWhite)));
    unit.add(roundedBox(kBody, 0.02F)).solid(SurfaceType::Metal);
    unit.add(chamferBox({kBody.x + 0.016F, 0.03F, kBody.z + 0.016F})).at({0, kBody.y / 2, 0});
    addCondenserFan(unit.at({-0.12F, -0.01F, kBody.z / 2}));
    addHole(unit.at({0.19F, 0, kBody.z / 2}), rectangle({0.005F, kBody.y - 0.05F}));  // a seam
    addLabel(unit.at({0.3F, 0.16F, kBody.z / 2}), "safety_plate", {0.14F, 0.12F});
    addLouvres(onLeft(unit, {-kBody.x / 2, 0, 0}), {0.22F, 0.46F}, 12);
    for (const float y : {-0.2F, -0.13F}) {
        const vec3 atWall(0.42F - y, y, -0.22F);  // the lower pipe passes outside the upper
        addConduit(unit.with(kRubber),
                   {{kBody.x / 2, y, 0}, {atWall.x, y, 0}, atWall, {atWall.x, 0.7F, atWall.z}},
                   0.016F);
    }
    for (const PartList& side : parts.with(kRust).bothSides()) {
        addShelfBracket(side, -kBody.y / 2 - 0.018F);
    }
    addLabel(parts.at({0, -0.8F, 0}), "rust_run", {0.8F, 0.9F}, 0.05F);
}

void addGeneratorControls(const PartList& end, Random& random) {
    constexpr vec3 kPanel(0.66F, 0.44F, 0.02F);
    constexpr vec3 kHood(0.74F, 0.016F, 0.12F);
    constexpr vec3 kDisplay(0.16F, 0.06F, 0.006F);
    constexpr vec3 kSocketPlate(0.13F, 0.15F, 0.02F);
    constexpr float kSwitches = -0.1F;
    constexpr float kSockets = -0.26F;
    constexpr vec2 kStop(0.22F, kSwitches);
    constexpr float kGround = -0.778F;
    const PartList panel = end.at({0, 0.2F, kPanel.z / 2}).with(enamelled(kCharcoal));
    panel.add(chamferBox(kPanel)).at({0, 0, -kPanel.z / 2});
    end.add(chamferBox(kHood, 0.004F)).at({0, 0.45F, 0.05F}).pitched(0.25F);
    for (const float x : spreadEvenly(3, 0.4F)) {
        addGauge(panel.at({x, 0.1F, 0}), 0.055F, random.range(0.2F, 0.8F));
        const PartList socket =
            end.at({x, kSockets, 0}, 0, 0.3F).with(plastic(x < 0 ? 0x1D4E99 : kSignalRed));
        socket.add(alongZ(cylinder(0.045F, 0.14F, 10, 0.008F))).at({0, 0, 0.02F});
        end.add(chamferBox(kSocketPlate)).at({x, kSockets, 0}).finish(kBlackPlastic);
    }
    panel.add(box(kDisplay)).at({-0.17F, kSwitches, 0}).finish(glowing("screen"));
    addIndicator(panel.at({-0.02F, kSwitches, 0}), "lamp_green");
    addRotarySwitch(panel.at({0.08F, kSwitches, 0}), 0.6F);
    panel.add(disc(0.045F)).at({kStop, 0.002F}).paint(kSafetyYellow);
    panel.add(alongZ(cylinder(0.026F, 0.05F, 10, 0.008F))).at({kStop, 0.02F}).paint(kSignalRed);
    const std::vector<vec3> lead = {{0.2F, -0.28F, 0.08F},   {0.21F, -0.4F, 0.2F},
                                    {0.24F, -0.74F, 0.24F},  {0.1F, kGround, 0.42F},
                                    {-0.3F, kGround, 0.36F}, {-0.55F, kGround, 0.12F}};
    end.add(tube(lead, 0.018F, 6, 0.07F)).finish(kRubber);
}

void addGeneratorDoors(const PartList& side) {
    for (const float x : spreadEvenly(3, 1.36F)) {
        const bool middle = x == 0;  // its vent is low, to leave room for the signs
        addCabinetDoor(side.at({x, 0, 0}), {0.64F, 0.88F});
        addLouvres(side.at({x - 0.03F, middle ? -0.26F : -0.1F, kDoorProud}),
                   {0.4F, middle ? 0.2F : 0.52F}, middle ? 4 : 10);
    }
    addLabel(side.at({-0.02F, 0.24F, kDoorProud}), "logo", {0.52F, 0.13F});
    addWarningPlate(side.at({-0.03F, 0.02F, kDoorProud}), 0.15F);
    addLabel(side.at({0.65F, 0.32F, kDoorProud}), "lot_code", {0.36F, 0.1F});
}

/// A silencer on two saddles, and a stack with a rain flap.
void addExhaust(const PartList& exhaust) {
    constexpr vec3 kSaddle(0.03F, 0.06F, 0.16F);
    constexpr vec3 kStack(-0.4F, 0.32F, 0);
    exhaust.add(alongX(cylinder(0.105F, 0.55F, 12, 0.025F)));
    exhaust.add(bentPipe({{-0.25F, 0, 0}, {kStack.x, 0, 0}, kStack}, 0.04F, 0.09F, 8));
    exhaust.add(cylinder(0.05F, 0.005F, 8))
        .at({kStack.x + 0.005F, kStack.y + 0.025F, 0})
        .rolled(0.5F);
    for (const float x : spreadEvenly(2, 0.3F)) {
        exhaust.add(alongX(cylinder(0.112F, kSaddle.x, 12))).at({x, 0, 0}).finish(kSteel);
        exhaust.add(box(kSaddle)).at({x, -0.095F, 0}).finish(kSteel);
    }
}

void addGeneratorRoof(const PartList& roof) {
    const Mesh liftingEye = alongZ(torus(0.055F, 0.016F, 12, 5));
    const Mesh fillerCap = cylinder(0.055F, 0.05F, 10, 0.01F);
    const Mesh hatch = chamferBox({0.5F, 0.02F, 0.6F});
    roof.add(liftingEye).at({0, 0.04F, 0}).finish(kSteel);
    roof.add(fillerCap).at({0.75F, 0.025F, 0.25F}).finish(kBlackPlastic);
    roof.add(hatch).at({0.4F, 0.005F, -0.05F});
    addExhaust(roof.at({-0.55F, 0.12F, -0.15F}).with(kRust));
}

void buildGenerator(const PartList& parts, const Value& /*params*/, Random& random) {
    constexpr vec3 kCanopy(2.14F, 1.12F, 0.96F);
    constexpr vec3 kSkid(2.2F, 0.24F, 1);
    constexpr float kHeight = kSkid.y + kCanopy.y;
    const Outline forkPocket = roundedRectangle({0.26F, 0.1F}, 0.015F, 1);
    const PartList skid = parts.with(rusting(kCharcoal));
    skid.add(moved(chamferBox(kSkid, 0.012F), {0, kSkid.y / 2, 0}));
    const PartList canopy =
        parts.at({0, kSkid.y + kCanopy.y / 2, 0}).with(livery(painted(0xC2901A)));
    canopy.add(sideProfile(roundedCorners(rectangle({kCanopy.z, kCanopy.y}), 0.06F), kCanopy.x,
                           {.bevel = 0.012F}));
    for (const float yaw : {0.0F, kPi}) {
        addGeneratorDoors(canopy.at(vec3(0), yaw).at({0, -0.02F, kCanopy.z / 2}));
        for (const float x : spreadEvenly(2, kSkid.x / 2)) {
            addHole(skid.at(vec3(0), yaw).at({x, 0.1F, kSkid.z / 2}), forkPocket);
        }
    }
    addGeneratorControls(onRight(canopy, {kCanopy.x / 2, 0, 0}), random);
    addLouvres(onLeft(canopy, {-kCanopy.x / 2, 0, 0}), {0.72F, 0.82F}, 14);
    addGeneratorRoof(canopy.at({0, kCanopy.y / 2, 0}));
    parts.collider({0, kHeight / 2, 0}, {kSkid.x, kHeight, kSkid.z}, SurfaceType::Metal);
}

}  // namespace

std::vector<kinds::mesh::Prop> electricalProps() {
    return {
        {"relay_cabinet", "A switch cabinet whose node 'lever' is thrown", {}, buildRelayCabinet},
        {"junction_box",
         "A small cabinet centred on a wall at z = 0",
         {param::number("drop", 1.4, 0.6, 8, "how far down its conduits reach")},
         buildJunctionBox},
        {"wall_fan",
         "An extractor centred on a wall at z = 0, whose node 'fan' spins",
         {param::number("radius", 0.5, 0.2, 1, "of the opening"),
          param::number("period", 1.6, 0.05, 60, "seconds a turn")},
         buildWallFan},
        {"air_conditioner", "A condenser centred on a wall at z = 0", {}, buildAirConditioner},
        {"generator", "A canopied diesel set, long along X", {}, buildGenerator},
    };
}

}  // namespace salt::library::props
