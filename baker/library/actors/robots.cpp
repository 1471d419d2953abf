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

/// A cross-section of a hull, written below as {z, half width, bottom, top}.
struct Rib {
    float z = 0;
    float halfWidth = 0;
    float bottom = 0;
    float top = 0;
};

using Ribs = std::vector<Rib>;

/// `section` spans -1 to 1 both ways, and is stretched over each rib.
Mesh hullOf(const Outline& section, const Ribs& ribs, const Loft& options = kFaceted) {
    std::vector<Station> stations;
    for (const Rib& rib : ribs) {
        stations.push_back(
            {{0, (rib.top + rib.bottom) / 2, rib.z}, {rib.halfWidth, (rib.top - rib.bottom) / 2}});
    }
    return loft(section, stations, options);
}

/// A hull that narrows to a keel.
Mesh keeled(const Ribs& ribs) {
    return hullOf(symmetric({{0.4F, -1}, {1, -0.15F}, {1, 0.5F}, {0.55F, 1}}), ribs);
}

/// A hull that is flat below, to lie on another.
Mesh roofed(const Ribs& ribs) {
    return hullOf(symmetric({{1, -1}, {0.94F, 0.1F}, {0.5F, 1}}), ribs);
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
    // In hundredths of the radius.
    const PartList eye = parts.within(scaling(vec3(radius / 100)));
    const Profile barrel = {{0, 10},  {112, 10}, {120, -22}, {134, -22},
                            {142, 0}, {142, 90}, {0, 90}};
    const Profile lens = {{0, -20}, {34, -13}, {58, 8}};
    const Profile ring = {{84, 6}, {104, 0}};
    put(eye.with(kFrame), spindle(barrel, 16));
    put(eye.with(kEye), spindle(lens, 12)).coarse(0.025F, alongZ(cylinder(95, 40, 6)));
    put(eye.with(kPilotLight), spindle(ring, 16));
    parts.node("eye");
}

/// A gun that fires along -Z, with its muzzle `length` ahead of the pivot.
void addGun(const PartList& gun, float length) {
    constexpr float kBore = 11;  // radii
    constexpr float kBarrel = 13;
    constexpr float kBrake = 22;
    const Ribs breech = {{-length * 0.45F, 26, -22, 24},
                         {-length * 0.3F, 44, -40, 40},
                         {90, 44, -40, 40},
                         {130, 30, -20, 30}};
    const Profile barrel = {
        {0, 20 - length},      {kBore, 20 - length},   {kBore, -length}, {kBrake, -length},
        {kBrake, 55 - length}, {kBarrel, 62 - length}, {kBarrel, 0},     {0, 0}};
    put(gun.with(kSlate), keeled(breech));
    put(gun.with(kFrame), spindle(barrel, 8));
    const Mesh coil = alongZ(cylinder(kBarrel + 6, 9, 8));
    for (const float z : spreadEvenly(3, length * 0.16F)) {
        put(gun.with(kPilotLight), coil).at({0, 0, z - length * 0.6F});
    }
    gun.at({0, 0, -length}).node("muzzle");
}

// ---- The hound

constexpr float kThigh = 370;
constexpr float kShin = 390;
constexpr float kPawRadius = 38;
constexpr vec3 kHoundMiddle(0, 740, 0);

/// Of the right hind leg: a strut under a striped haunch, and the ram that folds the knee.
void addThigh(const PartList& thigh) {
    constexpr float kHaunchX = 36;
    constexpr float kHaunchWidth = 34;
    const Outline strut = {{-46, 0}, {46, 0}, {28, -kThigh}, {-28, -kThigh}};
    const Outline haunch = {{-92, 52},  {-40, 104}, {56, 100},   {104, 30},
                            {78, -110}, {30, -290}, {-38, -300}, {-88, -90}};
    const Outline stripe = {{-66, -150}, {56, -120}, {46, -166}, {-56, -196}};
    addMotor(thigh.at({-12, 0, 0}), 82, 84);
    put(thigh.with(kFrame), plate(strut, 50));
    put(thigh.with(kArmour),
        sideProfile(haunch, kHaunchWidth, {.holes = {circle(44, 10)}, .bevel = 11}))
        .at({kHaunchX, 0, 0});
    put(thigh.with(kTrim), plate(stripe, 8)).at({kHaunchX + kHaunchWidth / 2, 0, 0});
    put(thigh.with(kPiston), rod({0, -90, 74}, {0, 20 - kThigh, 52}, 9));
    put(thigh.with(kFrame), rod({0, -60, 76}, {0, -220, 63}, 17));
}

void addShin(const PartList& shin) {
    constexpr vec3 kPaw(0, -kShin, 0);
    const Outline calf = {{-34, 50}, {20, 60}, {44, -60}, {22, -220}, {-14, -230}, {-40, -70}};
    const Mesh ankle = cone(27, 18, 80, 8);
    addMotor(shin, 46, 76);
    put(shin.with(kSlate), plate(calf, 46));
    put(shin.with(kPiston), rod({0, -200, 2}, kPaw, 12));
    put(shin.with(kFrame), ankle).at({0, kPaw.y + 52, 0});
    put(shin.with(kSoot), sphere(kPawRadius, 8)).scaled({1.1F, 1, 1}).at(kPaw);
}

/// Three joints: the hip swings the leg out, the thigh forward, and the knee folds it. The bones
/// hang along -Y. Front knees point back and hind ones forward.
void addLeg(const PartList& body, const std::string& name, float side, float end) {
    constexpr vec3 kHip(150, -60, 410);
    constexpr float kHipToThigh = 100;
    const float height = kHoundMiddle.y + kHip.y - kPawRadius;
    const auto angleOpposite = [&](float opposite, float beside) {
        return exact::acos((beside * beside + height * height - opposite * opposite) /
                           (2 * beside * height));
    };
    const float thighAngle = angleOpposite(kShin, kThigh);
    const float kneeAngle = thighAngle + angleOpposite(kThigh, kShin);
    const vec3 mirror(side, 1, end);
    const PartList hip = body.at(kHip * mirror).bone(name + "_hip");
    put(hip.with(kFrame), alongZ(cylinder(66, 190, 10, 10)));
    const PartList thigh =
        hip.at({kHipToThigh * side, 0, 0}, 0, thighAngle * end).bone(name + "_thigh");
    addThigh(thigh.within(scaling(mirror)));
    const PartList shin = thigh.at({0, -kThigh, 0}, 0, -kneeAngle * end).bone(name + "_shin");
    addShin(shin.within(scaling(mirror)));
    shin.at({0, -kShin, 0}).bone(name + "_foot");
}

void addHoundHead(const PartList& head) {
    const Ribs skull = {{-170, 92, -88, 72}, {-60, 122, -116, 92}, {40, 92, -76, 76}};
    const Ribs brow = {
        {-285, 58, 58, 76}, {-190, 116, 34, 108}, {-50, 142, 0, 134}, {56, 112, 30, 112}};
    const Ribs blaze = {
        {-270, 14, 70, 84}, {-190, 24, 90, 111}, {-50, 28, 110, 137}, {50, 24, 100, 116}};
    const Outline ear = {{-50, 0}, {40, -10}, {150, 130}, {110, 128}};
    const Outline cheek = {{-160, -20}, {-30, -6}, {20, -60}, {-50, -112}, {-150, -84}};
    const Outline tusk = {{-40, -96}, {-80, -146}, {-230, -146}, {-310, -84}, {-216, -110}};
    put(head.with(kSlate), keeled(skull));
    put(head.with(kArmour), roofed(brow));
    put(head.with(kTrim), roofed(blaze));
    addEye(head.at({0, -14, -205}), 62);
    for (const PartList& side : head.bothSides()) {
        put(side.with(kSlate), plate(ear, 14)).at({96, 96, 0}).rolled(-0.3F);
        put(side.with(kArmour), plate(cheek, 20)).at({116, 0, 0}).yawed(0.16F);
        put(side.with(kFrame), plate(tusk, 24)).at({62, 0, 0}).shade(2.5F);
    }
}

void addHoundTorso(const PartList& body) {
    const Ribs trunk = {{-500, 110, -90, 110}, {-380, 160, -190, 160}, {-100, 170, -210, 160},
                        {120, 120, -100, 120}, {440, 140, -130, 130},  {560, 90, -50, 90}};
    const Ribs withers = {
        {-490, 140, 80, 160}, {-380, 214, 60, 214}, {-120, 222, 50, 206}, {-20, 170, 70, 168}};
    const Ribs chest = {
        {-520, 60, -130, -40}, {-420, 110, -226, -60}, {-140, 120, -246, -80}, {20, 70, -170, -80}};
    put(body.with(kFrame), keeled(trunk));
    put(body.with(kArmour), roofed(withers));
    put(body.with(kSlate), keeled(chest));
    const Mesh waistRing = extrude(octagon({290, 270}, 74), 26, {.bevel = 6});
    for (const float z : spreadEvenly(4, 180)) {
        put(body.with(kSlate), waistRing).at({0, 10, 110 + z});
    }
}

/// The armour over the hips, an aerial for a tail, and a tail light.
void addRump(const PartList& body) {
    constexpr vec3 kTailRoot(0, 90, 560);
    constexpr vec3 kTailJoint(0, 170, 660);
    constexpr vec3 kTailTip(0, 430, 790);
    const Ribs armour = {
        {210, 150, 70, 156}, {300, 200, 56, 186}, {480, 190, 56, 170}, {610, 96, 50, 104}};
    const Ribs stripe = {{300, 40, 150, 190}, {480, 38, 140, 174}, {600, 24, 90, 113}};
    const PartList rump = body.bone("plate_2");
    put(rump.with(kArmour), roofed(armour));
    put(rump.with(kTrim), roofed(stripe));
    put(body.with(kFrame), rod(kTailRoot, kTailJoint, 14));
    put(body.with(kFrame), rod(kTailJoint, kTailTip, 5, 4));
    put(body.with(kPilotLight), chamferBox({110, 20, 14}, 4)).at({0, 20, kTailRoot.z + 2});
}

/// A plate with gills, a strip of light above it, and two hoses that run back to the hips.
void addFlank(const PartList& side, const std::string& bone) {
    constexpr float kThickness = 30;
    const Outline armour = {{-290, 36},  {-30, 36},    {30, -30},
                            {-70, -160}, {-250, -170}, {-290, -110}};
    const PartList flank = side.bone(bone).at({196, 0, 0}, 0, 0, -0.16F);
    put(flank.with(kArmour), plate(armour, kThickness));
    const Mesh gill = box({4, 84, 15});
    for (const float z : spreadEvenly(4, 108)) {
        put(flank.with(kSoot), gill).at({kThickness / 2, -84, z - 160}).pitched(0.45F);
    }
    put(side.with(kPilotLight), box({10, 13, 220})).at({217, 46, -210});
    for (const float y : {-30.0F, -74.0F}) {
        const Mesh hose = tube({{150, y, -120}, {160, y - 20, 100}, {130, y, 320}}, 11, 5, 80);
        put(side.with(kTrim), hose).shade(0.6F);
    }
}

void buildHound(const PartList& parts, const Value& /*params*/, Random& /*random*/) {
    constexpr vec3 kHead(0, 80, -540);
    constexpr vec3 kGun(0, 320, -160);
    const Mesh neck = alongZ(cylinder(78, 160, 10));
    const Mesh turret = cone(84, 54, 90, 10);
    const Mesh ammunitionDrum = alongX(cylinder(52, 54, 10, 8));
    const PartList body = inMillimetres(parts).at(kHoundMiddle).bone("body");
    addHoundTorso(body);
    addRump(body);
    addFlank(body.bothSides()[0], "plate_0");
    addFlank(body.bothSides()[1], "plate_1");
    put(body.with(kFrame), neck).at(kHead + vec3(0, -20, 60));
    addHoundHead(body.at(kHead).bone("head"));
    put(body.with(kFrame), turret).at(kGun - vec3(0, 80, 0));
    const PartList gun = body.at(kGun).bone("gun");
    addGun(gun, 340);
    put(gun.with(kTrim), ammunitionDrum).at({-68, -4, 30});
    addLeg(body, "front_left", -1, -1);
    addLeg(body, "front_right", 1, -1);
    addLeg(body, "hind_left", -1, 1);
    addLeg(body, "hind_right", 1, 1);
}

// ---- The gull

constexpr float kRotorRadius = 205;
constexpr vec3 kRotorPlace(480, 80, 420);

void addRotor(const PartList& body, int index, float side, float end) {
    constexpr float kInner = kRotorRadius + 6;
    constexpr float kRim = 38;  // above and below the duct's middle
    constexpr float kPodTip = -74;
    const Profile wall = {{kInner, -kRim},     {kInner + 12, -kRim}, {kInner + 26, 14},
                          {kInner + 16, kRim}, {kInner, 26},         {kInner, -kRim}};
    const Profile bumper = {{kInner + 14, 2 - kRim}, {kInner + 34, 14}, {kInner + 18, kRim + 5}};
    const Profile motorPod = {{0, kPodTip}, {30, -62}, {42, -30}, {42, 0}, {0, 0}};
    const Mesh spoke = block({-7, 2 - kRim, 0}, {7, -18, kInner + 4}, 0);
    const Mesh spinner = cone(26, 8, 36, 8);
    const Outline blade = {
        {-10, 14}, {12, 14}, {30, 90}, {12, kRotorRadius}, {-14, kRotorRadius - 8}, {-22, 80}};
    const std::string number = std::to_string(index);
    const PartList duct = body.at(kRotorPlace * vec3(side, 1, end)).bone("duct_" + number);
    put(duct.with(kSlate), turned(wall, 20));
    const PartList outerQuarter =
        duct.with(end < 0 ? kTrim : kArmour).within(scaling({side, 1, end}));
    put(outerQuarter, lathe(bumper, 7, radians(126))).yawed(radians(-18));
    put(duct.with(kFrame), turned(motorPod, 8));
    put(duct.with(kPilotLight), sphere(17, 6)).at({0, kPodTip, 0});
    for (const float angle : anglesAround(3)) {
        put(duct.with(kFrame).at(vec3(0), angle), spoke);
    }
    const PartList rotor =
        duct.at({0, 10, 0})
            .bone("rotor_" + number, Value::table({{"radius", kRotorRadius * kMillimetre}}));
    put(duct.with(kPiston), spinner).at({0, 18, 0});
    for (const float angle : anglesAround(3)) {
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
    const Outline aerofoil = {{-1, 0}, {-0.55F, 1}, {0.3F, 0.8F}, {1, 0}, {-0.4F, -0.7F}};
    const auto wing = [&](const std::vector<Chord>& chords) {
        std::vector<std::vector<vec3>> rings;
        for (const Chord& chord : chords) {
            std::vector<vec3>& ring = rings.emplace_back();
            for (const vec2 point : aerofoil) {
                ring.push_back(chord.middle * vec3(1, 1, end) +
                               vec3(0, point.y * chord.thickness, point.x * chord.length) / 2.0F);
            }
        }
        return loft(rings, kFaceted);
    };
    const Chord shoulder{{90, 50, 110}, 250, 90};
    const Chord wrist{{290, 150, 210}, 170, 44};
    const Chord hand{{450, 104, 204}, 70, 28};
    const Chord tip{{560, 86, 216}, 30, 16};
    put(side.with(kArmour), wing({shoulder, wrist}));
    put(side.with(kSlate), wing({wrist, hand, tip}));
    const Mesh strut = rod({120, -50, 130 * end}, {kRotorPlace.x, 36, kRotorPlace.z * end}, 14);
    put(side.with(kFrame), strut);
}

/// A seabird's, with a beak that shades the eye.
void addGullBody(const PartList& body) {
    const Outline section =
        symmetric({{0.3F, -1}, {0.8F, -0.62F}, {1, 0}, {0.82F, 0.62F}, {0.34F, 1}});
    const Ribs trunk = {{-400, 70, 10, 110},  {-300, 140, -60, 150}, {-150, 200, -160, 150},
                        {60, 205, -170, 140}, {280, 130, -80, 110},  {470, 44, 20, 84}};
    const Ribs beak = {{-620, 6, -6, 10}, {-560, 30, 22, 66}, {-390, 66, 24, 106}};
    const Ribs spine = {{-200, 90, 110, 156}, {200, 90, 90, 146}};
    const Ribs mantle = {{-280, 60, 130, 158}, {-150, 130, 110, 190}, {10, 136, 104, 186}};
    const Ribs rump = {{24, 136, 100, 184}, {200, 110, 84, 160}, {380, 40, 80, 108}};
    put(body.with(kArmour), hullOf(section, trunk, {.creaseAngle = radians(30)}));
    put(body.with(kTrim), keeled(beak)).paint(0xE2A51A);
    put(body.with(kFrame), roofed(spine));
    put(body.bone("plate_0").with(kSlate), roofed(mantle));
    put(body.bone("plate_1").with(kSlate), roofed(rump));
}

/// Two fins in a V, with dark tips.
void addGullTail(const PartList& tail) {
    constexpr vec2 kSeamFront(60, 130);
    constexpr vec2 kSeamBack(170, 130);
    constexpr float kThickness = 14;
    for (const PartList& side : tail.bothSides()) {
        const PartList fin = side.at({30, 70, 400}, 0, 0, radians(-52));
        put(fin.with(kArmour), plate({{-90, 0}, {60, 0}, kSeamBack, kSeamFront}, kThickness));
        put(fin.with(kSlate), plate({kSeamFront, kSeamBack, {240, 210}, {180, 200}}, kThickness));
    }
}

void buildGull(const PartList& parts, const Value& params, Random& /*random*/) {
    constexpr vec3 kHead(0, -80, -350);
    constexpr float kHeadRadius = 112;
    constexpr vec3 kGun(0, -260, -90);
    const Mesh skid =
        bentPipe({{110, -120, -60}, {170, -236, -20}, {170, -236, 220}, {90, -90, 240}}, 9, 40, 5);
    const Mesh turret = cone(36, 60, 90, 8);
    keepOffGround(parts, params);
    const PartList body = inMillimetres(parts).bone("body");
    addGullBody(body);
    addGullTail(body.bone("plate_2"));
    for (const PartList& side : body.bothSides()) {
        addWing(side, -1);
        addWing(side, 1);
        put(side.with(kPilotLight), box({10, 14, 200})).at({200, -24, -45});
        put(side.with(kFrame), skid);
    }
    const PartList head = body.at(kHead).bone("head");
    put(head.with(kSlate), sphere(kHeadRadius, 12));
    addEye(head.at({0, 0, -kHeadRadius - 4}), 60);
    put(body.with(kFrame), turret).at(kGun + vec3(0, 64, 0));
    addGun(body.at(kGun).bone("gun"), 270);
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
