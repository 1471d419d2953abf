#include "baker/library/actors/robots.hpp"

#include <algorithm>

#include "baker/library/actors/millimetre_parts.hpp"
#include "common/math/exact.hpp"

// Both machines fill the shapes of runtime/shooter/sim/anatomy.hpp. Bones named plate_N carry
// armour that is shot away, in that order.
namespace salt::library::actors {
namespace {

using namespace geometry;
using namespace props;

constexpr Finish kArmour{
    .material = "robot_armour", .paint = 0xD5D6D0, .wear = 0.15F, .paintable = true};
constexpr Finish kTrim{.material = "robot_armour", .paint = 0xE0641A, .wear = 0.2F};
constexpr Finish kSlate{.material = "robot_armour", .paint = 0x3A4047, .wear = 0.8F};
constexpr Finish kFrame{.material = "robot_frame", .shade = 0.55F, .wear = 1.2F};
constexpr Finish kPiston{.material = "robot_frame", .shade = 3.6F, .clean = true};
constexpr Finish kSoot{.material = "robot_frame", .shade = 0.1F, .clean = true};
constexpr Finish kEye = glowing("robot_eye");
constexpr Finish kPilotLight{
    .material = "robot_eye", .shade = 0.3F, .clean = true, .castsShadow = false};

constexpr Loft kFaceted{.creaseAngle = radians(24)};

/// A cross-section of a hull.
struct Rib {
    float z = 0;
    float halfWidth = 0;
    float bottom = 0;
    float top = 0;
};

/// `section` spans -1 to 1 both ways, and is stretched over each rib.
Mesh hullOf(const Outline& section, const std::vector<Rib>& ribs, const Loft& options = kFaceted) {
    std::vector<Station> stations;
    for (const Rib& rib : ribs) {
        stations.push_back(
            {{0, (rib.top + rib.bottom) / 2, rib.z}, {rib.halfWidth, (rib.top - rib.bottom) / 2}});
    }
    return loft(section, stations, options);
}

Outline keeledSection() {
    return symmetric({{0.4F, -1}, {1, -0.15F}, {1, 0.5F}, {0.55F, 1}});
}

Outline roofSection() {
    return symmetric({{1, -1}, {0.94F, 0.1F}, {0.5F, 1}});
}

Mesh plate(const Outline& outline, float width) {
    return sideProfile(outline, width, {.bevel = std::min(width * 0.3F, 9.0F)});
}

/// A drum on an axle along X, with a bright hub.
void addMotor(const PartList& parts, float radius, float width) {
    put(parts.with(kFrame), alongX(cylinder(radius, width, 12, radius * 0.12F)));
    put(parts.with(kPiston), alongX(cylinder(radius * 0.42F, width + 10, 8)));
}

/// A lens that looks along -Z out of a stepped barrel, with a ring of light round it.
void addEye(const PartList& parts, float radius) {
    const PartList eye = parts.within(scaling(vec3(radius / 100)));
    put(eye.with(kFrame),
        spindle({{0, 10}, {112, 10}, {120, -22}, {134, -22}, {142, 0}, {142, 90}, {0, 90}}, 16));
    put(eye.with(kEye), spindle({{0, -20}, {34, -13}, {58, 8}}, 12))
        .coarse(0.025F, alongZ(cylinder(95, 40, 6)));
    put(eye.with(kPilotLight), spindle({{84, 6}, {104, 0}}, 16));
    parts.node("eye");
}

/// A gun that fires along -Z, with its muzzle `length` ahead of the pivot.
void addGun(const PartList& gun, float length) {
    put(gun.with(kSlate), hullOf(keeledSection(), {{-length * 0.45F, 26, -22, 24},
                                                   {-length * 0.3F, 44, -40, 40},
                                                   {90, 44, -40, 40},
                                                   {130, 30, -20, 30}}));
    put(gun.with(kFrame), spindle({{0, 20 - length},
                                   {11, 20 - length},
                                   {11, -length},
                                   {22, -length},
                                   {22, 55 - length},
                                   {13, 62 - length},
                                   {13, 0},
                                   {0, 0}},
                                  8));
    for (const float z : spreadEvenly(3, length * 0.16F)) {
        put(gun.with(kPilotLight), alongZ(cylinder(19, 9, 8))).at({0, 0, z - length * 0.6F});
    }
    gun.at({0, 0, -length}).node("muzzle");
}

// ---- The hound

constexpr float kThigh = 370;
constexpr float kShin = 390;
constexpr float kPawRadius = 38;
constexpr vec3 kHoundMiddle(0, 740, 0);

/// Three joints: the hip swings the leg out, the thigh forward, and the knee folds it. The bones
/// hang along -Y. Front knees point back and hind ones forward.
void addLeg(const PartList& body, const std::string& name, float side, float end) {
    constexpr float kHipDrop = 60;
    constexpr float kHipToThigh = 100;
    const float height = kHoundMiddle.y - kHipDrop - kPawRadius;
    const auto angleOpposite = [&](float opposite, float beside) {
        return exact::acos((beside * beside + height * height - opposite * opposite) /
                           (2 * beside * height));
    };
    const float thighAngle = angleOpposite(kShin, kThigh);
    const float kneeAngle = thighAngle + angleOpposite(kThigh, kShin);
    // The parts are those of the right hind leg.
    const mat4 mirror = scaling({side, 1, end});

    const PartList hip = body.at({150 * side, -kHipDrop, 410 * end}).bone(name + "_hip");
    put(hip.with(kFrame), alongZ(cylinder(66, 190, 10, 10)));
    const PartList thighBone =
        hip.at({kHipToThigh * side, 0, 0}, 0, thighAngle * end).bone(name + "_thigh");
    const PartList thigh = thighBone.within(mirror);
    addMotor(thigh.at({-12, 0, 0}), 82, 84);
    put(thigh.with(kFrame), plate({{-46, 0}, {46, 0}, {28, -kThigh}, {-28, -kThigh}}, 50));
    const Outline haunch = {{-92, 52},  {-40, 104}, {56, 100},   {104, 30},
                            {78, -110}, {30, -290}, {-38, -300}, {-88, -90}};
    put(thigh.with(kArmour), sideProfile(haunch, 34, {.holes = {circle(44, 10)}, .bevel = 11}))
        .at({36, 0, 0});
    put(thigh.with(kTrim), plate({{-66, -150}, {56, -120}, {46, -166}, {-56, -196}}, 8))
        .at({53, 0, 0});
    put(thigh.with(kPiston), rod({0, -90, 74}, {0, -kThigh + 20, 52}, 9));
    put(thigh.with(kFrame), rod({0, -60, 76}, {0, -220, 63}, 17));

    const PartList shinBone =
        thighBone.at({0, -kThigh, 0}, 0, -kneeAngle * end).bone(name + "_shin");
    const PartList shin = shinBone.within(mirror);
    addMotor(shin, 46, 76);
    put(shin.with(kSlate),
        plate({{-34, 50}, {20, 60}, {44, -60}, {22, -220}, {-14, -230}, {-40, -70}}, 46));
    put(shin.with(kPiston), rod({0, -200, 2}, {0, -kShin, 0}, 12));
    put(shin.with(kFrame), cone(27, 18, 80, 8)).at({0, 52 - kShin, 0});
    put(shin.with(kSoot), sphere(kPawRadius, 8)).scaled({1.1F, 1, 1}).at({0, -kShin, 0});
    shinBone.at({0, -kShin, 0}).bone(name + "_foot");
}

void addHoundHead(const PartList& body) {
    put(body.with(kFrame), alongZ(cylinder(78, 160, 10))).at({0, 60, -480});
    const PartList head = body.at({0, 80, -540}).bone("head");
    put(head.with(kSlate),
        hullOf(keeledSection(), {{-170, 92, -88, 72}, {-60, 122, -116, 92}, {40, 92, -76, 76}}));
    put(head.with(kArmour),
        hullOf(roofSection(),
               {{-285, 58, 58, 76}, {-190, 116, 34, 108}, {-50, 142, 0, 134}, {56, 112, 30, 112}}));
    put(head.with(kTrim),
        hullOf(roofSection(),
               {{-270, 14, 70, 84}, {-190, 24, 90, 111}, {-50, 28, 110, 137}, {50, 24, 100, 116}}));
    addEye(head.at({0, -14, -205}), 62);
    for (const PartList& side : head.bothSides()) {
        // Swept ears, cheeks, and the tusks that it rams with.
        put(side.with(kSlate), plate({{-50, 0}, {40, -10}, {150, 130}, {110, 128}}, 14))
            .at({96, 96, 0})
            .rolled(-0.3F);
        put(side.with(kArmour),
            plate({{-160, -20}, {-30, -6}, {20, -60}, {-50, -112}, {-150, -84}}, 20))
            .at({116, 0, 0})
            .yawed(0.16F);
        put(side.with(kFrame),
            plate({{-40, -96}, {-80, -146}, {-230, -146}, {-310, -84}, {-216, -110}}, 24))
            .at({62, 0, 0})
            .shade(2.5F);
    }
}

void addHoundTorso(const PartList& body) {
    put(body.with(kFrame), hullOf(keeledSection(), {{-500, 110, -90, 110},
                                                    {-380, 160, -190, 160},
                                                    {-100, 170, -210, 160},
                                                    {120, 120, -100, 120},
                                                    {440, 140, -130, 130},
                                                    {560, 90, -50, 90}}));
    put(body.with(kArmour), hullOf(roofSection(), {{-490, 140, 80, 160},
                                                   {-380, 214, 60, 214},
                                                   {-120, 222, 50, 206},
                                                   {-20, 170, 70, 168}}));
    put(body.with(kSlate), hullOf(keeledSection(), {{-520, 60, -130, -40},
                                                    {-420, 110, -226, -60},
                                                    {-140, 120, -246, -80},
                                                    {20, 70, -170, -80}}));
    for (const float z : spreadEvenly(4, 180)) {
        put(body.with(kSlate), extrude(octagon({290, 270}, 74), 26, {.bevel = 6}))
            .at({0, 10, 110 + z});
    }
    const PartList rump = body.bone("plate_2");
    put(rump.with(kArmour),
        hullOf(
            roofSection(),
            {{210, 150, 70, 156}, {300, 200, 56, 186}, {480, 190, 56, 170}, {610, 96, 50, 104}}));
    put(rump.with(kTrim),
        hullOf(roofSection(), {{300, 40, 150, 190}, {480, 38, 140, 174}, {600, 24, 90, 113}}));
    put(body.with(kFrame), rod({0, 90, 560}, {0, 170, 660}, 14));
    put(body.with(kFrame), rod({0, 170, 660}, {0, 430, 790}, 5, 4));
    put(body.with(kPilotLight), chamferBox({110, 20, 14}, 4)).at({0, 20, 562});

    int flank = 0;
    for (const PartList& side : body.bothSides()) {
        const PartList ribs =
            side.bone("plate_" + std::to_string(flank++)).at({196, 0, 0}, 0, 0, -0.16F);
        put(ribs.with(kArmour),
            plate({{-290, 36}, {-30, 36}, {30, -30}, {-70, -160}, {-250, -170}, {-290, -110}}, 30));
        for (const float z : spreadEvenly(4, 108)) {
            put(ribs.with(kSoot), box({4, 84, 15})).at({15, -84, z - 160}).pitched(0.45F);
        }
        put(side.with(kPilotLight), box({10, 13, 220})).at({217, 46, -210});
        for (const float y : {-30.0F, -74.0F}) {
            put(side.with(kTrim),
                tube({{150, y, -120}, {160, y - 20, 100}, {130, y, 320}}, 11, 5, 80))
                .shade(0.6F);
        }
    }
}

void buildHound(const PartList& parts, const Value& /*params*/, Random& /*random*/) {
    const PartList body = inMillimetres(parts).at(kHoundMiddle).bone("body");
    addHoundTorso(body);
    addHoundHead(body);
    put(body.with(kFrame), cone(84, 54, 90, 10)).at({0, 240, -160});
    const PartList gun = body.at({0, 320, -160}).bone("gun");
    addGun(gun, 340);
    put(gun.with(kTrim), alongX(cylinder(52, 54, 10, 8))).at({-68, -4, 30});
    addLeg(body, "front_left", -1, -1);
    addLeg(body, "front_right", 1, -1);
    addLeg(body, "hind_left", -1, 1);
    addLeg(body, "hind_right", 1, 1);
}

// ---- The gull

constexpr float kRotorRadius = 205;
constexpr vec3 kRotorPlace(480, 80, 420);

void addRotor(const PartList& body, int index, float side, float end) {
    const std::string number = std::to_string(index);
    const PartList duct = body.at(kRotorPlace * vec3(side, 1, end)).bone("duct_" + number);
    const float inner = kRotorRadius + 6;
    const std::vector<vec2> wall = {{inner, -38},     {inner + 12, -38}, {inner + 26, 14},
                                    {inner + 16, 38}, {inner, 26},       {inner, -38}};
    put(duct.with(kSlate), turned(wall, 20));
    // A bumper on the outer quarter.
    const std::vector<vec2> bumper = {{inner + 14, -36}, {inner + 34, 14}, {inner + 18, 43}};
    put(duct.with(end < 0 ? kTrim : kArmour).within(scaling({side, 1, end})),
        lathe(bumper, 7, radians(126)))
        .yawed(radians(-18));
    put(duct.with(kFrame), turned({{0, -74}, {30, -62}, {42, -30}, {42, 0}, {0, 0}}, 8));
    put(duct.with(kPilotLight), sphere(17, 6)).at({0, -74, 0});
    for (const float angle : anglesAround(3)) {
        put(duct.with(kFrame).at(vec3(0), angle), block({-7, -36, 0}, {7, -18, inner + 4}, 0));
    }
    const PartList rotor =
        duct.at({0, 10, 0})
            .bone("rotor_" + number, Value::table({{"radius", kRotorRadius * kMillimetre}}));
    put(duct.with(kPiston), cone(26, 8, 36, 8)).at({0, 18, 0});
    for (const float angle : anglesAround(3)) {
        const Outline blade = {
            {-10, 14}, {12, 14}, {30, 90}, {12, kRotorRadius}, {-14, kRotorRadius - 8}, {-22, 80}};
        put(rotor.with(kSlate), planProfile(blade, 4)).rolled(0.25F).yawed(angle);
    }
}

/// A cranked wing from the shoulder out to a duct.
void addWing(const PartList& side, float end) {
    struct Chord {
        vec3 middle;
        float length;
        float thickness;
    };
    const auto wing = [&](const std::vector<Chord>& chords) {
        std::vector<std::vector<vec3>> rings;
        for (const Chord& chord : chords) {
            std::vector<vec3>& ring = rings.emplace_back();
            for (const vec2 point :
                 Outline{{-1, 0}, {-0.55F, 1}, {0.3F, 0.8F}, {1, 0}, {-0.4F, -0.7F}}) {
                ring.push_back(chord.middle * vec3(1, 1, end) +
                               vec3(0, point.y * chord.thickness, point.x * chord.length) / 2.0F);
            }
        }
        return loft(rings, kFaceted);
    };
    const Chord wrist{{290, 150, 210}, 170, 44};
    put(side.with(kArmour), wing({{{90, 50, 110}, 250, 90}, wrist}));
    put(side.with(kSlate), wing({wrist, {{450, 104, 204}, 70, 28}, {{560, 86, 216}, 30, 16}}));
    put(side.with(kFrame),
        rod({120, -50, 130 * end}, {kRotorPlace.x, 36, kRotorPlace.z * end}, 14));
}

void addGullBody(const PartList& body) {
    const Outline section =
        symmetric({{0.3F, -1}, {0.8F, -0.62F}, {1, 0}, {0.82F, 0.62F}, {0.34F, 1}});
    put(body.with(kArmour), hullOf(section,
                                   {{-400, 70, 10, 110},
                                    {-300, 140, -60, 150},
                                    {-150, 200, -160, 150},
                                    {60, 205, -170, 140},
                                    {280, 130, -80, 110},
                                    {470, 44, 20, 84}},
                                   {.creaseAngle = radians(30)}));
    // A seabird's beak, which shades the eye.
    put(body.with(kTrim),
        hullOf(keeledSection(), {{-620, 6, -6, 10}, {-560, 30, 22, 66}, {-390, 66, 24, 106}}))
        .paint(0xE2A51A);
    put(body.with(kFrame), hullOf(roofSection(), {{-200, 90, 110, 156}, {200, 90, 90, 146}}));
    put(body.bone("plate_0").with(kSlate),
        hullOf(roofSection(), {{-280, 60, 130, 158}, {-150, 130, 110, 190}, {10, 136, 104, 186}}));
    put(body.bone("plate_1").with(kSlate),
        hullOf(roofSection(), {{24, 136, 100, 184}, {200, 110, 84, 160}, {380, 40, 80, 108}}));
    const PartList tail = body.bone("plate_2");
    for (const PartList& side : tail.bothSides()) {
        const PartList fin = side.at({30, 70, 400}, 0, 0, radians(-52));
        put(fin.with(kArmour), plate({{-90, 0}, {60, 0}, {170, 130}, {60, 130}}, 14));
        put(fin.with(kSlate), plate({{60, 130}, {170, 130}, {240, 210}, {180, 200}}, 14));
    }
    for (const PartList& side : body.bothSides()) {
        addWing(side, -1);
        addWing(side, 1);
        put(side.with(kPilotLight), box({10, 14, 200})).at({200, -24, -45});
        put(side.with(kFrame),
            bentPipe({{110, -120, -60}, {170, -236, -20}, {170, -236, 220}, {90, -90, 240}}, 9, 40,
                     5));
    }
}

void buildGull(const PartList& parts, const Value& params, Random& /*random*/) {
    keepOffGround(parts, params);
    const PartList body = inMillimetres(parts).bone("body");
    addGullBody(body);
    const PartList head = body.at({0, -80, -350}).bone("head");
    put(head.with(kSlate), sphere(112, 12));
    addEye(head.at({0, 0, -116}), 60);
    put(body.with(kFrame), cone(36, 60, 90, 8)).at({0, -196, -90});
    addGun(body.at({0, -260, -90}).bone("gun"), 270);
    int index = 0;
    for (const vec2 corner : {vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(1, 1)}) {
        addRotor(body, index++, corner.x, corner.y);
    }
}

}  // namespace

std::vector<kinds::mesh::Prop> robotProps() {
    return {{"hound", "A four-legged security robot, as a skin", {}, buildHound, 0.5},
            {"gull", "A four-rotor security drone, as a skin", {}, buildGull, 0.35}};
}

}  // namespace salt::library::actors
