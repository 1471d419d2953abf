#include "baker/library/actors/rifle.hpp"

#include <algorithm>

#include "baker/library/actors/millimetre_parts.hpp"

namespace salt::library::actors {
namespace {

using namespace geometry;
using namespace props;

constexpr Finish kCoated{
    .material = "rifle_coating", .paint = 0x72624A, .wear = 0.9F, .paintable = true};
constexpr Finish kAnodised{.material = "rifle_alloy", .paint = 0x3A3C41, .wear = 3};
constexpr Finish kParkerised{.material = "rifle_steel", .wear = 2.2F};
constexpr Finish kPolished{.material = "rifle_steel", .shade = 3.6F};
constexpr Finish kTurned{.material = "rifle_turned_steel", .wear = 1.5F};
constexpr Finish kPolymer{.material = "rifle_polymer", .paint = 0x2F3031, .wear = 0.9F};
constexpr Finish kStippled{.material = "rifle_grip"};
constexpr Finish kShadow{.material = "rifle_polymer", .paint = 0x0B0B0C};
constexpr Finish kWhiteMark{.material = "rifle_polymer", .paint = 0xCFCCC0};
constexpr Finish kRedMark{.material = "rifle_polymer", .paint = 0xC0301C};
constexpr Paint kMagazinePaint = 0x6E6049;

// Millimetres: z for ends, y for heights, x for sides. Outlines seen from the side are (z, y).
constexpr float kReceiverBack = 88;
constexpr float kReceiverFront = -112;
constexpr float kReceiverSide = 16.5F;
constexpr float kSeam = -15;  // where the upper receiver sits on the lower
constexpr float kHandguardFront = -404;
constexpr float kHandguardRadius = 22;  // to its flats
constexpr float kMuzzle = -572;
constexpr float kRailTop = 31;
constexpr float kRailPitch = 10;
constexpr float kEdge = 0.7F;  // the bevel of a machined edge
constexpr float kMarkLift = 0.25F;
constexpr vec3 kSight(0, 71, -28);
constexpr float kSightBore = 16.5F;
constexpr vec2 kPort(-48, 3);  // z and y
constexpr vec3 kMagazineTop(0, -22, -72);
constexpr vec2 kMagazineSection(24, 62);

Outline slot(vec2 size, vec2 centre) {
    return roundedRectangle(size, std::min(size.x, size.y) * 0.45F, 2, centre);
}

/// A dash of paint on the plane z = 0 of `face`.
Part& addMark(const PartList& face, const Finish& paint, vec2 size, vec2 place) {
    return put(face.with(paint), sheet(size)).at({place, kMarkLift});
}

/// A socket head, on the plane z = 0 of `face`.
void addScrew(const PartList& face, float radius) {
    constexpr float kHeight = 1.5F;
    const Profile head = {{radius, 0}, {radius, 0.9F}, {radius - 0.6F, kHeight}, {0, kHeight}};
    put(face.with(kParkerised), spindle(head, 10)).shade(1.7F);
    put(face.with(kShadow), disc(radius / 2, 6)).at({0, 0, kHeight + 0.1F});
}

/// A ridged knob that stands on the plane z = 0 of `face`, with a slot for a coin.
void addKnob(const PartList& face, float radius, float height) {
    constexpr int kRidges = 14;
    Outline rim;
    for (const float angle : anglesAround(2 * kRidges)) {
        rim.push_back(onCircle(rim.size() % 2 == 0 ? radius : radius - 0.9F, angle));
    }
    put(face, extrude(rim, height * 0.6F, {.creaseAngle = 0})).at({0, 0, height * 0.6F});
    const float core = radius - 1.1F;
    put(face, spindle({{core, 0}, {core, height - 0.6F}, {core - 0.8F, height}, {0, height}}, 14));
    put(face.with(kShadow), sheet({radius * 1.1F, 1.2F}))
        .at({0, 0, height + kMarkLift})
        .rolled(0.5F);
}

/// Rows of dashes that pass for stamped words.
void addStamp(const PartList& face, vec2 size, int rows, Random& random) {
    const float letter = size.y / static_cast<float>(2 * rows - 1);
    for (const float y : spreadEvenly(rows, size.y - letter)) {
        for (float x = -size.x / 2; x < size.x / 2;) {
            const float width = letter * random.range(0.3F, 0.7F);
            addMark(face, kWhiteMark, {width, letter}, {x + width / 2, y}).shade(0.7F);
            const bool endsWord = random.chance(0.25F);
            x += width + letter * (endsWord ? 1.0F : 0.3F);
        }
    }
}

void addRail(const PartList& rifle) {
    const PartList rail = rifle.with(kAnodised);
    const float back = kReceiverBack - 4;
    const float length = back - kHandguardFront;
    const float middle = back - length / 2;
    const Outline base = symmetric({{8, 20}, {8, 24}, {10.6F, 26.4F}, {9.6F, 28}});
    put(rail, extrude(base, length, {.bevel = 0.4F})).at({0, 0, middle}).shade(0.6F);
    const Outline tooth = symmetric({{10.7F, 26.5F}, {10.7F, 28}, {7.8F, kRailTop}});
    for (const float z : spreadEvenly(piecesIn(length, kRailPitch), length - kRailPitch)) {
        put(rail, extrude(tooth, kRailPitch / 2, {.bevel = 0.5F})).at({0, 0, middle + z});
    }
}

/// Two walls with windows milled through them, over a dark core.
void addUpperReceiver(const PartList& rifle) {
    constexpr float kWall = 4;
    constexpr float kWallTop = 14;
    constexpr float kEaves = kReceiverSide - 0.6F;
    constexpr float kRoofBack = kReceiverBack - 6;
    constexpr float kPocketFloor = 14.6F;
    const PartList upper = rifle.with(kCoated);
    const Outline wall = {{kReceiverFront, kSeam},
                          {kReceiverBack, kSeam},
                          {kReceiverBack, kWallTop - 8},
                          {kReceiverBack - 8, kWallTop},
                          {kReceiverFront, kWallTop}};
    const Outline pocket = {{22, -8}, {72, -8}, {78, -2}, {78, 3}, {74, 7}, {34, 7}};
    const Outline handleSlot = slot({104, 7}, {-46, 6});
    const Outline ejectionPort = slot({76, 17}, kPort);
    for (const float side : {-1.0F, 1.0F}) {
        const Extrusion milled{.holes = {side < 0 ? handleSlot : ejectionPort, pocket}, .bevel = 1};
        put(upper, sideProfile(wall, kWall, milled)).at({side * (kReceiverSide - kWall / 2), 0, 0});
    }
    put(upper, block({-kPocketFloor, -10, 18}, {kPocketFloor, 9, kRoofBack}, 0)).shade(0.55F);
    const Mesh core = block({-9, kSeam + 1, kReceiverFront + 1}, {9, kWallTop - 1, 20}, 0);
    put(rifle.with(kShadow), core);
    const Outline roof = symmetric({{kEaves, kWallTop - 2}, {kEaves, kWallTop + 1}, {9, 22.5F}});
    put(upper, extrude(roundedCorners(roof, 1, 1), kRoofBack - kReceiverFront,
                       {.creaseAngle = radians(30), .bevel = 1}))
        .at({0, 0, (kRoofBack + kReceiverFront) / 2});
    const Mesh endPlate = extrude(octagon({31, 52}, 6, {0, -6}), 12, {.bevel = 2 * kEdge});
    put(rifle.with(kAnodised), endPlate).at({0, 0, kReceiverBack - 3});
}

/// The screws of the barrel and the maker's stamps, one of them in the pocket.
void addLeftWall(const PartList& wall, Random& random) {
    constexpr float kRow = -7;
    for (const float z : {kReceiverFront + 10, kReceiverFront + 28, 10.0F}) {
        addScrew(wall.at({z, kRow, 0}), 3.2F);
    }
    addStamp(wall.at({-40, kRow, 0}), {44, 6.5F}, 2, random);
    addStamp(wall.at({54, -0.5F, -1.9F}), {30, 3.6F}, 1, random);
}

/// The dust cover, hanging open, and the wedge that turns cases away.
void addPortFittings(const PartList& rifle) {
    const Mesh cover = chamferBox({1.6F, 17, 74}, 0.5F);
    put(rifle.with(kParkerised), cover).at({kReceiverSide + 3, kSeam - 1, kPort.x}).rolled(0.3F);
    const Mesh wedge = planProfile({{0, 0}, {9, 12}, {9, 16}, {0, 24}}, 16, {.bevel = 1});
    put(rifle.with(kCoated), wedge).at({kReceiverSide - 1, -5, kPort.x + 40});
}

/// Its marks are safe, single and burst.
void addSelector(const PartList& pivot) {
    const Profile hub = {{5.5F, 0}, {5.5F, 2.4F}, {4.6F, 3.2F}, {0, 3.2F}};
    const Outline lever = {{0, -3.5F}, {21, -2.5F}, {23, 0}, {21, 2.5F}, {0, 3.5F}};
    put(pivot, spindle(hub, 12));
    put(pivot, extrude(lever, 4, {.bevel = kEdge})).at({0, 0, 3}).rolled(radians(-35));
    addMark(pivot, kWhiteMark, {4, 1.6F}, {-11, -2});
    addMark(pivot, kRedMark, {1.6F, 4}, {-7, 9});
    for (const float x : spreadEvenly(3, 5)) {
        addMark(pivot, kRedMark, {1.4F, 4}, {8 + x, 10});
    }
}

void addControls(const PartList& steel) {
    constexpr float kPaddleMiddle = 3;
    addSelector(steel.at({44, -33, 0}));
    const Profile pinHead = {{2.8F, 0}, {2.6F, 0.9F}, {0, 1.3F}};
    for (const vec2 pin : {vec2(76, -24), vec2(16, -38), vec2(-2, -30)}) {
        put(steel, spindle(pinHead, 8)).at({pin, 0}).shade(2);
    }
    const PartList boltCatch = steel.at({-24, -22, 2});
    put(boltCatch, chamferBox({6, 26, 4}, kEdge)).at({0, -8, 0});
    put(boltCatch, chamferBox({13, 12, 3}, kEdge)).at({0, kPaddleMiddle, 2.5F});
    for (const float ridge : spreadEvenly(4, 8)) {
        put(boltCatch, chamferBox({11, 1.4F, 1.6F}, 0.4F)).at({0, kPaddleMiddle + ridge, 4.2F});
    }
}

void addMagazineWell(const PartList& lower, Random& random) {
    constexpr float kWidth = 33;
    constexpr float kInsetFloor = 15.2F;
    const Outline well = {{-110, -24}, {-111, -70}, {-36, -80}, {-34, -24}};
    const Outline inset = {{-102, -34}, {-102, -61}, {-44, -68}, {-44, -42}, {-52, -34}};
    put(lower, sideProfile(well, kWidth, {.holes = {roundedCorners(inset, 3)}, .bevel = 1.2F}));
    put(lower, block({-kInsetFloor, -69, -104}, {kInsetFloor, -32, -42}, 0)).shade(0.6F);
    const Mesh flare = chamferBox({kWidth + 4, 7, 81}, 2);
    put(lower, flare).at({0, -75, kMagazineTop.z - 1.5F}).pitched(radians(7.5F));
    addStamp(onLeft(lower, {-kInsetFloor, -49, kMagazineTop.z - 2}), {40, 14}, 3, random);
}

/// A thin frame that makes the trigger guard, inside a wider housing.
void addLowerReceiver(const PartList& rifle, Random& random) {
    constexpr float kWidth = 27;
    constexpr float kGuardWidth = 14;
    constexpr float kFront = kReceiverFront + 4;
    constexpr float kBack = kReceiverBack - 4;
    const PartList lower = rifle.with(kAnodised);
    const Outline frame = {{kFront, kSeam}, {kFront, -48}, {-36, -52},    {-34, -78},
                           {-24, -86},      {22, -86},     {34, -76},     {40, -54},
                           {70, -48},       {kBack, -32},  {kBack, kSeam}};
    const Outline guardHole = {{-28, -53}, {-28, -75}, {-21, -81}, {19, -81}, {28, -72}, {28, -53}};
    put(lower, sideProfile(roundedCorners(frame, 4), kGuardWidth,
                           {.holes = {roundedCorners(guardHole, 4)}, .bevel = 1}));
    const Outline housing = {
        {kFront, kSeam - 0.5F},   {kFront, -46}, {36, -50}, {70, -47}, {kBack + 1, -31},
        {kBack + 1, kSeam - 0.5F}};
    put(lower, sideProfile(roundedCorners(housing, 3), kWidth, {.bevel = 1.5F}));
    addMagazineWell(lower, random);
    for (const PartList& side : rifle.with(kParkerised).bothSides()) {
        addControls(onLeft(side, {-kWidth / 2, 0, 0}));
    }
    const Outline blade = {{-4, 0}, {-2, -14}, {-8, -27}, {-5, -28}, {3, -16}, {4, 0}};
    const PartList trigger = rifle.with(kPolished).at({0, -48, 10}).node("trigger");
    put(trigger, sideProfile(blade, 6, {.bevel = kEdge}));
}

/// `stations` run along Z from its foot, and are then stood up. A cap closes the foot.
void addGrip(const PartList& rifle, const Handle& handle, const std::vector<Station>& stations,
             vec3 cap, float capShift) {
    const PartList grip = handle.on(rifle);
    put(grip.with(kStippled), facingUp(loft(roundedRectangle(handle.section, 13, 3), stations)));
    put(grip.with(kPolymer), roundedBox(cap, 3)).at({0, stations[0].centre.z - 2, capShift});
}

void addGrips(const PartList& rifle) {
    const Station heel{{0, 0, -52}, {1, 1.02F}};
    const Station swell{{0, 0, -10}, {1.04F, 1.04F}};
    const Station waist{{0, 0, 26}, {0.92F, 0.9F}};
    const Station beavertail{{0, -6, 52}, {0.86F, 1.25F}};
    addGrip(rifle, kPistolGrip, {heel, swell, waist, beavertail}, {33, 8, 53}, -1);
    const Station flare{{0, 0, 44}, {0.8F, 1.3F}};
    addGrip(rifle, kForegrip, {{{0, 0, -44}}, {{0, 0, 20}}, flare}, {34, 7, 40}, 0);
}

/// The stock slides on it, and a notched nut locks it to the receiver.
void addBufferTube(const PartList& rifle) {
    constexpr vec2 kAxis(0, -2);
    constexpr float kRadius = 14.5F;
    constexpr float kEnd = 290;
    constexpr float kNut = 17;  // its radius
    constexpr float kNutFront = kReceiverBack + 4;
    constexpr float kNutBack = kNutFront + 10;
    const Profile tube = {{0, kNutFront},          {kNut, kNutFront}, {kNut, kNutBack},
                          {kRadius, kNutBack + 1}, {kRadius, kEnd},   {0, kEnd}};
    put(rifle.with(kTurned), spindle(tube, 16)).at({kAxis, 0});
    for (const float angle : anglesAround(6)) {
        put(rifle.with(kParkerised), chamferBox({7, 7, 9}, kEdge))
            .at({onCircle(kNut - 2, angle) + kAxis, kNutBack - 1})
            .rolled(angle);
    }
}

void addStock(const PartList& rifle) {
    constexpr float kFront = 160;
    constexpr float kButt = 312;
    constexpr vec3 kPad(38, 128, 16);
    constexpr float kPadMiddle = -46;
    const PartList stock = rifle.with(kPolymer);
    const Outline cheekRest = symmetric({{14, -22}, {22, -8}, {19, 10}, {9, 17}});
    put(stock, loft(roundedCorners(cheekRest, 4),
                    {{{0, 0, kFront}, {0.85F, 0.9F}}, {{0, 0, kFront + 18}}, {{0, 0, kButt}}}));
    const Outline frame = {
        {kFront + 16, -18}, {190, -40}, {284, -104}, {kButt, -108}, {kButt, -18}};
    const Outline window = {{218, -36}, {284, -82}, {kButt - 18, -82}, {kButt - 18, -36}};
    put(stock, sideProfile(roundedCorners(frame, 6), 18,
                           {.holes = {roundedCorners(window, 6)}, .bevel = 2}));
    const Mesh latch = chamferBox({12, 7, 54}, 2);
    put(stock, latch).at({0, -44, 206}).pitched(0.45F);
    put(rifle.with(kStippled), roundedBox(kPad, 7, 2)).at({0, kPadMiddle, kButt + kPad.z / 2 - 1});
    for (const float rib : spreadEvenly(9, kPad.y - 24)) {
        put(stock, chamferBox({kPad.x - 8, 5, 4}, 1)).at({0, kPadMiddle + rib, kButt + kPad.z - 1});
    }
}

/// The holes in a panel of the handguard: slots to mount things in, or slanted vents.
std::vector<Outline> panelHoles(bool mounts) {
    constexpr float kVent = 3.6F;  // half its height
    std::vector<Outline> holes;
    for (const float offset : mounts ? spreadEvenly(6, 205) : spreadEvenly(10, 222)) {
        const float z = offset - 12;
        const Outline vent = {{z - 10, -kVent}, {z + 5, -kVent}, {z + 10, kVent}, {z - 5, kVent}};
        holes.push_back(mounts ? slot({32, 7.5F}, {z, 0}) : vent);
    }
    return holes;
}

/// An eight-sided tube of slotted panels, through which the barrel shows.
void addHandguard(const PartList& rifle) {
    constexpr float kThickness = 2.6F;
    constexpr float kPanelWidth = 18.6F;
    constexpr float kLength = kReceiverFront - kHandguardFront;
    constexpr float kClampMiddle = kReceiverFront - 12;
    constexpr float kClampWidth = 2 * kHandguardRadius + 3;
    const PartList guard = rifle.with(kCoated).at({0, 0, kReceiverFront - kLength / 2});
    for (int facet = 1; facet < 8; ++facet) {
        const Mesh panel = sideProfile(rectangle({kLength, kPanelWidth}), kThickness,
                                       {.holes = panelHoles(facet % 2 == 0), .bevel = 0.6F});
        const float angle = kQuarterTurn + kPi / 4 * static_cast<float>(facet);
        put(guard, moved(panel, {kHandguardRadius - kThickness / 2, 0, 0})).rolled(angle);
    }
    put(guard, block({-kPanelWidth / 2, kHandguardRadius - 3, -kLength / 2},
                     {kPanelWidth / 2, kHandguardRadius, kLength / 2}, kEdge));
    put(guard.with(kShadow), alongZ(cylinder(14, kLength - 4, 8)));

    const auto collar = [&](float z, float length, float across) {
        const Extrusion options{.holes = {circle(12.5F)}, .bevel = 1.2F};
        put(rifle.with(kAnodised), extrude(octagon(vec2(across), across * 0.29F), length, options))
            .at({0, 0, z});
    };
    collar(kClampMiddle, 26, kClampWidth);
    collar(kHandguardFront, 8, kClampWidth - 1);
    for (const PartList& side : rifle.bothSides()) {
        for (const float z : spreadEvenly(2, 12)) {
            addScrew(onLeft(side, {-kClampWidth / 2, 0, kClampMiddle + z}), 3.6F);
        }
    }
}

void addBarrel(const PartList& rifle) {
    constexpr float kBarrel = 8.5F;  // radii: of the barrel, the suppressor's mount and its can
    constexpr float kMount = 11;
    constexpr float kCan = 19.5F;
    constexpr float kGroove = kCan - 1.3F;
    constexpr float kCanBack = -428;
    const PartList steel = rifle.with(kTurned);
    const Profile barrel = {{0, kCanBack},
                            {kMount, kCanBack},
                            {kMount, kCanBack + 10},
                            {kBarrel, kCanBack + 12},
                            {kBarrel, kHandguardFront + 8},
                            {0, kHandguardFront + 8}};
    put(steel, spindle(barrel, 14));
    Profile can = {{0, kMuzzle + 12}, {4.5F, kMuzzle + 12}, {6, kMuzzle}, {kCan - 3, kMuzzle}};
    can.emplace_back(kCan, kMuzzle + 4);
    for (const float z : {kMuzzle + 14, kMuzzle + 22, kMuzzle + 30, kCanBack - 34}) {
        can.insert(can.end(), {{kCan, z}, {kGroove, z + 1}, {kGroove, z + 3}, {kCan, z + 4}});
    }
    can.insert(can.end(), {{kCan, kCanBack - 8}, {kMount + 2, kCanBack}, {0, kCanBack}});
    // Heat has turned the steel straw-coloured at the back and blue at the front.
    put(steel, recoloured(spindle(can, 20), [](const MeshVertex& vertex) {
            const float heat = glm::smoothstep(kCanBack - 20, kMuzzle, vertex.position.z);
            return glm::mix(vec3(1.5F, 1.25F, 0.95F), vec3(0.85F, 0.9F, 1.25F), heat);
        }));
    const Mesh rib = chamferBox({3.4F, 5, 17}, kEdge);
    for (const float angle : anglesAround(12)) {
        put(rifle.with(kParkerised), rib).at({onCircle(kCan, angle), kCanBack - 18}).rolled(angle);
    }
    rifle.at({0, 0, kMuzzle}).node("muzzle");
}

/// A torch on the left, wired to a pad under the thumb.
void addTorch(const PartList& rifle) {
    constexpr vec3 kMiddle(-31, 17, -372);
    constexpr float kLens = -48;
    constexpr float kTail = 43;
    constexpr float kHead = 13.5F;  // radii
    constexpr float kBody = 10;
    constexpr float kCap = 11.5F;
    const PartList torch = rifle.with(kAnodised).at(kMiddle);
    const Profile shell = {
        {0, kLens},  {11, kLens}, {12, kLens - 3},   {kHead, kLens - 1}, {kHead, -28}, {kBody, -18},
        {kBody, 26}, {kCap, 28},  {kCap, kTail - 3}, {kCap - 2, kTail},  {0, kTail}};
    put(torch, spindle(shell, 16));
    for (const float fin : spreadEvenly(3, 10)) {
        put(torch, alongZ(cylinder(kHead + 0.8F, 2.4F, 16))).at({0, 0, kLens + 12 + fin});
    }
    const Mesh bracket = chamferBox({22, 9, 34}, 1.5F);
    put(torch, bracket).at({9, -4, 4}).rolled(-0.45F);
    const Profile button = {{7, kTail}, {6, kTail + 3}, {0, kTail + 4}};
    put(torch.with(kStippled), spindle(button, 10));
    const vec3 plug = kMiddle + vec3(0, 0, kTail + 2);
    const Mesh wire =
        tube({plug, {-29, 23, -312}, {-17, kRailTop, -306}, {-6, kRailTop + 2, -292}}, 1.7F, 6, 6);
    put(rifle.with(kPolymer), wire);
    put(rifle.with(kStippled), roundedBox({20, 7, 52}, 3)).at({0, kRailTop + 1, -270});
}

/// The section of what grips the rail, about the rail's top.
Outline railClamp(float side, vec2 shoulder) {
    return symmetric({{side, -7}, {side, 1}, shoulder});
}

/// A folded iron sight on the rail.
void addIronSight(const PartList& rail) {
    constexpr float kSide = 12.5F;
    put(rail.with(kPolymer), extrude(railClamp(kSide, {9.5F, 4}), 24, {.bevel = 0.9F}));
    const Outline outline = roundedCorners(symmetric({{5, -18}, {7.5F, -6}, {7.5F, 10}}), 2);
    const Outline aperture = circle(2.4F, 8, {0, -11});
    const Mesh leaf = planProfile(outline, 3.4F, {.holes = {aperture}, .bevel = 0.6F});
    put(rail.with(kPolymer), leaf).at({0, 5, 0}).pitched(0.2F);
    put(rail.with(kPolished), alongX(cylinder(2.6F, 2 * kSide - 4, 8, 0.5F))).at({0, 5.5F, 7});
    addKnob(onRight(rail.with(kParkerised), {kSide, -1, 0}), 5.5F, 5);
}

void addBrightnessDial(const PartList& face) {
    constexpr float kHeight = 9;
    addKnob(face, 11, kHeight);
    for (const float angle : anglesAround(8)) {
        put(face.with(angle == 0 ? kRedMark : kWhiteMark), sheet({2, 0.8F}))
            .at({onCircle(7.4F, angle), kHeight + kMarkLift})
            .rolled(angle);
    }
}

void addSight(const PartList& sight) {
    constexpr float kHalf = 23;  // of the tube's length
    constexpr float kOuter = kSightBore + 2.6F;
    constexpr float kHood = kOuter + 1.6F;
    constexpr vec2 kFrontRim(kSightBore + 1, -kHalf);
    constexpr vec2 kBackRim(kSightBore + 1, kHalf);
    constexpr vec2 kThroat(kSightBore + 0.3F, kHalf - 0.8F);
    constexpr int kSegments = 36;
    Profile shell = {kFrontRim, {kOuter + 0.8F, -kHalf}, {kHood, 1 - kHalf}, {kHood, 11 - kHalf}};
    shell.insert(shell.end(),
                 {{kOuter, 13 - kHalf}, {kOuter, kHalf - 10}, {kOuter + 1, kHalf - 9}});
    shell.insert(shell.end(), {{kOuter + 1, kHalf - 1}, {kOuter, kHalf}, kBackRim});
    put(sight, spindle(shell, kSegments));
    put(sight.with(kPolished), spindle({kBackRim, kThroat}, kSegments)).shade(0.6F);
    // A smooth bore would mirror the sun, so its normals face the eye, as a baffle's do.
    Mesh bore = spindle({kThroat, kFrontRim}, kSegments);
    for (MeshVertex& vertex : bore.vertices) {
        vertex.normal = glm::normalize(vertex.normal + vec3(0, 0, 2));
    }
    put(sight.with(kShadow), bore);
    for (const PartList& turret :
         {onTop(sight, {0, kOuter - 1, 0}), onRight(sight, {kOuter - 1, 0, 0})}) {
        put(turret, chamferBox({17, 19, 4}, 1.2F));
        addKnob(turret, 7, 9);
    }
    addBrightnessDial(onLeft(sight, {1 - kOuter, 0, -1}));
    sight.at({0, 0, kHalf - 6}).node("sight", Value::table({{"radius", kThroat.x * kMillimetre}}));
}

/// A windowed riser, with steps up its back, on a clamp.
void addSightMount(const PartList& mount) {
    constexpr float kSide = 13.5F;
    constexpr vec2 kFoot(26, 2);  // the riser's back corners, as (z, y)
    constexpr vec2 kTop(19, kSight.y - kRailTop - kSightBore - 0.6F);
    constexpr float kSill = kFoot.y + 5;
    constexpr float kLintel = kTop.y - 5;
    const Outline riser = {{-kFoot.x, kFoot.y}, kFoot, kTop, {-kTop.x, kTop.y}};
    const Outline frontWindow = {{-18, kSill}, {-2, kSill}, {-6, kLintel}, {-15, kLintel}};
    const Outline backWindow = {{4, kSill}, {18, kSill}, {15, kLintel}, {0, kLintel}};
    put(mount, sideProfile(riser, 17, {.holes = {frontWindow, backWindow}, .bevel = 0.9F}));
    for (const float step : spreadEvenly(4, 11)) {
        const float y = kTop.y / 2 + 1 + step;
        const float z = kFoot.x - (kFoot.x - kTop.x) * (y - kFoot.y) / (kTop.y - kFoot.y);
        put(mount, chamferBox({12, 1.8F, 3}, 0.6F)).at({0, y, z});
    }
    put(mount, extrude(railClamp(kSide, {10, 4.5F}), 2 * kFoot.x + 4, {.bevel = 1}));
    for (const float z : spreadEvenly(2, 30)) {
        addScrew(onLeft(mount, {-kSide, -2.8F, z}), 3.4F);
        addKnob(onRight(mount, {kSide, -2, z}), 5, 5);
    }
}

/// A grooved knob on a stem, standing on the plane z = 0 of `face`.
void addChargingHandle(const PartList& face) {
    constexpr float kStem = 3;  // radii
    constexpr float kKnob = 5.6F;
    constexpr float kLength = 26;
    Profile handle = {{kStem, 0}, {kStem, 9}, {kKnob, 11}};
    for (const float groove : {15.0F, 20.0F}) {
        handle.insert(handle.end(), {{kKnob, groove - 1}, {4.8F, groove}, {kKnob, groove + 1}});
    }
    handle.insert(handle.end(), {{kKnob, kLength - 2}, {4, kLength}, {0, kLength}});
    put(face, spindle(handle, 12)).shade(1.5F);
}

/// The carrier shows in the port, and a slide carries its handle in the slot on the left.
void addBolt(const PartList& rifle) {
    constexpr float kSlide = 3 - kReceiverSide;
    const PartList bolt =
        rifle.at({0, kPort.y, kPort.x}).node("bolt", Value::table({{"travel", 0.072}}));
    put(bolt.with(kPolished), alongZ(cylinder(9.5F, 84, 12, 1))).at({4.5F, 0, 0});
    put(bolt.with(kPolished), block({kSlide, -1, -50}, {-10, 7, 44}, 0)).shade(0.5F);
    addChargingHandle(onLeft(bolt.with(kParkerised), {kSlide + 0.5F, 3, -40}));
    rifle.at({kReceiverSide, kPort.y, kPort.x}).node("port");
    rifle.at({-42, -34, -108}, radians(8), 0, radians(-18)).node("bolt_hold");
}

/// The frame `depth` down the magazine's curve.
mat4 downMagazine(float depth) {
    constexpr float kCurveRadius = 420;
    return translation({0, 0, -kCurveRadius}) * orientation(0, depth / kCurveRadius) *
           translation({0, 0, kCurveRadius});
}

/// Ribs to grip it by. Cartridges show through a window under each but the last.
void addMagazineRibs(const PartList& magazine) {
    constexpr float kSpan = 92;
    constexpr float kWindow = 12;
    constexpr float kWidth = kMagazineSection.x;
    for (const float offset : spreadEvenly(6, kSpan)) {
        const PartList rib = magazine.within(downMagazine(120 + offset));
        put(rib, chamferBox({kWidth + 2.4F, 4, kMagazineSection.y + 2}, 1.1F))
            .paint(kMagazinePaint);
        if (offset < kSpan / 2 - 1) {
            put(rib.with(kShadow), box({kWidth + 0.4F, 14, 12})).at({0, -9, kWindow});
            for (const float y : {-6.0F, -12.4F}) {
                put(rib.with(kBrass), chamferBox({kWidth + 1.2F, 5, 9}, 1.5F)).at({0, y, kWindow});
            }
        }
    }
}

void addCartridge(const PartList& brass) {
    constexpr float kMouth = -16;
    constexpr float kBase = 28;
    const Profile shell = {{3.1F, kMouth}, {3.1F, -11},   {4.6F, -8}, {4.8F, kBase - 4},
                           {4, kBase - 3}, {4.8F, kBase}, {0, kBase}};
    const Profile bullet = {{0, -29}, {1.8F, -24}, {2.85F, kMouth}};
    put(brass, spindle(shell, 10));
    put(brass, spindle(bullet, 10)).shade({1, 0.62F, 0.55F});
}

void addMagazine(const PartList& magazine) {
    constexpr float kLength = 180;
    std::vector<std::vector<vec3>> rings;
    for (const float offset : spreadEvenly(7, kLength)) {
        std::vector<vec3>& ring = rings.emplace_back();
        for (const vec2 at : roundedRectangle(kMagazineSection, 4)) {
            ring.push_back(transformPoint(downMagazine(offset + kLength / 2), {at.x, 0, at.y}));
        }
    }
    put(magazine, loft(rings)).paint(kMagazinePaint);
    addMagazineRibs(magazine);
    const Mesh mouth = block({-7, 0, -28}, {7, 0.4F, 28}, 0);
    const Mesh feedLip = chamferBox({5, 7, 38}, 1.5F);
    const Mesh spine = chamferBox({2, 58, 7}, 0.8F);
    put(magazine.with(kShadow), mouth);
    for (const PartList& side : magazine.bothSides()) {
        put(side, feedLip).at({9, 2, 11}).paint(kMagazinePaint);
        const PartList neck = side.within(downMagazine(34));
        for (const float z : spreadEvenly(3, 36)) {
            put(neck, spine).at({kMagazineSection.x / 2, 0, z}).paint(kMagazinePaint);
        }
    }
    const Mesh floorPlate = roundedBox({kMagazineSection.x + 5, 11, kMagazineSection.y + 8}, 3);
    put(magazine.within(downMagazine(kLength)), floorPlate);
    magazine.within(downMagazine(128)).at({0, 0, -14}).node("magazine_hold");
    addCartridge(magazine.at({0, 3, 0}).node("round").with(kBrass));
}

void buildRifle(const PartList& parts, const Value& /*params*/, Random& random) {
    const PartList rifle = inMillimetres(parts);
    addUpperReceiver(rifle);
    addLeftWall(onLeft(rifle, {-kReceiverSide, 0, 0}), random);
    addPortFittings(rifle);
    addLowerReceiver(rifle, random);
    addRail(rifle);
    addHandguard(rifle);
    addBarrel(rifle);
    addGrips(rifle);
    addBufferTube(rifle);
    addStock(rifle);
    addTorch(rifle);
    addIronSight(rifle.at({0, kRailTop, kReceiverBack - 26}));
    addIronSight(rifle.at({0, kRailTop, kHandguardFront + 24}, kPi));
    addSight(rifle.with(kAnodised).at(kSight));
    addSightMount(rifle.with(kAnodised).at({0, kRailTop, kSight.z}));
    addBolt(rifle);
    addMagazine(rifle.with(kPolymer).at(kMagazineTop).node("magazine"));
}

}  // namespace

std::vector<kinds::mesh::Prop> rifleProps() {
    return {{"rifle", "The player's suppressed carbine, with a red-dot sight", {}, buildRifle, 0}};
}

}  // namespace salt::library::actors
