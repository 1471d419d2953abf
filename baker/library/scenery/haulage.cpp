#include "baker/library/scenery/haulage.hpp"

#include "baker/library/scenery/distant_parts.hpp"

namespace salt::library::scenery {
namespace {

using namespace geometry;
using namespace props;

// Metres.
constexpr float kWheelRadius = 0.52F;
constexpr float kTyreWidth = 0.3F;
constexpr float kTrack = 1.07F;     // from the middle to an outer wheel
constexpr float kSide = 1.24F;      // from the middle to the side of the tractor
constexpr float kPanelHalf = 1.2F;  // and to the end of a panel of lamps
constexpr float kBeamX = 0.45F;     // and to a beam of the chassis
constexpr float kBedHeight = 1.4F;
constexpr float kCouplingHeight = 1.16F;
constexpr float kCabWall = 0.05F;
constexpr float kDeck = 1.18F;
constexpr float kDeckEnd = 1.7F;  // ahead of the coupling

constexpr Finish kChassis = rusting(kCharcoal);
constexpr Finish kBodywork = livery(painted(kSafetyYellow));

void addAxle(const PartList& parts, float z, bool twinned) {
    const PartList axle = parts.at({0, kWheelRadius, z});
    axle.add(alongX(cylinder(0.09F, 2 * kTrack, 8))).finish(kChassis);
    for (const PartList& side : axle.with(rusting(kMachineGrey)).bothSides()) {
        addWheel(onRight(side, {kTrack, 0, 0}), kWheelRadius, kTyreWidth);
        if (twinned) {
            addTyre(onRight(side, {kTrack - kTyreWidth - 0.04F, 0, 0}), kWheelRadius, kTyreWidth);
        }
        const Mesh spring = box({0.1F, 0.3F, 0.9F});
        side.add(spring).at({kBeamX, 0.2F, 0}).finish(kChassis);
    }
    axle.collider(alongX(cylinder(kWheelRadius, 2 * kTrack + kTyreWidth)), SurfaceType::Soft);
}

/// On the plane z = 0, facing the following traffic along +Z.
void addTail(const PartList& tail) {
    constexpr vec3 kLamp(0.11F, 0.11F, 0.05F);
    constexpr vec2 kLampRow(0.97F, 0.02F);  // y and z
    const Mesh underrunBar = block({-kPanelHalf, 0.5F, -0.1F}, {kPanelHalf, 0.64F, 0}, 0.01F);
    const Mesh lampPanel = block({-kPanelHalf, 0.86F, -0.08F}, {kPanelHalf, 1.08F, 0}, 0.01F);
    const Mesh hanger = tower({kBeamX, 0.55F, -0.15F}, {0.1F, 0.6F, 0.1F});
    const Mesh mudFlap = box({0.6F, 0.6F, 0.012F});
    tail.add(underrunBar).finish(kHazard);
    tail.add(lampPanel).finish(kChassis);
    for (const PartList& side : tail.bothSides()) {
        side.add(hanger).finish(kChassis);
        side.add(chamferBox(kLamp * vec3(2, 1, 1))).at({1, kLampRow}).finish(plastic(kSignalRed));
        side.add(chamferBox(kLamp)).at({0.8F, kLampRow}).finish(plastic(kSafetyOrange));
        side.add(mudFlap).at({0.9F, 0.6F, -0.25F}).finish(kRubber);
    }
}

void addLandingLegs(const PartList& legs) {
    constexpr float kLegX = 0.65F;
    constexpr float kShoe = 0.03F;
    constexpr float kExtension = 0.45F;
    constexpr float kShaftHeight = 0.9F;
    const Mesh sleeve = block({0.58F, kExtension, -0.07F}, {0.72F, kCouplingHeight, 0.07F});
    const Mesh shoe = block({0.5F, 0, -0.15F}, {0.8F, kShoe, 0.15F});
    const Mesh brace = beam({kLegX, 0.5F, 0}, {kBeamX, kCouplingHeight, -0.8F}, vec2(0.05F));
    for (const PartList& side : legs.with(kChassis).bothSides()) {
        side.add(sleeve);
        side.add(tower({kLegX, kShoe, 0}, {0.1F, kExtension, 0.1F})).finish(kSteel);
        side.add(shoe);
        side.add(brace);
    }
    const std::vector<vec3> crank = {
        {-kLegX, kShaftHeight, 0}, {0.95F, kShaftHeight, 0}, {0.95F, 0.6F, 0}, {1.1F, 0.6F, 0}};
    legs.add(bentPipe(crank, 0.014F, 0.04F)).finish(kSteel);
    legs.collider({0, kCouplingHeight / 2, 0}, {1.5F, kCouplingHeight, 0.3F}, SurfaceType::Metal);
}

/// A skeleton of two beams, with funnels along each edge to guide a container down.
void buildTrailer(const PartList& parts, const Value& params, Random& /*random*/) {
    constexpr float kDepth = kBedHeight - kCouplingHeight;
    constexpr float kEdge = 1.25F;
    const float half = params["length"].number() / 2;
    const PartList frame = parts.with(livery(rusting(kSafetyYellow)));
    const Outline web = {{-half, kBedHeight},
                         {-half, kBedHeight - 0.45F},
                         {half - 2.9F, kBedHeight - 0.55F},
                         {half - 2.2F, kCouplingHeight},
                         {half, kCouplingHeight},
                         {half, kBedHeight}};
    const Outline funnel = {{kEdge, -0.2F}, {1.33F, -0.2F}, {1.45F, 0.3F}, {1.27F, 0.1F}};
    const Mesh reflector = box({0.02F, 0.05F, 0.12F});
    const Mesh crossMember = box({2.3F, kDepth - 0.06F, 0.12F});
    const Mesh airTank = alongZ(cylinder(0.16F, 0.9F, 10, 0.05F));
    for (const PartList& side : frame.bothSides()) {
        side.add(sideProfile(web, 0.14F, {.bevel = 0.01F})).at({kBeamX, 0, 0});
        side.add(block({1.13F, kCouplingHeight + 0.08F, -half}, {kEdge, kBedHeight, half}, 0.01F));
        for (const float z : spreadEvenly(piecesIn(half, 2) + 1, 2 * half - 0.5F)) {
            side.add(extrude(funnel, 0.4F)).at({0, kBedHeight, z});
            side.add(reflector)
                .at({kEdge + 0.005F, kBedHeight - 0.08F, z * 0.85F})
                .finish(plastic(kSafetyOrange));
        }
    }
    for (const float z : spreadEvenly(piecesIn(half, 0.7F), 2 * half - 0.14F)) {
        frame.add(crossMember).at({0, kBedHeight - kDepth / 2, z});
    }
    parts.add(airTank).at({0, 0.9F, 3.6F - half}).finish(kChassis);
    addAxle(parts, 1.1F - half, true);
    addAxle(parts, 2.4F - half, true);
    addLandingLegs(parts.at({0, 0, half - 2.7F}));
    addTail(onBack(parts, {0, 0, -half}));
    parts.collider({0, kBedHeight - kDepth / 2, 0}, {2 * kEdge, kDepth, 2 * half},
                   SurfaceType::Metal);
}

/// A wall of the cab in the plane z = 0, with a window in its upper half.
void addGlazedWall(const PartList& wall, float width, float height) {
    const vec2 pane(width - 0.2F, height * 0.5F);
    const vec2 middle(0, height * 0.68F);
    const Outline opening = roundedRectangle(pane, 0.08F, 2, middle);
    wall.add(extrude(rectangle({width, height}, {0, height / 2}), kCabWall,
                     {.holes = {opening}, .bevel = 0.01F}));
    wall.add(extrude(roundedRectangle(pane + 0.05F, 0.1F, 2, middle), 0.06F,
                     {.holes = {roundedRectangle(pane - 0.02F, 0.07F, 2, middle)}}))
        .finish(kRubber);
    wall.add(polygon(opening)).finish(kGlass);
}

/// On a hoop that stands out from the front of the door.
void addMirror(const PartList& door) {
    constexpr float kReach = 0.3F;
    const std::vector<vec3> hoop = {
        {-0.75F, 1.6F, 0}, {-0.85F, 1.6F, kReach}, {-0.85F, 0.8F, kReach}, {-0.75F, 0.7F, 0}};
    const Mesh mirror = chamferBox({0.05F, 0.36F, 0.18F}, 0.015F);
    door.add(bentPipe(hoop, 0.012F, 0.06F)).finish(kDarkSteel);
    door.add(mirror).at({-0.83F, 1.25F, kReach}).finish(kBlackPlastic);
}

/// A cushion, a back, and the steering wheel on its column.
void addSeat(const PartList& floor) {
    constexpr float kHeight = 0.45F;
    constexpr vec3 kWheel(0, 0.42F, 0.55F);
    const PartList seat = floor.at({0, kHeight, -0.2F}).with(kBlackPlastic);
    seat.add(roundedBox({0.52F, 0.16F, 0.52F}, 0.06F));
    seat.add(roundedBox({0.5F, 0.8F, 0.14F}, 0.06F)).pitched(-0.15F).at({0, 0.42F, -0.3F});
    seat.add(torus(0.2F, 0.018F)).pitched(-0.5F).at(kWheel);
    seat.add(rod(kWheel, {0, -kHeight, 0.9F}, 0.035F));
}

/// For one, as on every terminal tractor. Its origin is the middle of its floor.
void addCab(const PartList& floor) {
    constexpr vec3 kCab = {1.4F, 1.7F, 1.6F};
    const Mesh roof = roundedBox({kCab.x + 0.14F, 0.12F, kCab.z + 0.3F}, 0.05F);
    const Mesh beacon = cylinder(0.07F, 0.16F, 10, 0.03F);
    const Mesh wiper = rod({-0.3F, 0.72F, kCabWall}, {0.2F, 1.3F, kCabWall}, 0.008F, 4);
    const PartList cab = floor.with(kBodywork);
    const PartList front = cab.at({0, 0, kCab.z / 2});
    const PartList door = onRight(cab, {kCab.x / 2, 0, 0});
    addGlazedWall(front, kCab.x, kCab.y);
    addGlazedWall(onBack(cab, {0, 0, -kCab.z / 2}), kCab.x, kCab.y);
    addGlazedWall(door, kCab.z, kCab.y);
    addGlazedWall(onLeft(cab, {-kCab.x / 2, 0, 0}), kCab.z, kCab.y);
    cab.add(roof).at({0, kCab.y + 0.03F, 0.08F}).finish(painted(kOffWhite));
    cab.add(beacon).at({0.45F, kCab.y + 0.17F, -0.5F}).finish(glowing("lamp_amber"));
    front.add(wiper).finish(kRubber);
    addLabel(front.at({0, 0.38F, kCabWall / 2}), "logo", {1.1F, 0.3F});
    addLabel(door.at({0, 0.36F, kCabWall / 2}), "numeral", vec2(0.45F));
    addGrabHandle(door.at({0.62F, 0.42F, kCabWall / 2}), 0.3F, 0.012F);
    addMirror(door);
    addSeat(cab);
    floor.collider({0, kCab.y / 2, 0}, kCab, SurfaceType::Metal);
}

/// What stands beside and behind the cab. Its origin is on the deck, in line with the cab's middle.
void addEngine(const PartList& deck) {
    constexpr vec3 kHood(0.95F, 0.72F, 1.6F);
    constexpr float kHoodX = -0.7F;
    constexpr float kEnd = kHood.z / 2;
    constexpr vec3 kStack(-0.95F, 0, -1);
    const Outline hood = {{-kEnd, 0}, {kEnd, 0}, {kEnd, 0.5F}, {0.5F, kHood.y}, {-kEnd, kHood.y}};
    const std::vector<vec3> exhaust = {kStack, kStack + vec3(0, 2, 0),
                                       kStack + vec3(0, 2.2F, -0.25F)};
    const Mesh silencer = cylinder(0.13F, 1, 12, 0.02F);
    const Mesh airFilter = cylinder(0.17F, 0.5F, 12, 0.04F);
    deck.add(sideProfile(hood, kHood.x, {.bevel = 0.03F})).at({kHoodX, 0, 0}).finish(kBodywork);
    addLouvres(deck.at({kHoodX, 0.27F, kEnd}).with(kChassis), {0.75F, 0.38F}, 6);
    const PartList flank = onLeft(deck, {kHoodX - kHood.x / 2, kHood.y / 2, -0.1F});
    addLouvres(flank.with(kBodywork), {1, 0.4F}, 6);
    deck.add(bentPipe(exhaust, 0.055F, 0.12F, 8)).finish(kRust);
    deck.add(silencer).at(kStack + vec3(0, 0.9F, 0)).finish(kGalvanised);
    deck.add(airFilter).at({-0.45F, kHood.y + 0.25F, -0.5F}).finish(kBlackPlastic);
    for (const auto& [x, paint] : {std::pair(0.1F, kSignalRed), std::pair(0.3F, kSafetyYellow)}) {
        const std::vector<vec3> brakeHose = {
            {x, 0.7F, -0.85F}, {x, 0.65F, -1.1F}, {x * 2, 0.1F, -1.3F}, {x, 0.02F, -1}};
        deck.add(tube(brakeHose, 0.014F)).finish(plastic(paint));
    }
    deck.collider({kHoodX, kHood.y / 2, 0}, kHood, SurfaceType::Metal);
}

void addBumper(const PartList& nose, bool lit) {
    constexpr float kTop = 0.66F;
    constexpr float kGrilleFace = 0.04F;
    constexpr vec2 kLamp(0.9F, 0.9F);
    nose.add(block({-kSide, 0.38F, -0.1F}, {kSide, kTop, 0.14F}, 0.03F)).finish(kHazard);
    const PartList grille = nose.with(kChassis);
    grille.add(block({-kPanelHalf, kTop, -0.1F}, {kPanelHalf, 1.14F, kGrilleFace}, 0.02F));
    addLouvres(grille.at({0, kLamp.y, kGrilleFace}), {1.1F, 0.32F}, 5);
    for (const PartList& side : nose.bothSides()) {
        side.add(alongZ(cylinder(0.12F, 0.08F, 12, 0.02F))).at({kLamp, 0.06F}).finish(kRubber);
        side.add(disc(0.09F)).at({kLamp, 0.102F}).finish(lit ? glowing("lamp_warm") : kChrome);
    }
    if (lit) {
        nose.lamp({.position = {0, kLamp.y, 0.35F},
                   .direction = glm::normalize(vec3(0, -0.12F, 1)),
                   .colour = {1, 0.82F, 0.55F},
                   .intensity = 60,
                   .range = 18,
                   .cone = radians(36)});
    }
}

/// Two treads between cheeks, and a hoop on the deck to pull oneself up by.
void addSteps(const PartList& side) {
    constexpr float kLowest = 0.4F;
    constexpr float kHoopTop = kDeck + 0.95F;
    constexpr float kHoopZ = kDeckEnd + 0.05F;
    for (const float y : {kLowest, 0.78F}) {
        side.add(block({0.85F, y, 1.9F}, {kSide, y + 0.04F, 2.35F})).finish(kTreadPlate);
    }
    for (const float z : {1.88F, 2.37F}) {
        side.add(tower({1.05F, kLowest, z}, {0.38F, kDeck - 0.42F, 0.03F}));
    }
    const std::vector<vec3> hoop = {{1.18F, kDeck, kHoopZ},
                                    {1.18F, kHoopTop, kHoopZ},
                                    {0.6F, kHoopTop, kHoopZ},
                                    {0.6F, kDeck, kHoopZ}};
    side.add(bentPipe(hoop, 0.02F, 0.1F)).finish(painted(kSafetyYellow));
}

/// A plate whose throat opens toward the rear, to take a trailer's pin.
void addCoupling(const PartList& parts) {
    constexpr float kThickness = 0.16F;
    constexpr float kHalf = 0.45F;
    constexpr float kHorns = -0.5F;
    const Outline plate = {{-kHalf, kHorns}, {-0.2F, kHorns}, {-0.04F, 0},   {0.04F, 0},
                           {0.2F, kHorns},   {kHalf, kHorns}, {kHalf, 0.2F}, {0.25F, 0.42F},
                           {-0.25F, 0.42F},  {-kHalf, 0.2F}};
    parts.add(planProfile(plate, kThickness, {.bevel = 0.01F}))
        .at({0, kCouplingHeight - kThickness, 0})
        .finish(kDarkSteel);
}

/// Its origin is under the coupling.
void buildTractor(const PartList& parts, const Value& params, Random& /*random*/) {
    constexpr float kNose = 4;
    constexpr float kRear = -0.9F;
    constexpr float kWheelbase = 3;
    constexpr float kCabMiddle = 3.1F;
    const Mesh fuelTank = alongZ(cylinder(0.3F, 1.1F, 14, 0.06F));
    addAxle(parts, 0, true);
    addAxle(parts, kWheelbase, false);
    for (const PartList& side : parts.with(kChassis).bothSides()) {
        side.add(block({0.36F, 0.68F, kRear}, {0.5F, 1, kNose}, 0.01F));
        side.add(fuelTank).at({0.88F, 0.66F, 1.25F}).finish(kAluminium);
        addSteps(side);
    }
    parts.add(block({-kSide, kDeck - 0.07F, kDeckEnd}, {kSide, kDeck, kNose})).finish(kTreadPlate);
    addCoupling(parts);
    addCab(parts.at({0.5F, kDeck, kCabMiddle}));
    addEngine(parts.at({0, kDeck, kCabMiddle}));
    addBumper(parts.at({0, 0, kNose}), params["lit"].flag());
    addTail(onBack(parts, {0, 0, kRear}));
    parts.collider({0, kCouplingHeight / 2, (kNose + kRear) / 2},
                   {2 * kSide, kCouplingHeight, kNose - kRear}, SurfaceType::Metal);
}

}  // namespace

std::vector<kinds::mesh::Prop> haulageProps() {
    return {{"tractor",
             "A terminal tractor that heads along +Z, with its origin under the coupling",
             {param::flag("lit", true, "whether its headlamps are on")},
             buildTractor},
            {"trailer",
             "A container trailer along Z, 1.4 m high; a tractor couples 0.8 m from its +Z end",
             {param::number("length", 12.4, 6.2, 14, "metres")},
             buildTrailer}};
}

}  // namespace salt::library::scenery
