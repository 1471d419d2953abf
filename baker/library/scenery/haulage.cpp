#include "baker/library/scenery/haulage.hpp"

#include "baker/library/scenery/distant_parts.hpp"

namespace salt::library::scenery {
namespace {

using namespace geometry;
using namespace props;

// Metres.
constexpr float kWheelRadius = 0.52F;
constexpr float kTyreWidth = 0.3F;
constexpr float kTrack = 1.07F;  // from the middle to an outer wheel
constexpr float kBedHeight = 1.4F;
constexpr float kCouplingHeight = 1.16F;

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
        side.add(box({0.1F, 0.3F, 0.9F})).at({0.45F, 0.2F, 0}).finish(kChassis);
    }
    axle.collider(vec3(0), {2 * kTrack + kTyreWidth, 2 * kWheelRadius, 2 * kWheelRadius},
                  SurfaceType::Soft);
}

/// On the plane z = 0, facing the following traffic along +Z.
void addTail(const PartList& tail) {
    tail.add(block({-1.2F, 0.5F, -0.1F}, {1.2F, 0.64F, 0}, 0.01F)).finish(kHazard);
    tail.add(block({-1.2F, 0.86F, -0.08F}, {1.2F, 1.08F, 0}, 0.01F)).finish(kChassis);
    for (const PartList& side : tail.bothSides()) {
        side.add(tower({0.45F, 0.55F, -0.15F}, {0.1F, 0.6F, 0.1F})).finish(kChassis);
        side.add(chamferBox({0.22F, 0.11F, 0.05F}))
            .at({1, 0.97F, 0.02F})
            .finish(plastic(kSignalRed));
        side.add(chamferBox({0.11F, 0.11F, 0.05F}))
            .at({0.8F, 0.97F, 0.02F})
            .finish(plastic(kSafetyOrange));
        side.add(box({0.6F, 0.6F, 0.012F})).at({0.9F, 0.6F, -0.25F}).finish(kRubber);
    }
}

void addLandingLegs(const PartList& legs) {
    for (const PartList& side : legs.with(kChassis).bothSides()) {
        side.add(block({0.58F, 0.45F, -0.07F}, {0.72F, kCouplingHeight, 0.07F}));
        side.add(tower({0.65F, 0.03F, 0}, {0.1F, 0.45F, 0.1F})).finish(kSteel);
        side.add(block({0.5F, 0, -0.15F}, {0.8F, 0.03F, 0.15F}));
        side.add(beam({0.65F, 0.5F, 0}, {0.45F, kCouplingHeight, -0.8F}, vec2(0.05F)));
    }
    legs.add(bentPipe({{-0.65F, 0.9F, 0}, {0.95F, 0.9F, 0}, {0.95F, 0.6F, 0}, {1.1F, 0.6F, 0}},
                      0.014F, 0.04F))
        .finish(kSteel);
    legs.collider({0, kCouplingHeight / 2, 0}, {1.5F, kCouplingHeight, 0.3F}, SurfaceType::Metal);
}

/// A skeleton of two beams, with a funnel at each corner to guide a container down.
void buildTrailer(const PartList& parts, const Value& params, Random& /*random*/) {
    constexpr float kDepth = kBedHeight - kCouplingHeight;
    const float half = params["length"].number() / 2;
    const PartList frame = parts.with(livery(rusting(kSafetyYellow)));
    const Outline web = {{-half, kBedHeight},
                         {-half, kBedHeight - 0.45F},
                         {half - 2.9F, kBedHeight - 0.55F},
                         {half - 2.2F, kCouplingHeight},
                         {half, kCouplingHeight},
                         {half, kBedHeight}};
    for (const PartList& side : frame.bothSides()) {
        side.add(sideProfile(web, 0.14F, {.bevel = 0.01F})).at({0.45F, 0, 0});
        side.add(block({1.13F, kCouplingHeight + 0.08F, -half}, {1.25F, kBedHeight, half}, 0.01F));
        for (const float z : spreadEvenly(piecesIn(half, 2) + 1, 2 * half - 0.5F)) {
            side.add(extrude({{1.25F, -0.2F}, {1.33F, -0.2F}, {1.45F, 0.3F}, {1.27F, 0.1F}}, 0.4F))
                .at({0, kBedHeight, z});
            side.add(box({0.02F, 0.05F, 0.12F}))
                .at({1.255F, kBedHeight - 0.08F, z * 0.85F})
                .finish(plastic(kSafetyOrange));
        }
    }
    for (const float z : spreadEvenly(piecesIn(half, 0.7F), 2 * half - 0.14F)) {
        frame.add(box({2.3F, kDepth - 0.06F, 0.12F})).at({0, kBedHeight - kDepth / 2, z});
    }
    parts.add(alongZ(cylinder(0.16F, 0.9F, 10, 0.05F))).at({0, 0.9F, 3.6F - half}).finish(kChassis);
    addAxle(parts, 1.1F - half, true);
    addAxle(parts, 2.4F - half, true);
    addLandingLegs(parts.at({0, 0, half - 2.7F}));
    addTail(onBack(parts, {0, 0, -half}));
    parts.collider({0, kBedHeight - kDepth / 2, 0}, {2.5F, kDepth, 2 * half}, SurfaceType::Metal);
}

/// A wall of the cab in the plane z = 0, with a window in its upper half.
void addGlazedWall(const PartList& wall, float width, float height) {
    const vec2 pane(width - 0.2F, height * 0.5F);
    const vec2 middle(0, height * 0.68F);
    const Outline opening = roundedRectangle(pane, 0.08F, 2, middle);
    wall.add(extrude(rectangle({width, height}, {0, height / 2}), 0.05F,
                     {.holes = {opening}, .bevel = 0.01F}));
    wall.add(extrude(roundedRectangle(pane + 0.05F, 0.1F, 2, middle), 0.06F,
                     {.holes = {roundedRectangle(pane - 0.02F, 0.07F, 2, middle)}}))
        .finish(kRubber);
    wall.add(polygon(opening)).finish(kGlass);
}

/// For one, as on every terminal tractor. Its origin is the middle of its floor.
void addCab(const PartList& floor) {
    constexpr vec3 kCab = {1.4F, 1.7F, 1.6F};
    const PartList cab = floor.with(kBodywork);
    const PartList front = cab.at({0, 0, kCab.z / 2});
    const PartList door = onRight(cab, {kCab.x / 2, 0, 0});
    addGlazedWall(front, kCab.x, kCab.y);
    addGlazedWall(onBack(cab, {0, 0, -kCab.z / 2}), kCab.x, kCab.y);
    addGlazedWall(door, kCab.z, kCab.y);
    addGlazedWall(onLeft(cab, {-kCab.x / 2, 0, 0}), kCab.z, kCab.y);
    cab.add(roundedBox({kCab.x + 0.14F, 0.12F, kCab.z + 0.3F}, 0.05F))
        .at({0, kCab.y + 0.03F, 0.08F})
        .finish(painted(kOffWhite));
    cab.add(cylinder(0.07F, 0.16F, 10, 0.03F))
        .at({0.45F, kCab.y + 0.17F, -0.5F})
        .finish(glowing("lamp_amber"));
    front.add(rod({-0.3F, 0.72F, 0.05F}, {0.2F, 1.3F, 0.05F}, 0.008F, 4)).finish(kRubber);
    addLabel(front.at({0, 0.38F, 0.025F}), "logo", {1.1F, 0.3F});
    addLabel(door.at({0, 0.36F, 0.025F}), "numeral", vec2(0.45F));
    addGrabHandle(door.at({0.62F, 0.42F, 0.025F}), 0.3F, 0.012F);
    door.add(bentPipe(
                 {{-0.75F, 1.6F, 0}, {-0.85F, 1.6F, 0.3F}, {-0.85F, 0.8F, 0.3F}, {-0.75F, 0.7F, 0}},
                 0.012F, 0.06F))
        .finish(kDarkSteel);
    door.add(chamferBox({0.05F, 0.36F, 0.18F}, 0.015F))
        .at({-0.83F, 1.25F, 0.3F})
        .finish(kBlackPlastic);

    const PartList seat = cab.at({0, 0.45F, -0.2F}).with(kBlackPlastic);
    seat.add(roundedBox({0.52F, 0.16F, 0.52F}, 0.06F));
    seat.add(roundedBox({0.5F, 0.8F, 0.14F}, 0.06F)).pitched(-0.15F).at({0, 0.42F, -0.3F});
    seat.add(torus(0.2F, 0.018F)).pitched(-0.5F).at({0, 0.42F, 0.55F});
    seat.add(rod({0, 0.42F, 0.55F}, {0, -0.45F, 0.9F}, 0.035F));
    floor.collider({0, kCab.y / 2, 0}, kCab, SurfaceType::Metal);
}

/// What stands beside and behind the cab. Its origin is on the deck, in line with the cab's middle.
void addEngine(const PartList& deck) {
    const Outline hood = {{-0.8F, 0}, {0.8F, 0}, {0.8F, 0.5F}, {0.5F, 0.72F}, {-0.8F, 0.72F}};
    deck.add(sideProfile(hood, 0.95F, {.bevel = 0.03F})).at({-0.7F, 0, 0}).finish(kBodywork);
    addLouvres(deck.at({-0.7F, 0.27F, 0.8F}).with(kChassis), {0.75F, 0.38F}, 6);
    addLouvres(onLeft(deck, {-1.175F, 0.36F, -0.1F}).with(kBodywork), {1, 0.4F}, 6);
    deck.add(bentPipe({{-0.95F, 0, -1}, {-0.95F, 2, -1}, {-0.95F, 2.2F, -1.25F}}, 0.055F, 0.12F, 8))
        .finish(kRust);
    deck.add(cylinder(0.13F, 1, 12, 0.02F)).at({-0.95F, 0.9F, -1}).finish(kGalvanised);
    deck.add(cylinder(0.17F, 0.5F, 12, 0.04F)).at({-0.45F, 0.97F, -0.5F}).finish(kBlackPlastic);
    for (const auto& [x, paint] : {std::pair(0.1F, kSignalRed), std::pair(0.3F, kSafetyYellow)}) {
        deck.add(tube({{x, 0.7F, -0.85F}, {x, 0.65F, -1.1F}, {x * 2, 0.1F, -1.3F}, {x, 0.02F, -1}},
                      0.014F))
            .finish(plastic(paint));
    }
    deck.collider({-0.7F, 0.36F, 0}, {0.95F, 0.72F, 1.6F}, SurfaceType::Metal);
}

void addBumper(const PartList& nose, bool lit) {
    nose.add(block({-1.24F, 0.38F, -0.1F}, {1.24F, 0.66F, 0.14F}, 0.03F)).finish(kHazard);
    nose.add(block({-1.2F, 0.66F, -0.1F}, {1.2F, 1.14F, 0.04F}, 0.02F)).finish(kChassis);
    addLouvres(nose.at({0, 0.9F, 0.04F}).with(kChassis), {1.1F, 0.32F}, 5);
    for (const PartList& side : nose.bothSides()) {
        side.add(alongZ(cylinder(0.12F, 0.08F, 12, 0.02F))).at({0.9F, 0.9F, 0.06F}).finish(kRubber);
        side.add(disc(0.09F)).at({0.9F, 0.9F, 0.102F}).finish(lit ? glowing("lamp_warm") : kChrome);
    }
    if (lit) {
        nose.lamp({.position = {0, 0.9F, 0.35F},
                   .direction = glm::normalize(vec3(0, -0.12F, 1)),
                   .colour = {1, 0.82F, 0.55F},
                   .intensity = 60,
                   .range = 18,
                   .cone = radians(36)});
    }
}

/// Its origin is under the coupling.
void buildTractor(const PartList& parts, const Value& params, Random& /*random*/) {
    constexpr float kDeck = 1.18F;
    constexpr float kNose = 4;
    constexpr float kRear = -0.9F;
    constexpr float kDeckEnd = 1.7F;
    constexpr float kCabMiddle = 3.1F;
    addAxle(parts, 0, true);
    addAxle(parts, 3, false);
    for (const PartList& side : parts.with(kChassis).bothSides()) {
        side.add(block({0.36F, 0.68F, kRear}, {0.5F, 1, kNose}, 0.01F));
        side.add(alongZ(cylinder(0.3F, 1.1F, 14, 0.06F)))
            .at({0.88F, 0.66F, 1.25F})
            .finish(kAluminium);
        for (const float y : {0.4F, 0.78F}) {
            side.add(block({0.85F, y, 1.9F}, {1.24F, y + 0.04F, 2.35F})).finish(kTreadPlate);
        }
        for (const float z : {1.88F, 2.37F}) {
            side.add(tower({1.05F, 0.4F, z}, {0.38F, kDeck - 0.42F, 0.03F}));
        }
        side.add(bentPipe({{1.18F, kDeck, kDeckEnd + 0.05F},
                           {1.18F, kDeck + 0.95F, kDeckEnd + 0.05F},
                           {0.6F, kDeck + 0.95F, kDeckEnd + 0.05F},
                           {0.6F, kDeck, kDeckEnd + 0.05F}},
                          0.02F, 0.1F))
            .finish(painted(kSafetyYellow));
    }
    parts.add(block({-1.24F, kDeck - 0.07F, kDeckEnd}, {1.24F, kDeck, kNose})).finish(kTreadPlate);
    const Outline coupling = {{-0.45F, -0.5F}, {-0.2F, -0.5F}, {-0.04F, 0},   {0.04F, 0},
                              {0.2F, -0.5F},   {0.45F, -0.5F}, {0.45F, 0.2F}, {0.25F, 0.42F},
                              {-0.25F, 0.42F}, {-0.45F, 0.2F}};
    parts.add(planProfile(coupling, 0.16F, {.bevel = 0.01F}))
        .at({0, kCouplingHeight - 0.16F, 0})
        .finish(kDarkSteel);
    addCab(parts.at({0.5F, kDeck, kCabMiddle}));
    addEngine(parts.at({0, kDeck, kCabMiddle}));
    addBumper(parts.at({0, 0, kNose}), params["lit"].flag());
    addTail(onBack(parts, {0, 0, kRear}));
    parts.collider({0, kCouplingHeight / 2, (kNose + kRear) / 2},
                   {2.48F, kCouplingHeight, kNose - kRear}, SurfaceType::Metal);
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
