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

// Millimetres: z for ends, y for heights.
constexpr float kReceiverBack = 88;
constexpr float kReceiverFront = -112;
constexpr float kReceiverSide = 16.5F;
constexpr float kHandguardFront = -404;
constexpr float kHandguardRadius = 22;  // to its flats
constexpr float kMuzzle = -572;
constexpr float kRailTop = 31;
constexpr float kRailPitch = 10;
constexpr float kEdge = 0.7F;  // the bevel of a machined edge
constexpr vec3 kSight(0, 71, -28);
constexpr float kSightBore = 16.5F;
constexpr vec2 kPort(-48, 3);  // z and y
constexpr vec3 kMagazineTop(0, -22, -72);

Outline slot(vec2 size, vec2 centre) {
    return roundedRectangle(size, std::min(size.x, size.y) * 0.45F, 2, centre);
}

/// A socket head, on the plane z = 0 of `face`.
void addScrew(const PartList& face, float radius) {
    put(face.with(kParkerised),
        spindle({{radius, 0}, {radius, 0.9F}, {radius - 0.6F, 1.5F}, {0, 1.5F}}, 10))
        .shade(1.7F);
    put(face.with(kShadow), disc(radius * 0.5F, 6)).at({0, 0, 1.6F});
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
    put(face.with(kShadow), sheet({radius * 1.1F, 1.2F})).at({0, 0, height + 0.25F}).rolled(0.5F);
}

/// Rows of dashes that pass for stamped words.
void addStamp(const PartList& face, vec2 size, int rows, Random& random) {
    const float letter = size.y / static_cast<float>(2 * rows - 1);
    for (const float y : spreadEvenly(rows, size.y - letter)) {
        for (float x = -size.x / 2; x < size.x / 2;) {
            const float width = letter * random.range(0.3F, 0.7F);
            put(face.with(kWhiteMark), sheet({width, letter}))
                .at({x + width / 2, y, 0.25F})
                .shade(0.7F);
            x += width + letter * (random.chance(0.25F) ? 1.0F : 0.3F);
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
        put(rail, extrude(tooth, 5, {.bevel = 0.5F})).at({0, 0, middle + z});
    }
}

/// Two walls with windows milled through them, over a dark core.
void addUpperReceiver(const PartList& rifle, Random& random) {
    const PartList upper = rifle.with(kCoated);
    const Outline wall = {{kReceiverFront, -15},
                          {kReceiverBack, -15},
                          {kReceiverBack, 6},
                          {kReceiverBack - 8, 14},
                          {kReceiverFront, 14}};
    const Outline pocket = {{22, -8}, {72, -8}, {78, -2}, {78, 3}, {74, 7}, {34, 7}};
    const Outline handleSlot = slot({104, 7}, {-46, 6});
    put(upper, sideProfile(wall, 4, {.holes = {handleSlot, pocket}, .bevel = 1}))
        .at({2 - kReceiverSide, 0, 0});
    put(upper, sideProfile(wall, 4, {.holes = {slot({76, 17}, kPort), pocket}, .bevel = 1}))
        .at({kReceiverSide - 2, 0, 0});
    put(upper, block({-14.6F, -10, 18}, {14.6F, 9, 82}, 0)).shade(0.55F);
    put(rifle.with(kShadow), block({-9, -14, kReceiverFront + 1}, {9, 13, 20}, 0));
    const Outline roof = roundedCorners(
        symmetric({{kReceiverSide - 0.6F, 12}, {kReceiverSide - 0.6F, 15}, {9, 22.5F}}), 1, 1);
    put(upper,
        extrude(roof, kReceiverBack - kReceiverFront - 6, {.creaseAngle = radians(30), .bevel = 1}))
        .at({0, 0, (kReceiverBack + kReceiverFront - 6) / 2});
    put(rifle.with(kAnodised), extrude(octagon({31, 52}, 6, {0, -6}), 12, {.bevel = 1.4F}))
        .at({0, 0, kReceiverBack - 3});

    const PartList left = onLeft(rifle, {-kReceiverSide, 0, 0});
    for (const float z : {-102.0F, -84.0F, 10.0F}) {
        addScrew(left.at({z, -7, 0}), 3.2F);
    }
    addStamp(left.at({-40, -7, 0}), {44, 6.5F}, 2, random);
    addStamp(left.at({54, -0.5F, -1.9F}), {30, 3.6F}, 1, random);
    // On the right: the dust cover, hanging open, and the wedge that turns cases away.
    put(rifle.with(kParkerised), chamferBox({1.6F, 17, 74}, 0.5F))
        .at({kReceiverSide + 3, -16, kPort.x})
        .rolled(0.3F);
    put(upper, planProfile({{0, 0}, {9, 12}, {9, 16}, {0, 24}}, 16, {.bevel = 1}))
        .at({kReceiverSide - 1, -5, -8});
}

void addControls(const PartList& side) {
    const PartList steel = side.with(kParkerised);
    const PartList selector = steel.at({44, -33, 0});
    put(selector, spindle({{5.5F, 0}, {5.5F, 2.4F}, {4.6F, 3.2F}, {0, 3.2F}}, 12));
    put(selector,
        extrude({{0, -3.5F}, {21, -2.5F}, {23, 0}, {21, 2.5F}, {0, 3.5F}}, 4, {.bevel = kEdge}))
        .at({0, 0, 3})
        .rolled(radians(-35));
    put(selector.with(kWhiteMark), sheet({4, 1.6F})).at({-11, -2, 0.25F});
    put(selector.with(kRedMark), sheet({1.6F, 4})).at({-7, 9, 0.25F});
    for (const float x : spreadEvenly(3, 5)) {
        put(selector.with(kRedMark), sheet({1.4F, 4})).at({8 + x, 10, 0.25F});
    }
    for (const vec2 pin : {vec2(76, -24), vec2(16, -38), vec2(-2, -30)}) {
        put(steel, spindle({{2.8F, 0}, {2.6F, 0.9F}, {0, 1.3F}}, 8)).at({pin, 0}).shade(2);
    }
    const PartList boltCatch = steel.at({-24, -22, 2});
    put(boltCatch, chamferBox({6, 26, 4}, kEdge)).at({0, -8, 0});
    put(boltCatch, chamferBox({13, 12, 3}, kEdge)).at({0, 3, 2.5F});
    for (const float y : spreadEvenly(4, 8)) {
        put(boltCatch, chamferBox({11, 1.4F, 1.6F}, 0.4F)).at({0, 3 + y, 4.2F});
    }
}

void addLowerReceiver(const PartList& rifle, Random& random) {
    constexpr float kWidth = 27;
    const PartList lower = rifle.with(kAnodised);
    const Outline body = {{-108, -15}, {-108, -48}, {-36, -52}, {-34, -78}, {-24, -86}, {22, -86},
                          {34, -76},   {40, -54},   {70, -48},  {84, -32},  {84, -15}};
    const Outline guardHole =
        roundedCorners({{-28, -53}, {-28, -75}, {-21, -81}, {19, -81}, {28, -72}, {28, -53}}, 4);
    put(lower, sideProfile(roundedCorners(body, 4), 14, {.holes = {guardHole}, .bevel = 1}));
    const Outline housing = {{-108, -15.5F}, {-108, -46}, {36, -50},
                             {70, -47},      {85, -31},   {85, -15.5F}};
    put(lower, sideProfile(roundedCorners(housing, 3), kWidth, {.bevel = 1.5F}));

    const Outline well = {{-110, -24}, {-111, -70}, {-36, -80}, {-34, -24}};
    const Outline inset =
        roundedCorners({{-102, -34}, {-102, -61}, {-44, -68}, {-44, -42}, {-52, -34}}, 3);
    put(lower, sideProfile(well, 33, {.holes = {inset}, .bevel = 1.2F}));
    put(lower, block({-15.2F, -69, -104}, {15.2F, -32, -42}, 0)).shade(0.6F);
    put(lower, chamferBox({37, 7, 81}, 2)).at({0, -75, -73.5F}).pitched(radians(7.5F));
    addStamp(onLeft(rifle, {-15.2F, -49, -74}), {40, 14}, 3, random);
    for (const PartList& side : rifle.bothSides()) {
        addControls(onLeft(side, {-kWidth / 2, 0, 0}));
    }

    const PartList trigger = rifle.with(kPolished).at({0, -48, 10}).node("trigger");
    put(trigger, sideProfile({{-4, 0}, {-2, -14}, {-8, -27}, {-5, -28}, {3, -16}, {4, 0}}, 6,
                             {.bevel = kEdge}));
}

void addGrips(const PartList& rifle) {
    // Each is lofted along Z and then stood up.
    const auto handle = [](const Handle& of, const std::vector<Station>& stations) {
        return facingUp(loft(roundedRectangle(of.section, 13, 3), stations));
    };
    const PartList grip = kPistolGrip.on(rifle);
    put(grip.with(kStippled), handle(kPistolGrip, {{{0, 0, -52}, {1, 1.02F}},
                                                   {{0, 0, -10}, {1.04F, 1.04F}},
                                                   {{0, 0, 26}, {0.92F, 0.9F}},
                                                   {{0, -6, 52}, {0.86F, 1.25F}}}));
    put(grip.with(kPolymer), roundedBox({33, 8, 53}, 3)).at({0, -54, -1});

    const PartList fore = kForegrip.on(rifle);
    put(fore.with(kStippled),
        handle(kForegrip, {{{0, 0, -44}}, {{0, 0, 20}}, {{0, 0, 44}, {0.8F, 1.3F}}}));
    put(fore.with(kPolymer), roundedBox({34, 7, 40}, 3)).at({0, -46, 0});
}

void addStock(const PartList& rifle) {
    put(rifle.with(kTurned),
        spindle({{0, 92}, {17, 92}, {17, 102}, {14.5F, 103}, {14.5F, 290}, {0, 290}}, 16))
        .at({0, -2, 0});
    for (const float angle : anglesAround(6)) {
        put(rifle.with(kParkerised), chamferBox({7, 7, 9}, kEdge))
            .at({onCircle(15, angle) + vec2(0, -2), 101})
            .rolled(angle);
    }
    const PartList stock = rifle.with(kPolymer);
    put(stock, loft(roundedCorners(symmetric({{14, -22}, {22, -8}, {19, 10}, {9, 17}}), 4),
                    {{{0, 0, 160}, {0.85F, 0.9F}}, {{0, 0, 178}}, {{0, 0, 312}}}));
    const Outline frame =
        roundedCorners({{176, -18}, {190, -40}, {284, -104}, {312, -108}, {312, -18}}, 6);
    const Outline window = roundedCorners({{218, -36}, {284, -82}, {294, -82}, {294, -36}}, 6);
    put(stock, sideProfile(frame, 18, {.holes = {window}, .bevel = 2}));
    put(stock, chamferBox({12, 7, 54}, 2)).at({0, -44, 206}).pitched(0.45F);
    put(rifle.with(kStippled), roundedBox({38, 128, 16}, 7, 2)).at({0, -46, 319});
    for (const float y : spreadEvenly(9, 104)) {
        put(stock, chamferBox({30, 5, 4}, 1)).at({0, y - 46, 327});
    }
}

/// An eight-sided tube of slotted panels, through which the barrel shows.
void addHandguard(const PartList& rifle) {
    constexpr float kThickness = 2.6F;
    constexpr float kPanelWidth = 18.6F;
    constexpr float kLength = kReceiverFront - kHandguardFront;
    const PartList guard = rifle.with(kCoated).at({0, 0, kReceiverFront - kLength / 2});
    for (int facet = 1; facet < 8; ++facet) {
        const bool mounts = facet % 2 == 0;
        std::vector<Outline> holes;
        for (const float z : spreadEvenly(mounts ? 6 : 10, mounts ? 205 : 222)) {
            const float at = z - 12;
            holes.push_back(
                mounts
                    ? slot({32, 7.5F}, {at, 0})
                    : Outline{{at - 10, -3.6F}, {at + 5, -3.6F}, {at + 10, 3.6F}, {at - 5, 3.6F}});
        }
        const Mesh panel = sideProfile(rectangle({kLength, kPanelWidth}), kThickness,
                                       {.holes = holes, .bevel = 0.6F});
        const float angle = kQuarterTurn + kPi / 4 * static_cast<float>(facet);
        put(guard, moved(panel, {kHandguardRadius - kThickness / 2, 0, 0})).rolled(angle);
    }
    put(guard, block({-9.3F, 19, -kLength / 2}, {9.3F, 22, kLength / 2}, kEdge));
    put(guard.with(kShadow), alongZ(cylinder(14, kLength - 4, 8)));

    const auto collar = [&](float z, float length, float across) {
        const Extrusion options{.holes = {circle(12.5F)}, .bevel = 1.2F};
        put(rifle.with(kAnodised), extrude(octagon(vec2(across), across * 0.29F), length, options))
            .at({0, 0, z});
    };
    collar(kReceiverFront - 12, 26, 47);
    collar(kHandguardFront, 8, 46);
    for (const PartList& side : rifle.bothSides()) {
        for (const float z : spreadEvenly(2, 12)) {
            addScrew(onLeft(side, {-23.5F, 0, kReceiverFront - 12 + z}), 3.6F);
        }
    }
}

void addBarrel(const PartList& rifle) {
    constexpr float kCan = 19.5F;  // the suppressor's radius
    constexpr float kCanBack = -428;
    const PartList steel = rifle.with(kTurned);
    put(steel,
        spindle({{0, kCanBack}, {11, kCanBack}, {11, -418}, {8.5F, -416}, {8.5F, -396}, {0, -396}},
                14));
    std::vector<vec2> can = {{0, kMuzzle + 12},
                             {4.5F, kMuzzle + 12},
                             {6, kMuzzle},
                             {kCan - 3, kMuzzle},
                             {kCan, kMuzzle + 4}};
    for (const float z : {kMuzzle + 14, kMuzzle + 22, kMuzzle + 30, kCanBack - 34}) {
        can.insert(can.end(),
                   {{kCan, z}, {kCan - 1.3F, z + 1}, {kCan - 1.3F, z + 3}, {kCan, z + 4}});
    }
    can.insert(can.end(), {{kCan, kCanBack - 8}, {13, kCanBack}, {0, kCanBack}});
    // Heat has turned the steel straw-coloured at the back and blue at the front.
    put(steel, recoloured(spindle(can, 20), [](const MeshVertex& vertex) {
            const float heat = glm::smoothstep(kCanBack - 20, kMuzzle, vertex.position.z);
            return glm::mix(vec3(1.5F, 1.25F, 0.95F), vec3(0.85F, 0.9F, 1.25F), heat);
        }));
    for (const float angle : anglesAround(12)) {
        put(rifle.with(kParkerised), chamferBox({3.4F, 5, 17}, kEdge))
            .at({onCircle(kCan, angle), kCanBack - 18})
            .rolled(angle);
    }
    rifle.at({0, 0, kMuzzle}).node("muzzle");
}

/// A torch on the left, wired to a pad under the thumb.
void addTorch(const PartList& rifle) {
    const PartList torch = rifle.with(kAnodised).at({-31, 17, -372});
    put(torch, spindle({{0, -48},
                        {11, -48},
                        {12, -51},
                        {13.5F, -49},
                        {13.5F, -28},
                        {10, -18},
                        {10, 26},
                        {11.5F, 28},
                        {11.5F, 40},
                        {9.5F, 43},
                        {0, 43}},
                       16));
    for (const float z : spreadEvenly(3, 10)) {
        put(torch, alongZ(cylinder(14.3F, 2.4F, 16))).at({0, 0, z - 36});
    }
    put(torch, chamferBox({22, 9, 34}, 1.5F)).at({9, -4, 4}).rolled(-0.45F);
    put(torch.with(kStippled), spindle({{7, 43}, {6, 46}, {0, 47}}, 10));
    put(rifle.with(kPolymer),
        tube({{-31, 17, -327}, {-29, 23, -312}, {-17, 31, -306}, {-6, 33, -292}}, 1.7F, 6, 6));
    put(rifle.with(kStippled), roundedBox({20, 7, 52}, 3)).at({0, kRailTop + 1, -270});
}

/// A folded iron sight on the rail.
void addIronSight(const PartList& rail) {
    put(rail.with(kPolymer),
        extrude(symmetric({{12.5F, -7}, {12.5F, 1}, {9.5F, 4}}), 24, {.bevel = 0.9F}));
    const Outline leaf = roundedCorners(symmetric({{5, -18}, {7.5F, -6}, {7.5F, 10}}), 2);
    put(rail.with(kPolymer),
        planProfile(leaf, 3.4F, {.holes = {circle(2.4F, 8, {0, -11})}, .bevel = 0.6F}))
        .at({0, 5, 0})
        .pitched(0.2F);
    put(rail.with(kPolished), alongX(cylinder(2.6F, 21, 8, 0.5F))).at({0, 5.5F, 7});
    addKnob(onRight(rail.with(kParkerised), {12.5F, -1, 0}), 5.5F, 5);
}

void addSight(const PartList& rifle) {
    constexpr float kHalf = 23;  // of the tube's length
    constexpr float kOuter = kSightBore + 2.6F;
    constexpr int kSegments = 36;
    const PartList sight = rifle.with(kAnodised).at(kSight);
    put(sight, spindle({{kSightBore + 1, -kHalf},
                        {kOuter + 0.8F, -kHalf},
                        {kOuter + 1.6F, 1 - kHalf},
                        {kOuter + 1.6F, 11 - kHalf},
                        {kOuter, 13 - kHalf},
                        {kOuter, kHalf - 10},
                        {kOuter + 1, kHalf - 9},
                        {kOuter + 1, kHalf - 1},
                        {kOuter, kHalf},
                        {kSightBore + 1, kHalf}},
                       kSegments));
    put(sight.with(kPolished),
        spindle({{kSightBore + 1, kHalf}, {kSightBore + 0.3F, kHalf - 0.8F}}, kSegments))
        .shade(0.6F);
    // A smooth bore would mirror the sun, so its normals face the eye, as a baffle's do.
    Mesh bore = spindle({{kSightBore + 0.3F, kHalf - 0.8F}, {kSightBore + 1, -kHalf}}, kSegments);
    for (MeshVertex& vertex : bore.vertices) {
        vertex.normal = glm::normalize(vertex.normal + vec3(0, 0, 2));
    }
    put(sight.with(kShadow), bore);
    for (const PartList& face :
         {onTop(sight, {0, kOuter - 1, 0}), onRight(sight, {kOuter - 1, 0, 0})}) {
        put(face, chamferBox({17, 19, 4}, 1.2F));
        addKnob(face, 7, 9);
    }
    const PartList dial = onLeft(sight, {1 - kOuter, 0, -1});
    addKnob(dial, 11, 9);
    for (const float angle : anglesAround(8)) {
        put(dial.with(angle == 0 ? kRedMark : kWhiteMark), sheet({2, 0.8F}))
            .at({onCircle(7.4F, angle), 9.25F})
            .rolled(angle);
    }
    sight.at({0, 0, kHalf - 6})
        .node("sight", Value::table({{"radius", (kSightBore + 0.3F) * kMillimetre}}));

    const PartList mount = rifle.with(kAnodised).at({0, kRailTop, kSight.z});
    const float rise = kSight.y - kRailTop - kSightBore - 0.6F;
    const Outline riser = {{-26, 2}, {26, 2}, {19, rise}, {-19, rise}};
    const std::vector<Outline> windows = {{{-18, 7}, {-2, 7}, {-6, rise - 5}, {-15, rise - 5}},
                                          {{4, 7}, {18, 7}, {15, rise - 5}, {0, rise - 5}}};
    put(mount, sideProfile(riser, 17, {.holes = windows, .bevel = 0.9F}));
    for (const float y : spreadEvenly(4, 11)) {
        const float height = rise / 2 + 1 + y;
        put(mount, chamferBox({12, 1.8F, 3}, 0.6F))
            .at({0, height, 26 - 7 * (height - 2) / (rise - 2)});
    }
    put(mount, extrude(symmetric({{13.5F, -7}, {13.5F, 1}, {10, 4.5F}}), 56, {.bevel = 1}));
    for (const float z : spreadEvenly(2, 30)) {
        addScrew(onLeft(mount, {-13.5F, -2.8F, z}), 3.4F);
        addKnob(onRight(mount, {13.5F, -2, z}), 5, 5);
    }
}

/// The carrier shows in the port, and its handle runs in the slot on the left.
void addBolt(const PartList& rifle) {
    const PartList bolt =
        rifle.at({0, kPort.y, kPort.x}).node("bolt", Value::table({{"travel", 0.072}}));
    put(bolt.with(kPolished), alongZ(cylinder(9.5F, 84, 12, 1))).at({4.5F, 0, 0});
    put(bolt.with(kPolished), block({-13.5F, -1, -50}, {-10, 7, 44}, 0)).shade(0.5F);
    const PartList handle = onLeft(bolt.with(kParkerised), {-13, 3, -40});
    put(handle, spindle({{3, 0},
                         {3, 9},
                         {5.6F, 11},
                         {5.6F, 14},
                         {4.8F, 15},
                         {5.6F, 16},
                         {5.6F, 19},
                         {4.8F, 20},
                         {5.6F, 21},
                         {5.6F, 24},
                         {4, 26},
                         {0, 26}},
                        12))
        .shade(1.5F);
    rifle.at({kReceiverSide, kPort.y, kPort.x}).node("port");
    rifle.at({-42, -34, -108}, radians(8), 0, radians(-18)).node("bolt_hold");
}

void addMagazine(const PartList& rifle) {
    constexpr float kCurveRadius = 420;
    constexpr float kLength = 180;
    constexpr vec2 kSection(24, 62);
    const PartList magazine = rifle.with(kPolymer).at(kMagazineTop).node("magazine");
    // The frame `depth` down the magazine's curve.
    const auto along = [](float depth) {
        return translation({0, 0, -kCurveRadius}) * orientation(0, depth / kCurveRadius) *
               translation({0, 0, kCurveRadius});
    };
    std::vector<std::vector<vec3>> rings;
    for (const float offset : spreadEvenly(7, kLength)) {
        std::vector<vec3>& ring = rings.emplace_back();
        for (const vec2 point : roundedRectangle(kSection, 4)) {
            ring.push_back(transformPoint(along(offset + kLength / 2), {point.x, 0, point.y}));
        }
    }
    put(magazine, loft(rings)).paint(kMagazinePaint);
    for (const float offset : spreadEvenly(6, 92)) {
        const PartList rib = magazine.within(along(120 + offset));
        put(rib, chamferBox({kSection.x + 2.4F, 4, kSection.y + 2}, 1.1F)).paint(kMagazinePaint);
        if (offset < 40) {
            put(rib.with(kShadow), box({kSection.x + 0.4F, 14, 12})).at({0, -9, 12});
            for (const float y : {-6.0F, -12.4F}) {
                put(rib.with(kBrass), chamferBox({kSection.x + 1.2F, 5, 9}, 1.5F)).at({0, y, 12});
            }
        }
    }
    put(magazine.with(kShadow), block({-7, 0, -28}, {7, 0.4F, 28}, 0));
    for (const PartList& side : magazine.bothSides()) {
        put(side, chamferBox({5, 7, 38}, 1.5F)).at({9, 2, 11}).paint(kMagazinePaint);
        for (const float z : spreadEvenly(3, 36)) {
            put(side.within(along(34)), chamferBox({2, 58, 7}, 0.8F))
                .at({kSection.x / 2, 0, z})
                .paint(kMagazinePaint);
        }
    }
    put(magazine.within(along(kLength)), roundedBox({29, 11, 70}, 3));
    magazine.within(along(128)).at({0, 0, -14}).node("magazine_hold");

    const PartList round = magazine.at({0, 3, 0}).node("round");
    put(round.with(kBrass),
        spindle({{3.1F, -16}, {3.1F, -11}, {4.6F, -8}, {4.8F, 24}, {4, 25}, {4.8F, 28}, {0, 28}},
                10));
    put(round.with(kBrass), spindle({{0, -29}, {1.8F, -24}, {2.85F, -16}}, 10))
        .shade({1, 0.62F, 0.55F});
}

void buildRifle(const PartList& parts, const Value& /*params*/, Random& random) {
    const PartList rifle = inMillimetres(parts);
    addUpperReceiver(rifle, random);
    addLowerReceiver(rifle, random);
    addRail(rifle);
    addHandguard(rifle);
    addBarrel(rifle);
    addGrips(rifle);
    addStock(rifle);
    addTorch(rifle);
    addIronSight(rifle.at({0, kRailTop, 62}));
    addIronSight(rifle.at({0, kRailTop, kHandguardFront + 24}, kPi));
    addSight(rifle);
    addBolt(rifle);
    addMagazine(rifle);
}

}  // namespace

std::vector<kinds::mesh::Prop> rifleProps() {
    return {{"rifle", "The player's suppressed carbine, with a red-dot sight", {}, buildRifle, 0}};
}

}  // namespace salt::library::actors
