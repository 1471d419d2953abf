#include "baker/library/props/vehicles.hpp"

#include "baker/library/props/hardware.hpp"

namespace salt::library::props {
namespace {

using namespace geometry;

// A 2.5 tonne counterbalance truck, in metres.
constexpr float kHalfWidth = 0.57F;
constexpr float kFrontAxle = 0.18F;
constexpr float kRearAxle = -1.38F;
constexpr float kFrontRadius = 0.35F;
constexpr float kRearRadius = 0.29F;
constexpr float kSill = 0.16F;
constexpr float kFloor = 0.62F;
constexpr float kBonnet = 1.04F;
constexpr float kRoof = 2.12F;
constexpr float kSeatZ = -0.8F;
constexpr float kEngineZ = -0.88F;
constexpr float kTankY = 1.3F;
constexpr float kMastZ = 0.64F;
constexpr float kMastHeight = 2.2F;
constexpr float kMiddleTie = 1.25F;
constexpr Finish kBodywork = livery(painted(0xD79A12));
constexpr Finish kIronwork = painted(0x24272A);

/// Continues an outline of the side, from back to front, over a wheel.
void archOver(Outline& outline, float axle, float radius) {
    const float gap = radius + 0.06F;
    outline.emplace_back(axle - gap, kSill);
    for (const float angle : spreadEvenly(7, kPi)) {
        outline.push_back(vec2(axle, radius) + onCircle(gap, kQuarterTurn - angle));
    }
    outline.emplace_back(axle + gap, kSill);
}

/// The side of the body, with +X toward the tail.
void addFlank(const PartList& flank) {
    constexpr vec2 kStep(0.44F, 0.32F);
    constexpr vec2 kToeHole(0.3F, 0.2F);
    constexpr vec3 kTread(0.32F, 0.02F, 0.1F);
    const Mesh fillerCap = alongZ(cylinder(0.035F, 0.03F, 10));
    addHole(flank, roundedRectangle(kToeHole, 0.04F, 2, {kStep.x, kStep.y + kToeHole.y / 2}));
    flank.add(chamferBox(kTread)).at(vec3(kStep, 0.02F)).finish(kTreadPlate);
    addLouvres(flank.at({-kEngineZ, 0.86F, -0.06F}), {0.42F, 0.13F}, 4);
    flank.add(fillerCap).at({0.94F, 0.65F, 0}).finish(kBlackPlastic);
}

void addChassis(const PartList& parts) {
    constexpr float kBack = -1.8F;
    constexpr float kDeck = 0.74F;
    constexpr float kWing = 0.83F;
    constexpr float kHalfTrack = 0.48F;
    constexpr vec3 kEngineCover(1.02F, 0.42F, 0.82F);
    const PartList body = parts.with(kBodywork);
    Outline side = {{kBack, kDeck}, {kBack, 0.26F}};
    archOver(side, kRearAxle, kRearRadius);
    archOver(side, kFrontAxle, kFrontRadius);
    side.resize(side.size() - 3);  // the front wing stops short of the mast
    side.insert(side.end(), {{0.55F, kFloor}, {0.42F, kWing}, {-0.05F, kWing}});
    side.insert(side.end(), {{-0.25F, kFloor}, {-0.55F, kFloor}, {-0.6F, kDeck}});  // the footwell
    const Mesh belly = block({-0.33F, 0.14F, -1.7F}, {0.33F, 0.7F, 0.52F}, 0.02F);
    const Mesh mat = block({-0.52F, kFloor, -0.5F}, {0.52F, kFloor + 0.012F, -0.24F}, 0);
    body.add(sideProfile(side, 2 * kHalfWidth, {.bevel = 0.012F}));
    parts.add(belly).finish(kIronwork).shade(0.6F);
    body.add(roundedBox(kEngineCover, 0.08F, 2)).at({0, kBonnet - kEngineCover.y / 2, kEngineZ});
    parts.add(mat).finish(kRubber);
    for (const PartList& half : parts.with(painted(kMachineGrey)).bothSides()) {
        addWheel(onRight(half, {kHalfTrack, kFrontRadius, kFrontAxle}), kFrontRadius, 0.25F);
        addWheel(onRight(half, {kHalfTrack, kRearRadius, kRearAxle}), kRearRadius, 0.2F);
        addFlank(onRight(half.with(kBodywork), {kHalfWidth, 0, 0}));
    }
    addLabel(onRight(parts, {kHalfWidth, 0.42F, kSeatZ}), "numeral", vec2(0.28F));
    addLabel(onLeft(parts, {-kHalfWidth, 0.42F, kSeatZ}), "warning_forklift", vec2(0.24F));
}

void addCounterweight(const PartList& parts) {
    constexpr float kSide = 0.585F;
    constexpr float kFront = -1.22F;
    constexpr float kTail = -1.87F;
    constexpr float kBumperY = 0.47F;
    constexpr vec3 kBumper(1.1F, 0.26F, 0.1F);
    const Outline plan = {{-kSide, kFront}, {kSide, kFront}, {kSide, kTail}, {-kSide, kTail}};
    const Mesh weight = planProfile(roundedCorners(plan, 0.2F, 4), 0.46F, {.bevel = 0.05F});
    parts.add(weight).at({0, 0.66F, 0}).finish(kIronwork).worn(1.5F);
    const PartList tail = onBack(parts, {0, 0, kTail}).with(kIronwork);
    addLouvres(tail.at({0, 0.9F, 0}), {0.5F, 0.22F}, 5);
    tail.add(chamferBox(kBumper, 0.025F)).at({0, kBumperY, -0.04F}).finish(kHazard);
    addHole(tail.at({0, kBumperY, 0.01F}), roundedRectangle({0.2F, 0.12F}, 0.03F));
    tail.add(cylinder(0.016F, 0.2F, 6)).at({0, kBumperY + 0.02F, 0.02F}).finish(kSteel);  // tow pin
}

/// Strapped down along X, with a collar round its valve.
void addGasTank(const PartList& tank) {
    constexpr float kRadius = 0.155F;
    constexpr float kEnd = 0.42F;
    constexpr float kCollar = 0.1F;
    constexpr vec3 kCradle(0.05F, 0.1F, 0.26F);
    const std::vector<vec2> shell = {{0, -kEnd},       {kCollar, -0.395F}, {kRadius, -0.32F},
                                     {kRadius, 0.32F}, {kCollar, 0.395F},  {0, kEnd}};
    const std::vector<vec3> hose = {
        {kEnd, 0, 0}, {0.54F, 0, 0.03F}, {0.52F, -0.14F, 0.16F}, {0.35F, -0.28F, 0.36F}};
    tank.add(alongX(lathe(shell, 14)));
    tank.add(alongX(hollowCylinder(kCollar, 0.094F, 0.12F, 12))).at({kEnd + 0.02F, 0, 0});
    tank.add(tube(hose, 0.011F, 5, 0.05F)).finish(kRubber);
    for (const float x : spreadEvenly(2, 0.4F)) {
        tank.add(alongX(cylinder(kRadius + 0.005F, 0.04F, 14))).at({x, 0, 0}).finish(kDarkSteel);
        tank.add(chamferBox(kCradle)).at({x, -0.14F, 0}).finish(kIronwork);
    }
}

void addHeadlamp(const PartList& lamp) {
    constexpr vec3 kHousing(0.13F, 0.1F, 0.08F);
    lamp.add(chamferBox(kHousing, 0.015F));
    lamp.add(sheet({0.1F, 0.07F})).at({0, 0, 0.042F}).finish(kChrome);
}

void addOverheadGuard(const PartList& frame) {
    constexpr float kPost = 0.5F;  // from the centre line
    constexpr vec3 kRoofBar(2 * kPost, 0.05F, 0.022F);
    constexpr vec3 kBeacon(0.36F, kRoof, -1.08F);
    const std::vector<vec3> hoop = {
        {kPost, 0.8F, 0.36F}, {kPost, kRoof, 0.06F}, {kPost, kRoof, -1.2F}, {kPost, 1, -1.3F}};
    const Mesh brakeLight = chamferBox({0.07F, 0.09F, 0.05F});
    const Mesh indicator = chamferBox({0.07F, 0.06F, 0.05F});
    for (const PartList& half : frame.bothSides()) {
        half.add(bentPipe(hoop, 0.036F, 0.16F, 8));
        addGrabHandle(half.at({kPost, 1.35F, 0.21F}, kPi, 0.22F).with(kBodywork), 0.34F, 0.01F);
        addHeadlamp(half.at({kPost + 0.08F, 1.85F, 0.17F}).with(kBlackPlastic));
        half.add(brakeLight).at({kPost, 1.74F, -1.28F}).finish(plastic(kSignalRed));
        half.add(indicator).at({kPost, 1.82F, -1.275F}).finish(plastic(kSafetyOrange));
    }
    for (const float z : spreadEvenly(8, 1.02F)) {
        frame.add(chamferBox(kRoofBar, 0.004F)).at({0, kRoof, z - 0.57F});
    }
    frame.add(cylinder(0.06F, 0.03F, 10)).at(kBeacon + vec3(0, 0.04F, 0));
    frame.add(cylinder(0.05F, 0.1F, 10, 0.02F))
        .at(kBeacon + vec3(0, 0.1F, 0))
        .finish(plastic(0xF07C10));
}

void addSeat(const PartList& seat) {
    constexpr vec3 kCushion(0.5F, 0.13F, 0.46F);
    constexpr vec3 kBackrest(0.46F, 0.48F, 0.11F);
    constexpr vec2 kArm(0.28F, 0.26F);
    seat.add(roundedBox(kCushion, 0.05F, 2)).at({0, 0.075F, 0}).pitched(-0.06F);
    seat.add(roundedBox(kBackrest, 0.05F, 2)).at({0, 0.35F, -0.26F}).pitched(-0.17F);
    for (const PartList& half : seat.bothSides()) {
        half.add(bentPipe({{0.27F, 0, -0.24F}, {kArm, -0.24F}, {kArm, 0}, {0.27F, 0, 0.05F}},
                          0.013F, 0.06F));
    }
}

void addSteeringWheel(const PartList& column) {
    constexpr float kLength = 0.36F;
    constexpr vec3 kRim(0.16F, 0.39F, 0);
    column.add(cone(0.055F, 0.03F, kLength, 8)).at({0, kLength / 2, 0});
    column.add(torus(kRim.x, 0.015F, 18, 5)).at({0, kRim.y, 0});
    column.add(sphere(0.025F, 6)).at({0.12F, 0.425F, 0.06F});  // the spinner knob
    for (const float angle : anglesAround(3)) {
        column.add(rod({0, 0.35F, 0}, kRim, 0.012F, 4)).yawed(angle);
    }
}

void addControls(const PartList& parts) {
    constexpr vec3 kCowl(0.96F, 0.3F, 0.04F);  // shows the truck's colour through the mast
    constexpr vec3 kPedal(0.08F, 0.015F, 0.12F);
    const PartList dash = parts.with(kBlackPlastic);
    const Outline side = {
        {0.4F, 0.8F}, {0.34F, 1.16F}, {0.14F, 1.2F}, {0.06F, 1.08F}, {0.12F, 0.8F}};
    dash.add(sideProfile(side, 0.92F, {.bevel = 0.015F}));
    parts.add(chamferBox(kCowl, 0.012F)).pitched(-0.165F).at({0, 0.97F, 0.385F}).finish(kBodywork);
    addSteeringWheel(dash.at({0.1F, 1.1F, 0.1F}, 0, -0.6F));
    for (const float x : spreadEvenly(3, 0.14F)) {
        const vec3 knob(x - 0.28F, 1.4F, -0.06F + 0.3F * x);
        dash.add(rod({knob.x, 1.14F, 0.1F}, knob, 0.007F, 4)).finish(kSteel);
        dash.add(sphere(0.022F, 6)).at(knob);
        dash.add(box(kPedal)).at({2 * x, 0.76F, -0.17F}).pitched(-0.7F);
    }
}

/// The grid that keeps a load off the mast.
void addLoadGuard(const PartList& carriage) {
    constexpr float kSide = 0.51F;
    constexpr float kFoot = 0.12F;
    constexpr float kTop = 1.15F;
    constexpr float kMiddle = 0.85F;
    constexpr float kSlat = 0.035F;
    carriage.add(
        bentPipe({{-kSide, kFoot, 0}, {-kSide, kTop, 0}, {kSide, kTop, 0}, {kSide, kFoot, 0}},
                 0.02F, 0.07F));
    for (const float x : spreadEvenly(6, 0.74F)) {
        carriage.add(box({kSlat, 0.6F, 0.01F})).at({x, kMiddle, 0});
    }
    carriage.add(box({1, kSlat, 0.014F})).at({0, kMiddle, 0});
}

void addCarriage(const PartList& carriage) {
    constexpr vec3 kBlade(0.11F, 0.05F, 1.07F);
    constexpr float kShank = 0.6F;
    constexpr vec3 kForkBar(1.04F, 0.1F, 0.04F);
    for (const float y : {0.16F, 0.52F}) {
        carriage.add(chamferBox(kForkBar)).at({0, y, 0}).worn(1.5F);
    }
    addLoadGuard(carriage);
    const Outline fork = {{0.02F, kShank}, {0.02F, 0.03F},     {0.05F, 0},
                          {0.55F, 0},      {kBlade.z, 0.032F}, {kBlade.z, 0.042F},
                          {0.09F, 0.045F}, {0.065F, 0.07F},    {0.065F, kShank}};
    for (const float x : spreadEvenly(2, 0.58F)) {
        carriage.add(sideProfile(fork, kBlade.x)).at({x, 0, 0}).finish(kSteel);
        carriage.collider({x, kBlade.y / 2, kBlade.z / 2}, kBlade, SurfaceType::Metal);
    }
    carriage.collider({0, 0.6F, 0.02F}, {1.06F, 1.14F, 0.08F}, SurfaceType::ChainLink);
}

/// A hydraulic cylinder, whose bright rod comes out at `gland`.
void addRam(const PartList& parts, vec3 foot, vec3 gland, vec3 tip, float barrel, float piston) {
    parts.add(rod(foot, gland, barrel, 8));
    parts.add(rod(gland, tip, piston, 8)).finish(kChrome);
}

/// A chain runs from the middle tie over a sheave to the carriage, and a hose beside it.
void addHoist(const PartList& half, float sheave, float lift) {
    constexpr float kChainX = 0.2F;
    constexpr float kRadius = 0.06F;
    constexpr float kAnchorZ = 0.07F;
    const std::vector<vec3> hose = {{0.1F, 0.75F, -0.2F},
                                    {0.11F, 1.1F, -0.1F},
                                    {0.12F, sheave, -0.05F},
                                    {0.12F, sheave, 0.05F},
                                    {0.1F, 0.6F + lift, kAnchorZ}};
    const PartList chain = half.with(kDarkSteel);
    half.add(alongX(cylinder(kRadius, 0.045F, 12))).at({kChainX, sheave, 0}).finish(kSteel);
    addChain(chain, {{kChainX, sheave, kRadius}, {kChainX, 0.55F + lift, kAnchorZ}}, 0.075F);
    chain.add(rod({kChainX, sheave, -kRadius}, {kChainX, kMiddleTie, -0.08F}, 0.012F, 4));
    half.add(tube(hose, 0.01F, 4, 0.2F)).finish(kRubber);
}

void addMast(const PartList& mast, float lift) {
    constexpr vec3 kTie(0.76F, 0.11F, 0.1F);
    constexpr vec3 kOuterFoot(0.36F, 0.12F, 0);
    constexpr vec3 kInnerFoot(0.31F, 0.16F, 0);
    const float raised = lift / 2;  // the chains double the rams' travel
    const float sheave = kMastHeight - 0.22F + raised;
    const auto liftRamAt = [](float y) { return vec3(0.33F, y, -0.12F); };
    for (const PartList& half : mast.bothSides()) {
        half.add(planProfile(channelSection({0.07F, 0.15F}, 0.018F), kMastHeight - kOuterFoot.y))
            .yawed(kPi)
            .at(kOuterFoot);
        half.add(planProfile(iSection({0.05F, 0.11F}, 0.016F), kMastHeight - kInnerFoot.y))
            .at(kInnerFoot + vec3(0, raised, 0));
        addRam(half, liftRamAt(0.2F), liftRamAt(1.5F), liftRamAt(sheave + 0.15F), 0.036F, 0.02F);
        // This one tilts the mast.
        addRam(half, {0.43F, 0.88F, -0.38F}, {0.42F, 0.95F, -0.16F}, {0.41F, 0.99F, 0}, 0.04F,
               0.018F);
        addHoist(half, sheave, lift);
    }
    for (const float y : {0.3F, kMiddleTie, kMastHeight - 0.06F + raised}) {
        mast.add(chamferBox(kTie)).at({0, y, -kTie.z});
    }
    addCarriage(mast.at({0, lift + 0.01F, 0.12F}));
    mast.collider({0, (kMastHeight + raised) / 2, -0.04F}, {0.8F, kMastHeight + raised, 0.24F},
                  SurfaceType::Metal);
}

void buildForklift(const PartList& parts, const Value& params, Random& /*random*/) {
    addChassis(parts);
    addCounterweight(parts);
    addGasTank(parts.at({0, kTankY, -1.58F}).with(painted(0xB9BCBA)));
    addOverheadGuard(parts.with(kIronwork));
    addSeat(parts.at({0, kBonnet, kSeatZ}).with(kRubber));
    addControls(parts);
    addMast(parts.at({0, 0, kMastZ}).with(kIronwork), params["lift"].number());
    parts.collider({0, 0.56F, -0.66F}, {1.2F, 1.12F, 2.42F}, SurfaceType::Metal);  // the body
    parts.collider({0, kTankY, -1.38F}, {0.9F, 0.36F, 0.76F}, SurfaceType::Metal);
    parts.collider({0, 1.64F, -0.5F}, {1.08F, 1.04F, 1.6F}, SurfaceType::ChainLink);  // the cab
}

constexpr float kJackHeel = -0.42F;

void addJackFork(const PartList& half) {
    constexpr float kMiddle = 0.19F;
    constexpr float kEdge = 0.08F;
    constexpr float kTaper = 0.6F;
    constexpr float kTip = 0.75F;
    constexpr float kRollerZ = 0.52F;
    constexpr float kRoller = 0.04F;
    const Outline plan = {{-kEdge, kJackHeel}, {kEdge, kJackHeel}, {kEdge, kTaper},
                          {kEdge / 2, kTip},   {-kEdge / 2, kTip}, {-kEdge, kTaper}};
    const Outline slot = rectangle({0.09F, 0.14F}, {0, kRollerZ});
    half.add(planProfile(roundedCorners(plan, 0.02F, 1), 0.05F, {.holes = {slot}, .bevel = 0.006F}))
        .at({kMiddle, 0.035F, 0});
    half.add(alongX(cylinder(kRoller, 0.08F, 10))).at({kMiddle, kRoller, kRollerZ}).finish(kRubber);
}

void addTiller(const PartList& tiller) {
    constexpr float kNeck = 0.74F;
    constexpr vec3 kWidest(0.19F, 0.86F, 0);
    constexpr vec3 kGrip(0.16F, 0.98F, 0);
    const std::vector<vec3> loop = {
        {0.005F, kNeck, 0},         kWidest,      kGrip, {-kGrip.x, kGrip.y, 0},
        {-kWidest.x, kWidest.y, 0}, {0, kNeck, 0}};
    tiller.add(rod(vec3(0), {0, 0.88F, 0}, 0.017F, 8));
    tiller.add(bentPipe(loop, 0.014F, 0.05F)).finish(kRubber);
    tiller.add(rod({0, 0.87F, 0}, {0.11F, 0.91F, 0}, 0.008F)).finish(plastic(kSignalRed));
}

/// The pump, which turns with the wheels and the tiller.
void addJackPump(const PartList& pump) {
    constexpr float kWheel = 0.09F;
    pump.add(cylinder(0.045F, 0.2F, 10, 0.01F)).at({0, 0.19F, 0});
    pump.add(cylinder(0.018F, 0.1F, 8)).at({0, 0.33F, 0}).finish(kChrome);
    for (const float x : spreadEvenly(2, 0.15F)) {
        const PartList hub = pump.at({x, kWheel, 0});
        hub.add(alongX(cylinder(kWheel, 0.055F, 16, 0.008F))).finish(kRubber);
        hub.add(alongX(cylinder(0.055F, 0.06F, 12, 0.004F))).finish(kSteel);
    }
    addTiller(pump.at({0, 0.24F, -0.06F}, 0, -0.12F));
}

void buildHandTruck(const PartList& parts, const Value& /*params*/, Random& random) {
    constexpr float kSide = 0.27F;
    constexpr float kTop = 0.42F;
    constexpr vec3 kRamSeat(0.1F, 0.04F, 0.2F);
    const PartList steel = parts.with(livery(painted(kSignalRed)));
    for (const PartList& half : steel.bothSides()) {
        addJackFork(half);
    }
    const Outline yoke = {{-kSide, 0.04F}, {kSide, 0.04F}, {kSide, 0.16F},
                          {0.06F, kTop},   {-0.06F, kTop}, {-kSide, 0.16F}};
    steel.add(extrude(roundedCorners(yoke, 0.03F), 0.1F, {.bevel = 0.01F}))
        .at({0, 0, kJackHeel - 0.02F});
    steel.add(chamferBox(kRamSeat)).at({0, kTop - 0.03F, kJackHeel - 0.12F});
    addJackPump(parts.at({0, 0, kJackHeel - 0.18F}, random.spread(0.6F)).with(kIronwork));
    parts.collider({0, 0.045F, 0.16F}, {2 * kSide, 0.09F, 1.18F}, SurfaceType::Metal);
    parts.collider({0, kTop / 2, -0.54F}, {2 * kSide, kTop, 0.3F}, SurfaceType::Metal);
}

}  // namespace

std::vector<kinds::mesh::Prop> vehicleProps() {
    return {
        {"forklift",
         "A gas-powered forklift with its forks toward +Z",
         {param::number("lift", 0, 0, 3, "how high the forks are")},
         buildForklift},
        {"hand_truck", "A pallet jack with its forks toward +Z", {}, buildHandTruck, 0.3},
    };
}

}  // namespace salt::library::props
