#include "baker/library/actors/hands.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "baker/library/actors/millimetre_parts.hpp"
#include "common/math/exact.hpp"

// A hand is described as a right hand, with its wrist at the origin, its fingers toward -Z and its
// back toward +Y. The left is its mirror image. Both are built in the rifle's space.
namespace salt::library::actors {
namespace {

using namespace geometry;
using namespace props;

constexpr Finish kKnit{.material = "glove_fabric", .paint = 0x7F7F66, .paintable = true};
constexpr Finish kLeather{.material = "glove_hide", .paint = 0x917853};
constexpr Finish kPadding{.material = "glove_hide", .paint = 0x292A2B};
constexpr Finish kThread{.material = "glove_fabric", .paint = 0xB3A584};
constexpr Finish kKnuckleGuard{.material = "carbon_weave"};
constexpr Finish kSleeve{.material = "sleeve", .paint = 0x39464F};
constexpr Finish kReflectiveTape{.material = "sleeve", .paint = 0xC8681E};

using Ring = std::vector<vec3>;

struct Finger {
    vec3 knuckle{0};
    float radius = 0;
    std::array<float, 3> bones{};
};

/// From the index to the little finger. Each bends in its own plane, so none can enter another.
constexpr std::array<Finger, 4> kFingers = {{
    {{-31, 0, -87}, 10.2F, {44, 26, 17}},
    {{-10, 2, -91}, 10.4F, {48, 29, 18}},
    {{10.6F, 1, -87}, 9.9F, {45, 27, 17}},
    {{29.8F, -2, -79}, 9, {36, 21, 15}},
}};
constexpr bool areApart(const Finger& first, const Finger& second) {
    return second.knuckle.x - first.knuckle.x > first.radius + second.radius;
}
static_assert(areApart(kFingers[0], kFingers[1]) && areApart(kFingers[1], kFingers[2]) &&
              areApart(kFingers[2], kFingers[3]));

constexpr std::array<float, 4> kThumbRadii = {23, 16.5F, 12.5F, 11};
constexpr vec2 kWrist(31, 22);  // half its width and thickness
constexpr float kCuff = 62;     // from the wrist to where the sleeve is gathered

/// How a hand lies on its handle, in the handle's frame.
struct Hold {
    Handle handle;
    vec3 wrist{0};
    vec3 turn{0};  ///< yaw, pitch and roll, from standing thumb up with the fingers toward -Z
    std::array<vec3, 4> thumb{};
    vec3 elbow{0};

    mat4 handFrame() const {
        return translation(wrist) * orientation(turn.x, turn.y, turn.z - kQuarterTurn);
    }
};

constexpr Hold kFiringHold{.handle = kPistolGrip,
                           .wrist = {21, 0, 84},
                           .turn = {radians(-7), 0, 0},
                           .thumb = {{{14, 6, 66}, {-7, 30, 46}, {-22, 36, 20}, {-25, 31, -1}}},
                           .elbow = {130, -110, 330}};
constexpr Hold kSupportHold{.handle = kForegrip,
                            .wrist = {25, -13, 78},
                            .turn = {radians(-10), radians(13), radians(16)},
                            .thumb = {{{14, 4, 58}, {22, 40, 34}, {32, 57, 4}, {31, 64, -22}}},
                            .elbow = {150, -200, 260}};

/// A superellipse about `centre`, spanned by two half axes. Above 1, `boxiness` squares it off.
Ring ringOf(vec3 centre, vec3 across, vec3 up, int points, float boxiness = 1) {
    Ring ring;
    for (const float angle : anglesAround(points)) {
        const vec2 round = onCircle(1, angle);
        const auto squared = [&](float value) {
            return std::copysign(exact::pow(std::abs(value), 1 / boxiness), value);
        };
        ring.push_back(centre + across * squared(round.x) + up * squared(round.y));
    }
    return ring;
}

Mesh skinned(const std::vector<Ring>& rings) {
    return loft(rings, {.creaseAngle = radians(80)});
}

/// A digit through `joints`, with a round end. The glove rucks up at each bend.
Mesh digit(const std::vector<vec3>& joints, const std::vector<float>& radii) {
    constexpr int kBendSteps = 4;
    constexpr int kSides = 10;
    const std::vector<vec3> path = bentPath(joints, 13, kBendSteps);
    std::vector<Ring> rings;
    vec3 across = frameBetween(path[0], path[1])[0];
    vec3 heading(0);
    const auto addRing = [&](vec3 centre, float radius) {
        rings.push_back(
            ringOf(centre, across * radius, glm::cross(heading, across) * radius, kSides));
    };
    for (std::size_t at = 0; at < path.size(); ++at) {
        heading =
            glm::normalize(path[std::min(at + 1, path.size() - 1)] - path[at > 0 ? at - 1 : 0]);
        across = glm::normalize(across - heading * glm::dot(across, heading));
        const std::size_t joint = (at + kBendSteps) / (kBendSteps + 1);
        const bool rucked = (at + kBendSteps) % (kBendSteps + 1) % 2 == 1;
        if (at == 0) {
            addRing(path[0] - heading * (0.9F * radii[0]), 0.4F * radii[0]);
            addRing(path[0] - heading * (0.5F * radii[0]), 0.86F * radii[0]);
        }
        addRing(path[at], radii[joint] * (rucked ? 0.94F : 1));
    }
    for (const float angle : {0.5F, 0.95F, 1.35F}) {
        const vec2 dome = onCircle(radii.back(), angle);
        addRing(path.back() + heading * dome.y, dome.x);
    }
    return skinned(rings);
}

/// Darkens the flanks of a finger, where its neighbours keep the light off.
Mesh shadedBetween(Mesh mesh) {
    return recoloured(std::move(mesh), [](const MeshVertex& vertex) {
        return vec3(1 - 0.6F * vertex.normal.x * vertex.normal.x);
    });
}

/// Darkens the hollow of the hand, which the handle fills.
Mesh shadedInside(Mesh mesh) {
    return recoloured(std::move(mesh), [](const MeshVertex& vertex) {
        return vec3(1 - 0.8F * glm::smoothstep(0.0F, -0.8F, vertex.normal.y) *
                            glm::smoothstep(10.0F, -40.0F, vertex.position.z));
    });
}

/// A quilted pad on the back of the bone between two joints; `back` points out of it.
void addPad(const PartList& hand, vec3 from, vec3 to, vec3 back, float radius) {
    const vec3 along = glm::normalize(to - from);
    const vec3 across = glm::normalize(glm::cross(back, along));
    const PartList bone = hand.within({vec4(across, 0), vec4(glm::cross(along, across), 0),
                                       vec4(along, 0), vec4(glm::mix(from, to, 0.56F), 1)});
    const float length = glm::distance(from, to) * 0.46F;
    for (const float z : spreadEvenly(2, length / 2)) {
        put(bone.with(kPadding), chamferBox({radius * 1.25F, 6, length / 2}, 2))
            .at({0, radius - 1.8F, z});
    }
}

/// The joints of a finger that closes, bone by bone, until it meets the handle.
std::vector<vec3> closedOn(const Hold& hold, const Finger& finger) {
    constexpr float kTightest = radians(88);
    constexpr float kStep = radians(2);
    const float round = hold.handle.section.x / 2;
    const float straight = hold.handle.section.y / 2 - round;
    const auto touches = [&](vec3 point) {
        const vec3 held = transformPoint(hold.handFrame(), point);
        return glm::length(vec2(held.x, std::max(std::abs(held.z) - straight, 0.0F))) <
               round + 0.85F * finger.radius;
    };
    std::vector<vec3> joints = {finger.knuckle};
    float curl = 0;
    for (const float length : finger.bones) {
        const auto reach = [&](float share) {
            return joints.back() + lookDirection(0, -curl) * (length * share);
        };
        const float limit = curl + kTightest;
        while (curl < limit && !touches(reach(0.6F)) && !touches(reach(1))) {
            curl += kStep;
        }
        joints.push_back(reach(1));
    }
    return joints;
}

void addFinger(const PartList& hand, const Hold& hold, const Finger& finger) {
    const std::vector<vec3> joints = closedOn(hold, finger);
    const float radius = finger.radius;
    put(hand.with(kLeather),
        shadedBetween(digit(joints, {radius, radius, radius * 0.94F, radius * 0.86F})));
    for (std::size_t bone = 0; bone < 2; ++bone) {
        const vec3 back = glm::cross(vec3(1, 0, 0), joints[bone + 1] - joints[bone]);
        addPad(hand, joints[bone], joints[bone + 1], back, radius);
    }
}

/// Three nodes that rest along the receiver. Each turns about its X by `pull` to reach the trigger.
void addTriggerFinger(const PartList& hand) {
    constexpr std::array<float, 3> kResting = {radians(-20), radians(-6), radians(-4)};
    constexpr std::array<float, 3> kPulling = {radians(-22), radians(-72), radians(-28)};
    const Finger& finger = kFingers[0];
    PartList joint = hand.at(finger.knuckle, radians(14));
    for (std::size_t bone = 0; bone < finger.bones.size(); ++bone) {
        const float radius = finger.radius * (1 - 0.06F * static_cast<float>(bone));
        const vec3 end(0, 0, -finger.bones[bone]);
        joint = joint.at(vec3(0), 0, kResting[bone])
                    .node("trigger_finger_" + std::to_string(bone),
                          Value::table({{"pull", kPulling[bone] - kResting[bone]}}));
        put(joint.with(kLeather), digit({vec3(0), end}, {radius, radius * 0.94F}));
        if (bone < 2) {
            addPad(joint, vec3(0), end, {0, 1, 0}, radius);
        }
        joint = joint.at(end);
    }
}

struct PalmSection {
    float z = 0;
    vec2 half{0};
};
constexpr std::array<PalmSection, 7> kPalm = {{{14, {27, 19}},
                                               {0, {29, 20}},
                                               {-18, {35, 20}},
                                               {-42, {41, 18.5F}},
                                               {-66, {42.5F, 16}},
                                               {-84, {42, 13.5F}},
                                               {-94, {37, 8}}}};
constexpr float kPalmBoxiness = 1.35F;

/// The back of the hand falls away to either side, and the knuckles stand in an arc.
vec3 arched(vec3 point) {
    const float aside = (point.x + 6) / 40;
    return point + vec3(0, -4, 9) * (aside * aside * glm::smoothstep(-10.0F, -90.0F, point.z));
}

/// The point on the back of the hand above (x, z).
vec3 onBackOfHand(float x, float z) {
    std::size_t next = 1;
    while (next + 1 < kPalm.size() && kPalm[next].z > z) {
        ++next;
    }
    const float share = (z - kPalm[next - 1].z) / (kPalm[next].z - kPalm[next - 1].z);
    const vec2 half = glm::mix(kPalm[next - 1].half, kPalm[next].half, share);
    const float power = 2 * kPalmBoxiness;
    return arched(
        {x, half.y * exact::pow(1 - exact::pow(std::abs(x) / half.x, power), 1 / power), z});
}

void addStitches(const PartList& hand, vec2 from, vec2 to) {
    const int count = piecesIn(glm::distance(from, to), 4.5F);
    for (const float offset : spreadEvenly(count, 1)) {
        const vec2 start = glm::mix(from, to, offset + 0.5F);
        const vec2 end = start + glm::normalize(to - from) * 2.8F;
        put(hand.with(kThread),
            rod(onBackOfHand(start.x, start.y), onBackOfHand(end.x, end.y), 0.6F, 3));
    }
}

/// Knit on the side of the plane through `seam` that `outward` points to, and leather on the other.
void addSewn(const PartList& parts, const Mesh& mesh, vec3 seam, vec3 outward) {
    const float offset = glm::dot(seam, outward);
    put(parts.with(kKnit), clippedAt(mesh, -outward, -offset));
    put(parts.with(kLeather), clippedAt(mesh, outward, offset));
}

void addPalm(const PartList& hand) {
    std::vector<Ring> rings;
    for (const PalmSection& section : kPalm) {
        Ring& ring = rings.emplace_back(ringOf({0, 0, section.z}, {section.half.x, 0, 0},
                                               {0, section.half.y, 0}, 20, kPalmBoxiness));
        std::ranges::transform(ring, ring.begin(), arched);
    }
    addSewn(hand, shadedInside(skinned(rings)), {0, -2, 0}, {0, 1, 0});

    constexpr float kKnuckles = -80;
    const auto ridge = [&](const std::vector<vec2>& places, float radius) {
        std::vector<vec3> path;
        for (const vec2 place : places) {
            path.push_back(onBackOfHand(place.x, place.y) - vec3(0, radius * 0.35F, 0));
        }
        put(hand.with(kPadding), digit(path, std::vector<float>(path.size(), radius)));
    };
    ridge({{-31, kKnuckles + 2}, {-10, kKnuckles}, {10, kKnuckles}, {30, kKnuckles + 2}}, 9);
    for (const Finger& finger : kFingers) {
        const float x = finger.knuckle.x;
        put(hand.with(kKnuckleGuard), sphere(10, 10))
            .scaled({0.92F, 0.7F, 1.25F})
            .at(onBackOfHand(x, kKnuckles) + vec3(0, 2.5F, 0));
        ridge({{x * 0.55F, -28}, {x * 0.8F, -58}}, 3.6F);
    }
    const Mesh heel = digit({{4, -4, -12}, {18, -8, -36}, {26, -5, -66}}, {19, 18, 12});
    put(hand.with(kLeather), shadedInside(heel));
    addStitches(hand, {-24, -18}, {-34, -62});
    addStitches(hand, {24, -18}, {34, -62});
    addStitches(hand, {-22, -17}, {20, -17});
}

void addThumb(const PartList& handle, const Hold& hold) {
    const auto& joints = hold.thumb;
    const Mesh thumb =
        digit({joints.begin(), joints.end()}, {kThumbRadii.begin(), kThumbRadii.end()});
    const vec3 normal = glm::normalize(glm::cross(joints[1] - joints[0], joints[3] - joints[1]));
    const vec3 back = normal.x + normal.y > 0 ? normal : -normal;
    addSewn(handle, thumb, joints[1] - back * 2.0F, back);
    const vec3 web = transformPoint(hold.handFrame(), kFingers[0].knuckle + vec3(3, -3, 22));
    put(handle.with(kKnit), digit({glm::mix(joints[0], joints[1], 0.75F), web}, {13, 12}))
        .shade(0.8F);
    for (std::size_t bone = 1; bone < 3; ++bone) {
        addPad(handle, joints[bone], joints[bone + 1], back,
               (kThumbRadii[bone] + kThumbRadii[bone + 1]) / 2);
    }
}

/// A band round the arm, whose profile is (millimetres proud of the wrist, z).
Mesh band(const Profile& profile) {
    std::vector<Ring> rings;
    for (const vec2 point : profile) {
        rings.push_back(
            ringOf({0, 0, point.y}, {kWrist.x + point.x, 0, 0}, {0, kWrist.y + point.x, 0}, 18));
    }
    return loft(rings);
}

/// A waterproof sleeve, gathered at the cuff, whose folds run slantwise round the arm.
Mesh sleeve(float from, float to, float proud, std::uint32_t seed) {
    const auto fold = [&](vec3 point) {
        const vec3 slanted(point.x / 42, point.y / 42,
                           (point.z + 0.45F * point.x - 0.3F * point.y) / 21);
        return (0.45F - std::abs(noise(slanted, seed))) *
               glm::smoothstep(kCuff - 6, kCuff + 22, point.z);
    };
    std::vector<Ring> rings;
    for (float z = from; z <= to; z += z < 220 ? 6.0F : 30.0F) {
        const vec2 half = kWrist + proud + 3.0F +
                          vec2(6, 9) * glm::smoothstep(kCuff, kCuff + 30, z) +
                          vec2(0.045F, 0.06F) * (z - kCuff);
        Ring& ring = rings.emplace_back(ringOf({0, 0, z}, {half.x, 0, 0}, {0, half.y, 0}, 20));
        for (vec3& point : ring) {
            point += glm::normalize(vec3(point.x, point.y, 0)) * (11 * fold(point));
        }
    }
    return recoloured(skinned(rings), [&](const MeshVertex& vertex) {
        return vec3(0.9F + 1.2F * fold(vertex.position));
    });
}

/// It runs along +Z from the wrist, about which the game turns it toward the elbow.
void addForearm(const PartList& arm, Random& random) {
    constexpr float kHem = 44;
    constexpr float kLength = 520;
    const Profile gauntlet = {{-14, -20}, {-5, -12}, {-1, 0}, {0, 12}, {-1, kHem}, {0, kCuff + 4}};
    const Profile strap = {{0, 8}, {2.6F, 10}, {2.6F, 30}, {0, 32}};
    const Profile cuff = {{0, kHem}, {4.5F, kHem + 1}, {5.5F, 50}, {5.5F, kCuff}, {3, kCuff + 4}};
    put(arm.with(kKnit), band(gauntlet));
    put(arm.with(kPadding), band(strap));
    put(arm.with(kSleeve), band(cuff)).shade(0.6F);
    const std::uint32_t seed = random.next();
    put(arm.with(kSleeve), sleeve(kCuff, kLength, 0, seed));
    put(arm.with(kReflectiveTape), sleeve(kCuff + 36, kCuff + 48, 1.5F, seed));
}

/// On the plane z = 0 of `wrist`.
void addWatch(const PartList& wrist) {
    constexpr float kDial = 9.5F;  // its height
    const Profile bezel = {{14, 8}, {13, 11}, {11.5F, 11}, {11, kDial - 0.1F}};
    const PartList lit = wrist.with(glowing("screen"));
    put(wrist.with(kPadding), extrude(octagon({31, 33}, 8), 12, {.bevel = 2})).at({0, 0, 3});
    put(wrist.with(kBrightSteel), spindle(bezel, 16)).shade(0.5F);
    put(lit, disc(11.2F, 16)).at({0, 0, kDial}).shade(0.03F);
    for (const float hour : anglesAround(12)) {
        put(lit, sheet({2.4F, 1})).at({onCircle(9, hour), kDial + 0.2F}).rolled(hour);
    }
    for (const auto& [hand, angle] : {std::pair(8.0F, 0.6F), std::pair(5.5F, 2.7F)}) {
        put(lit, sheet({hand, 1.2F})).at({onCircle(hand / 2, angle), kDial + 0.3F}).rolled(angle);
    }
}

/// A spectrum with one peak, the relay's, over the bar that the game fills.
void addCutterScreen(const PartList& screen, vec2 size) {
    constexpr vec2 kBar(42, 7);
    constexpr float kBarMiddle = -12;
    constexpr float kLayer = 0.3F;
    put(screen, sheet(size)).shade(0.03F);
    for (const float x : spreadEvenly(15, kBar.x - 2)) {
        const float height = 3 + 17 / (1 + x * x / 18) + 2 * noise({x, 0, 0}, 1);
        put(screen, sheet({1.8F, height})).at({x, height / 2 - 4, kLayer}).shade(0.6F);
    }
    put(screen, sheet(kBar + 2.0F)).at({0, kBarMiddle, kLayer}).shade(0.12F);
    const PartList bar = screen.at({-kBar.x / 2, kBarMiddle, 2 * kLayer}).node("cutter_bar");
    put(bar, sheet(kBar)).at({kBar.x / 2, 0, 0}).shade(1.6F);
}

/// The handset that cuts a relay. Its handle is the foregrip's, so the same fist closes on it.
void addCutter(const PartList& cutter) {
    constexpr Finish kCase{.material = "rifle_polymer", .paint = 0xC98F16, .wear = 0.3F};
    constexpr Finish kBumper{.material = "rifle_polymer", .paint = 0x232426, .wear = 0.8F};
    constexpr vec3 kHead(68, 74, 30);
    constexpr vec2 kScreen(50, 38);
    constexpr vec3 kBezel(0, 4, kHead.z / 2);
    const Mesh handle = roundedBox({kForegrip.section.x, 130, kForegrip.section.y}, 13, 2);
    put(cutter.with(kBumper), handle).at({0, 18, 0});
    const PartList head = cutter.with(kBumper).at({4, 108, -4}, 0, radians(-14));
    put(head.with(kCase), extrude(octagon(vec2(kHead), 10), kHead.z, {.bevel = 3}));
    for (const vec2 corner : cornersOf(vec2(kHead) - 10.0F)) {
        put(head, chamferBox({15, 15, kHead.z + 5}, 3.5F)).at({corner, 0});
    }
    for (const auto& [x, aerial] : {std::pair(-18.0F, 62.0F), std::pair(18.0F, 38.0F)}) {
        put(head, cone(5, 3, aerial, 8)).at({x, kHead.y / 2 + aerial / 2, -4});
    }
    for (const float button : spreadEvenly(3, 26)) {
        put(head, chamferBox({10, 7, 4}, 1.2F)).at({button, -26, kHead.z / 2});
    }
    put(head, chamferBox({kScreen + 6.0F, 4}, 1.5F)).at(kBezel);
    addCutterScreen(head.with(glowing("screen")).at({0, kBezel.y, kBezel.z + 2.3F}), kScreen);
}

/// `side` is 1 for the right hand and -1 for the left.
void addArm(const PartList& rifle, const std::string& name, const Hold& hold, float side,
            Random& random) {
    const PartList handle =
        hold.handle.on(rifle).node(name + "_hand").within(scaling({side, 1, 1}));
    const PartList hand = handle.within(hold.handFrame());
    addPalm(hand);
    addThumb(handle, hold);
    for (std::size_t finger = 0; finger < kFingers.size(); ++finger) {
        if (finger == 0 && side > 0) {
            addTriggerFinger(hand);
        } else {
            addFinger(hand, hold, kFingers[finger]);
        }
    }
    const mat4 towardElbow(mat3(frameBetween(hold.wrist, hold.elbow)));
    const PartList arm = handle.at(hold.wrist)
                             .within(towardElbow)
                             .at(vec3(0), 0, 0, -kQuarterTurn)
                             .node(name + "_forearm");
    addForearm(arm, random);
    if (side < 0) {
        addCutter(handle.within(scaling({side, 1, 1})).node("cutter"));
        addWatch(onTop(arm.at(vec3(0), 0, 0, radians(68)), {0, kWrist.x - 1, 22}));
    }
}

void buildHands(const PartList& parts, const Value& /*params*/, Random& random) {
    addArm(inMillimetres(parts), "right", kFiringHold, 1, random);
    addArm(inMillimetres(parts), "left", kSupportHold, -1, random);
}

}  // namespace

std::vector<kinds::mesh::Prop> handProps() {
    return {{"hands", "Gloved hands and forearms, closed on the rifle's grips", {}, buildHands, 0}};
}

}  // namespace salt::library::actors
