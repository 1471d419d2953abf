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
constexpr float kMastZ = 0.64F;
constexpr float kMastHeight = 2.2F;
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

void addChassis(const PartList& parts) {
    const PartList body = parts.with(kBodywork);
    Outline side = {{-1.8F, 0.74F}, {-1.8F, 0.26F}};
    archOver(side, kRearAxle, kRearRadius);
    archOver(side, kFrontAxle, kFrontRadius);
    side.resize(side.size() - 3);  // the front wing stops short of the mast
    side.insert(side.end(), {{0.55F, 0.62F},
                             {0.42F, 0.83F},
                             {-0.05F, 0.83F},
                             {-0.25F, kFloor},
                             {-0.55F, kFloor},
                             {-0.6F, 0.74F}});
    body.add(sideProfile(side, 2 * kHalfWidth, {.bevel = 0.012F}));
    parts.add(block({-0.33F, 0.14F, -1.7F}, {0.33F, 0.7F, 0.52F}, 0.02F))
        .finish(kIronwork)
        .shade(0.6F);
    body.add(roundedBox({1.02F, 0.42F, 0.82F}, 0.08F, 2)).at({0, kBonnet - 0.21F, -0.88F});
    parts.add(block({-0.52F, kFloor, -0.5F}, {0.52F, kFloor + 0.012F, -0.24F}, 0)).finish(kRubber);
    for (const PartList& half : parts.bothSides()) {
        addWheel(onRight(half, {0.48F, kFrontRadius, kFrontAxle}).with(painted(kMachineGrey)),
                 kFrontRadius, 0.25F);
        addWheel(onRight(half, {0.48F, kRearRadius, kRearAxle}).with(painted(kMachineGrey)),
                 kRearRadius, 0.2F);
        const PartList flank = onRight(half.with(kBodywork), {kHalfWidth, 0, 0});
        addHole(flank, roundedRectangle({0.3F, 0.2F}, 0.04F, 2, {0.44F, 0.42F}));
        flank.add(chamferBox({0.32F, 0.02F, 0.1F})).at({0.44F, 0.32F, 0.02F}).finish(kTreadPlate);
        addLouvres(flank.at({0.88F, 0.86F, -0.06F}), {0.42F, 0.13F}, 4);
        flank.add(alongZ(cylinder(0.035F, 0.03F, 10))).at({0.94F, 0.65F, 0}).finish(kBlackPlastic);
    }
    addLabel(onRight(parts, {kHalfWidth, 0.42F, -0.8F}), "numeral", vec2(0.28F));
    addLabel(onLeft(parts, {-kHalfWidth, 0.42F, -0.8F}), "warning_forklift", vec2(0.24F));
}

void addCounterweight(const PartList& parts) {
    const Outline plan = roundedCorners(
        {{-0.585F, -1.22F}, {0.585F, -1.22F}, {0.585F, -1.87F}, {-0.585F, -1.87F}}, 0.2F, 4);
    parts.add(planProfile(plan, 0.46F, {.bevel = 0.05F}))
        .at({0, 0.66F, 0})
        .finish(kIronwork)
        .worn(1.5F);
    const PartList tail = onBack(parts, {0, 0, -1.87F}).with(kIronwork);
    addLouvres(tail.at({0, 0.9F, 0}), {0.5F, 0.22F}, 5);
    tail.add(chamferBox({1.1F, 0.26F, 0.1F}, 0.025F)).at({0, 0.47F, -0.04F}).finish(kHazard);
    addHole(tail.at({0, 0.47F, 0.01F}), roundedRectangle({0.2F, 0.12F}, 0.03F));
    tail.add(cylinder(0.016F, 0.2F, 6)).at({0, 0.49F, 0.02F}).finish(kSteel);
    const PartList tank = parts.at({0, 1.3F, -1.58F});
    tank.add(alongX(lathe({{0, -0.42F},
                           {0.1F, -0.395F},
                           {0.155F, -0.32F},
                           {0.155F, 0.32F},
                           {0.1F, 0.395F},
                           {0, 0.42F}},
                          14)))
        .finish(painted(0xB9BCBA));
    tank.add(alongX(hollowCylinder(0.1F, 0.094F, 0.12F, 12)))
        .at({0.44F, 0, 0})
        .finish(painted(0xB9BCBA));
    tank.add(
            tube({{0.42F, 0, 0}, {0.54F, 0, 0.03F}, {0.52F, -0.14F, 0.16F}, {0.35F, -0.28F, 0.36F}},
                 0.011F, 5, 0.05F))
        .finish(kRubber);
    for (const float x : spreadEvenly(2, 0.4F)) {
        tank.add(alongX(cylinder(0.16F, 0.04F, 14))).at({x, 0, 0}).finish(kDarkSteel);
        tank.add(chamferBox({0.05F, 0.1F, 0.26F})).at({x, -0.14F, 0}).finish(kIronwork);
    }
}

void addCab(const PartList& parts) {
    const PartList frame = parts.with(kIronwork);
    for (const PartList& half : frame.bothSides()) {
        const Mesh hoop = bentPipe(
            {{0.5F, 0.8F, 0.36F}, {0.5F, kRoof, 0.06F}, {0.5F, kRoof, -1.2F}, {0.5F, 1, -1.3F}},
            0.036F, 0.16F, 8);
        half.add(hoop);
        addGrabHandle(half.at({0.5F, 1.35F, 0.21F}, kPi, 0.22F).with(kBodywork), 0.34F, 0.01F);
        const PartList lamp = half.at({0.58F, 1.85F, 0.17F}).with(kBlackPlastic);
        lamp.add(chamferBox({0.13F, 0.1F, 0.08F}, 0.015F));
        lamp.add(sheet({0.1F, 0.07F})).at({0, 0, 0.042F}).finish(kChrome);
        half.add(chamferBox({0.07F, 0.09F, 0.05F}))
            .at({0.5F, 1.74F, -1.28F})
            .finish(plastic(kSignalRed));
        half.add(chamferBox({0.07F, 0.06F, 0.05F}))
            .at({0.5F, 1.82F, -1.275F})
            .finish(plastic(kSafetyOrange));
    }
    for (const float z : spreadEvenly(8, 1.02F)) {
        frame.add(chamferBox({1, 0.05F, 0.022F}, 0.004F)).at({0, kRoof, z - 0.57F});
    }
    frame.add(cylinder(0.06F, 0.03F, 10)).at({0.36F, kRoof + 0.04F, -1.08F});
    frame.add(cylinder(0.05F, 0.1F, 10, 0.02F))
        .at({0.36F, kRoof + 0.1F, -1.08F})
        .finish(plastic(0xF07C10));
    const PartList seat = parts.at({0, kBonnet, -0.8F}).with(kRubber);
    seat.add(roundedBox({0.5F, 0.13F, 0.46F}, 0.05F, 2)).at({0, 0.075F, 0}).pitched(-0.06F);
    seat.add(roundedBox({0.46F, 0.48F, 0.11F}, 0.05F, 2)).at({0, 0.35F, -0.26F}).pitched(-0.17F);
    for (const PartList& half : seat.bothSides()) {
        half.add(bentPipe(
            {{0.27F, 0, -0.24F}, {0.28F, 0.26F, -0.24F}, {0.28F, 0.26F, 0}, {0.27F, 0, 0.05F}},
            0.013F, 0.06F));
    }
}

void addControls(const PartList& parts) {
    const PartList dash = parts.with(kBlackPlastic);
    dash.add(
        sideProfile({{0.4F, 0.8F}, {0.34F, 1.16F}, {0.14F, 1.2F}, {0.06F, 1.08F}, {0.12F, 0.8F}},
                    0.92F, {.bevel = 0.015F}));
    // The cowl shows the truck's colour through the mast.
    parts.add(chamferBox({0.96F, 0.3F, 0.04F}, 0.012F))
        .pitched(-0.165F)
        .at({0, 0.97F, 0.385F})
        .finish(kBodywork);
    const PartList column = dash.at({0.1F, 1.1F, 0.1F}, 0, -0.6F);
    column.add(cone(0.055F, 0.03F, 0.36F, 8)).at({0, 0.18F, 0});
    column.add(torus(0.16F, 0.015F, 18, 5)).at({0, 0.39F, 0});
    column.add(sphere(0.025F, 6)).at({0.12F, 0.425F, 0.06F});
    for (const float angle : anglesAround(3)) {
        column.add(rod({0, 0.35F, 0}, {0.16F, 0.39F, 0}, 0.012F, 4)).yawed(angle);
    }
    for (const float x : spreadEvenly(3, 0.14F)) {
        const vec3 knob(x - 0.28F, 1.4F, -0.06F + 0.3F * x);
        dash.add(rod({knob.x, 1.14F, 0.1F}, knob, 0.007F, 4)).finish(kSteel);
        dash.add(sphere(0.022F, 6)).at(knob);
        dash.add(box({0.08F, 0.015F, 0.12F})).at({2 * x, 0.76F, -0.17F}).pitched(-0.7F);
    }
}

void addCarriage(const PartList& carriage) {
    constexpr float kForkLength = 1.07F;
    for (const float y : {0.16F, 0.52F}) {
        carriage.add(chamferBox({1.04F, 0.1F, 0.04F})).at({0, y, 0}).worn(1.5F);
    }
    carriage.add(
        bentPipe({{-0.51F, 0.12F, 0}, {-0.51F, 1.15F, 0}, {0.51F, 1.15F, 0}, {0.51F, 0.12F, 0}},
                 0.02F, 0.07F));
    for (const float x : spreadEvenly(6, 0.74F)) {
        carriage.add(box({0.035F, 0.6F, 0.01F})).at({x, 0.85F, 0});
    }
    carriage.add(box({1, 0.035F, 0.014F})).at({0, 0.85F, 0});
    const Outline fork = {{0.02F, 0.6F},   {0.02F, 0.03F},        {0.05F, 0},
                          {0.55F, 0},      {kForkLength, 0.032F}, {kForkLength, 0.042F},
                          {0.09F, 0.045F}, {0.065F, 0.07F},       {0.065F, 0.6F}};
    for (const float x : spreadEvenly(2, 0.58F)) {
        carriage.add(sideProfile(fork, 0.11F)).at({x, 0, 0}).finish(kSteel);
        carriage.collider({x, 0.025F, kForkLength / 2}, {0.11F, 0.05F, kForkLength},
                          SurfaceType::Metal);
    }
    carriage.collider({0, 0.6F, 0.02F}, {1.06F, 1.14F, 0.08F}, SurfaceType::ChainLink);
}

void addMast(const PartList& parts, float lift) {
    const PartList mast = parts.at({0, 0, kMastZ}).with(kIronwork);
    const float raised = lift / 2;  // the chains double the rams' travel
    const float sheave = kMastHeight - 0.22F + raised;
    for (const PartList& half : mast.bothSides()) {
        half.add(planProfile(channelSection({0.07F, 0.15F}, 0.018F), kMastHeight - 0.12F))
            .yawed(kPi)
            .at({0.36F, 0.12F, 0});
        half.add(planProfile(iSection({0.05F, 0.11F}, 0.016F), kMastHeight - 0.16F))
            .at({0.31F, 0.16F + raised, 0});
        half.add(rod({0.33F, 0.2F, -0.12F}, {0.33F, 1.5F, -0.12F}, 0.036F, 8));
        half.add(rod({0.33F, 1.5F, -0.12F}, {0.33F, sheave + 0.15F, -0.12F}, 0.02F, 8))
            .finish(kChrome);
        half.add(rod({0.43F, 0.88F, -0.38F}, {0.42F, 0.95F, -0.16F}, 0.04F, 8));
        half.add(rod({0.42F, 0.95F, -0.16F}, {0.41F, 0.99F, 0}, 0.018F, 8)).finish(kChrome);
        half.add(alongX(cylinder(0.06F, 0.045F, 12))).at({0.2F, sheave, 0}).finish(kSteel);
        addChain(half.with(kDarkSteel), {{0.2F, sheave, 0.06F}, {0.2F, 0.55F + lift, 0.07F}},
                 0.075F);
        half.add(rod({0.2F, sheave, -0.06F}, {0.2F, 1.25F, -0.08F}, 0.012F, 4)).finish(kDarkSteel);
        half.add(tube({{0.1F, 0.75F, -0.2F},
                       {0.11F, 1.1F, -0.1F},
                       {0.12F, sheave, -0.05F},
                       {0.12F, sheave, 0.05F},
                       {0.1F, 0.6F + lift, 0.07F}},
                      0.01F, 4, 0.2F))
            .finish(kRubber);
    }
    for (const float y : {0.3F, 1.25F, kMastHeight - 0.06F + raised}) {
        mast.add(chamferBox({0.76F, 0.11F, 0.1F})).at({0, y, -0.1F});
    }
    addCarriage(mast.at({0, lift + 0.01F, 0.12F}));
    mast.collider({0, (kMastHeight + raised) / 2, -0.04F}, {0.8F, kMastHeight + raised, 0.24F},
                  SurfaceType::Metal);
}

void buildForklift(const PartList& parts, const Value& params, Random& /*random*/) {
    addChassis(parts);
    addCounterweight(parts);
    addCab(parts);
    addControls(parts);
    addMast(parts, params["lift"].number());
    parts.collider({0, 0.56F, -0.66F}, {1.2F, 1.12F, 2.42F}, SurfaceType::Metal);
    parts.collider({0, 1.3F, -1.38F}, {0.9F, 0.36F, 0.76F}, SurfaceType::Metal);
    parts.collider({0, 1.64F, -0.5F}, {1.08F, 1.04F, 1.6F}, SurfaceType::ChainLink);
}

void buildHandTruck(const PartList& parts, const Value& /*params*/, Random& random) {
    constexpr float kHeel = -0.42F;
    const PartList steel = parts.with(livery(painted(kSignalRed)));
    const Outline fork = roundedCorners({{-0.08F, kHeel},
                                         {0.08F, kHeel},
                                         {0.08F, 0.6F},
                                         {0.04F, 0.75F},
                                         {-0.04F, 0.75F},
                                         {-0.08F, 0.6F}},
                                        0.02F, 1);
    for (const PartList& half : steel.bothSides()) {
        half.add(planProfile(fork, 0.05F,
                             {.holes = {rectangle({0.09F, 0.14F}, {0, 0.52F})}, .bevel = 0.006F}))
            .at({0.19F, 0.035F, 0});
        half.add(alongX(cylinder(0.04F, 0.08F, 10))).at({0.19F, 0.04F, 0.52F}).finish(kRubber);
    }
    steel
        .add(extrude(roundedCorners({{-0.27F, 0.04F},
                                     {0.27F, 0.04F},
                                     {0.27F, 0.16F},
                                     {0.06F, 0.42F},
                                     {-0.06F, 0.42F},
                                     {-0.27F, 0.16F}},
                                    0.03F),
                     0.1F, {.bevel = 0.01F}))
        .at({0, 0, kHeel - 0.02F});
    steel.add(chamferBox({0.1F, 0.04F, 0.2F})).at({0, 0.39F, kHeel - 0.12F});
    const PartList steering = parts.at({0, 0, kHeel - 0.18F}, random.spread(0.6F)).with(kIronwork);
    steering.add(cylinder(0.045F, 0.2F, 10, 0.01F)).at({0, 0.19F, 0});
    steering.add(cylinder(0.018F, 0.1F, 8)).at({0, 0.33F, 0}).finish(kChrome);
    for (const float side : {-1.0F, 1.0F}) {
        const PartList hub = steering.at({side * 0.075F, 0.09F, 0});
        hub.add(alongX(cylinder(0.09F, 0.055F, 16, 0.008F))).finish(kRubber);
        hub.add(alongX(cylinder(0.055F, 0.06F, 12, 0.004F))).finish(kSteel);
    }
    const PartList tiller = steering.at({0, 0.24F, -0.06F}, 0, -0.12F);
    tiller.add(rod(vec3(0), {0, 0.88F, 0}, 0.017F, 8));
    tiller
        .add(bentPipe({{0.005F, 0.74F, 0},
                       {0.19F, 0.86F, 0},
                       {0.16F, 0.98F, 0},
                       {-0.16F, 0.98F, 0},
                       {-0.19F, 0.86F, 0},
                       {0, 0.74F, 0}},
                      0.014F, 0.05F))
        .finish(kRubber);
    tiller.add(rod({0, 0.87F, 0}, {0.11F, 0.91F, 0}, 0.008F)).finish(plastic(kSignalRed));
    parts.collider({0, 0.045F, 0.16F}, {0.54F, 0.09F, 1.18F}, SurfaceType::Metal);
    parts.collider({0, 0.21F, -0.54F}, {0.54F, 0.42F, 0.3F}, SurfaceType::Metal);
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
