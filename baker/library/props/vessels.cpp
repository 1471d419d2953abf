#include "baker/library/props/vessels.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "baker/library/props/hardware.hpp"

namespace salt::library::props {
namespace {

using namespace geometry;

// Lengths are metres. The drum holds 210 litres.
constexpr float kDrumRadius = 0.286F;
constexpr float kDrumHeight = 0.88F;
constexpr float kChime = 0.011F;  // how far the rolled rims and the hoops stand out
constexpr float kRecess = 0.02F;  // of the lid and the bottom
constexpr float kLidHeight = kDrumHeight - kRecess;
constexpr int kDrumSides = 24;

std::vector<vec2> drumWall() {
    constexpr float kHoopWidth = 0.048F;
    constexpr float kCrest = 0.012F;
    std::vector<vec2> profile = {{kDrumRadius, kRecess}, {kDrumRadius, 0.15F}};
    for (const float hoop : {kDrumHeight / 3, 2 * kDrumHeight / 3}) {
        profile.insert(profile.end(), {{kDrumRadius, hoop - kHoopWidth / 2},
                                       {kDrumRadius + kChime, hoop - kCrest / 2},
                                       {kDrumRadius + kChime, hoop + kCrest / 2},
                                       {kDrumRadius, hoop + kHoopWidth / 2},
                                       {kDrumRadius, hoop + kDrumHeight / 6}});
    }
    profile.emplace_back(kDrumRadius, kLidHeight);
    return profile;
}

void addBung(const PartList& lid, float radius) {
    constexpr float kFlange = 0.006F;
    constexpr float kRim = 0.014F;
    const float bore = 0.7F * radius;
    const std::vector<vec2> cup = {{1.35F * radius, 0}, {radius, kFlange}, {radius, kRim},
                                   {bore, kRim},        {bore, kFlange},   {0, kFlange}};
    lid.add(turned(cup, 8)).finish(kGalvanised);
    lid.add(box({2 * bore, 0.007F, 0.006F})).at({0, 0.009F, 0}).finish(kGalvanised);
}

std::vector<Dent> drumDents(float wear, Random& random) {
    constexpr float kDentRadius = 0.17F;
    std::vector<Dent> dents;
    for (int dent = 0; dent < static_cast<int>(5 * wear); ++dent) {
        const vec2 out = onCircle(1, random.range(0.75F * kPi, 2.25F * kPi));  // clear of the label
        const float height = random.range(0.2F, 0.68F);
        const float depth = random.range(0.012F, 0.035F);
        const vec3 at(out.x * kDrumRadius, height, out.y * kDrumRadius);
        dents.push_back({at, kDentRadius, vec3(out.x, 0, out.y) * -depth});
    }
    return dents;
}

void addDrumEnds(const PartList& drum) {
    for (const float y : {kChime, kDrumHeight - kChime}) {
        drum.add(torus(kDrumRadius, kChime, kDrumSides, 5))
            .at({0, y, 0})
            .shade(0.75F)
            .coarse(0.008F, torus(kDrumRadius, kChime, 16, 3))
            .goneAt(0.025F);
    }
    const vec2 edge(kDrumRadius, kLidHeight);
    const vec2 gutter(0.25F, kLidHeight - 0.004F);
    const std::vector<vec2> flat = {edge, {0, kLidHeight}};
    drum.add(lathe({edge, gutter, {0.235F, kLidHeight}, {0, kLidHeight + 0.003F}}, kDrumSides))
        .shade(0.85F)
        .coarse(0.025F, lathe(flat, 12))
        .coarse(0.08F, lathe(flat, 7));
    drum.add(lathe({{0, kRecess}, {kDrumRadius, kRecess}}, 12)).shade(0.6F);
    addBung(drum.at({0.19F, kLidHeight, 0.04F}), 0.033F);   // the filler
    addBung(drum.at({-0.2F, kLidHeight, -0.04F}), 0.018F);  // the vent
}

void buildBarrel(const PartList& parts, const Value& params, Random& random) {
    constexpr Paint kBlue = 0x1D4E89;
    constexpr vec3 kScuffed(0.6F, 0.45F, 0.35F);
    const float wear = params["wear"].number();
    const PartList drum = parts.with(livery(wear > 0.6F ? rusting(kBlue) : painted(kBlue)));
    const std::vector<Dent> dents = drumDents(wear, random);
    const std::vector<vec2> plain = {{kDrumRadius, 0}, {kDrumRadius, kDrumHeight}};
    const Mesh wall = recoloured(lathe(drumWall(), kDrumSides), [&](const MeshVertex& vertex) {
        const bool onHoop =
            glm::length(vec2(vertex.position.x, vertex.position.z)) > kDrumRadius + kChime / 2;
        return onHoop ? glm::mix(vec3(1), kScuffed, wear) : vec3(1);
    });
    drum.add(dented(wall, dents))
        .worn(0)
        .coarse(0.008F, dented(lathe(drumWall(), 16), dents))
        .coarse(0.025F, lathe(plain, 12))
        .coarse(0.08F, lathe(plain, 7));
    addDrumEnds(drum);
    addLabel(parts.at({0, kDrumHeight / 2, kDrumRadius}), "hazard_diamond", vec2(0.2F), 0.04F);
    parts.at({0, kDrumHeight / 2, 0})
        .collider(cylinder(kDrumRadius, kDrumHeight, 10), SurfaceType::Metal);
}

constexpr vec3 kTote(1, 1.16F, 1.2F);  // overall
constexpr float kToteDeck = 0.14F;

void addTotePallet(const PartList& steel) {
    constexpr float kPan = 0.035F;
    constexpr vec3 kRunner(0.1F, 0.02F, 1.18F);
    constexpr vec3 kFoot(0.12F, 0.09F, 0.14F);
    steel.add(planProfile(roundedRectangle({kTote.x, kTote.z}, 0.08F), kPan))
        .at({0, kToteDeck - kPan, 0});
    for (const float x : spreadEvenly(3, 0.86F)) {
        steel.add(chamferBox(kRunner)).at({x, kRunner.y / 2, 0});
        for (const float z : spreadEvenly(3, 1.02F)) {
            steel.add(chamferBox(kFoot, 0.015F)).at({x, 0.062F, z}).finish(kBlackPlastic);
        }
    }
}

/// What it holds shows through the plastic, up to `level` above its middle.
void addToteTank(const PartList& parts, float level) {
    constexpr vec3 kTank(0.94F, 0.98F, 1.14F);
    constexpr vec3 kLiquid(0.6F, 0.55F, 0.38F);
    constexpr float kBlur = 0.02F;
    const Mesh tank =
        slicedAt(slicedAt(roundedBox(kTank, 0.1F, 2), {0, 1, 0}, level), {0, 1, 0}, level + kBlur);
    const auto colourOf = [&](const MeshVertex& vertex) {
        return vertex.position.y < level + kBlur / 2 ? kLiquid : vec3(1);
    };
    parts.add(recoloured(tank, colourOf))
        .at({0, kToteDeck + kTank.y / 2, 0})
        .finish(livery(plastic(0xDCDACE)));
}

void addToteCage(const PartList& cage) {
    constexpr vec2 kPlan(0.98F, 1.18F);
    constexpr float kBottom = kToteDeck + 0.01F;
    constexpr float kTop = 1.13F;
    constexpr float kTube = 0.011F;
    constexpr float kBarPitch = 0.19F;
    for (const float y : spreadEvenly(6, kTop - kBottom)) {
        std::vector<vec3> hoop;
        for (const vec2 point : roundedRectangle(kPlan, 0.1F)) {
            hoop.emplace_back(point.x, (kBottom + kTop) / 2 + y, point.y);
        }
        hoop.push_back(hoop.front());
        cage.add(pipe(hoop, kTube, 4));
    }
    for (int axis = 0; axis < 2; ++axis) {
        const float length = kPlan[axis];
        for (const float along : spreadEvenly(piecesIn(length, kBarPitch), length - 0.22F)) {
            for (const float side : {-1.0F, 1.0F}) {
                const float out = side * (kPlan[1 - axis] / 2 - 0.01F);
                const vec3 foot = axis == 0 ? vec3(along, kBottom, out) : vec3(out, kBottom, along);
                cage.add(rod(foot, {foot.x, kTop, foot.z}, 0.009F, 4));
            }
        }
    }
    for (const float z : spreadEvenly(2, 0.5F)) {
        const vec3 tie(kPlan.x / 2, kTop + 0.012F, z);
        cage.add(rod({-tie.x, tie.y, z}, tie, kTube, 4));
    }
}

void addToteValve(const PartList& valve) {
    constexpr vec3 kHandle(0.13F, 0.016F, 0.03F);
    valve.add(alongZ(cylinder(0.04F, 0.14F, 10)));
    valve.add(alongZ(cylinder(0.052F, 0.035F, 10, 0.006F))).at({0, 0, 0.08F});  // its cap
    valve.add(chamferBox(kHandle)).at({0.035F, 0.052F, 0.05F}).finish(plastic(kSignalRed));
}

void buildTote(const PartList& parts, const Value& /*params*/, Random& random) {
    constexpr vec3 kPlate(0.5F, 0.36F, 0.008F);
    constexpr float kPlateY = 0.83F;
    constexpr float kPlateFace = 0.61F;
    const PartList steel = parts.with(kGalvanised);
    const Mesh fillerCap = cylinder(0.11F, 0.05F, 14, 0.01F);
    addTotePallet(steel);
    addToteTank(parts, random.range(-0.25F, 0.3F));
    addToteCage(steel);
    parts.add(fillerCap).at({0, 1.135F, 0}).finish(kBlackPlastic);
    addToteValve(parts.at({0, kToteDeck + 0.1F, 0.55F}).with(kBlackPlastic));
    steel.add(chamferBox(kPlate, 0.002F)).at({0, kPlateY, kPlateFace - kPlate.z / 2});
    addLabel(parts.at({-0.12F, kPlateY, kPlateFace}), "placard", vec2(0.24F));
    addLabel(parts.at({0.13F, kPlateY, kPlateFace}), "safety_plate", vec2(0.2F));
    parts.collider({0, kTote.y / 2, 0}, kTote, SurfaceType::Soft);
}

/// The cross that is pressed into a can's side to stiffen it.
void addCanCross(const PartList& face) {
    constexpr float kRib = 0.009F;
    const std::vector<vec2> inner = cornersOf({0.08F, 0.11F});
    for (std::size_t corner = 0; corner < inner.size(); ++corner) {
        const vec3 at(inner[corner], 0);
        face.add(rod(at, at * 2.7F, kRib)).shade(0.65F);
        face.add(rod(at, vec3(inner[(corner + 1) % inner.size()], 0), kRib)).shade(0.65F);
    }
}

void addCanSpout(const PartList& spout) {
    constexpr vec3 kClamp(0, 0.066F, 0.036F);  // a top corner of the wire over the cap
    spout.add(cylinder(0.026F, 0.06F, 10)).at({0, 0.015F, 0});
    spout.add(cylinder(0.033F, 0.016F, 10, 0.004F)).at({0, 0.05F, 0}).finish(kSteel);
    const std::vector<vec3> wire = {
        {0, 0.02F, -kClamp.z}, {0, kClamp.y, -kClamp.z}, kClamp, {0, 0.02F, kClamp.z}};
    spout.add(bentPipe(wire, 0.005F, 0.012F, 4)).finish(kSteel);
}

void buildJerryCan(const PartList& parts, const Value& /*params*/, Random& /*random*/) {
    constexpr float kWidth = 0.165F;
    constexpr float kEnd = 0.172F;
    constexpr float kTop = 0.405F;
    constexpr float kHump = 0.465F;  // the air pocket behind the handles
    constexpr float kHandle = 0.452F;
    const PartList can = parts.with(livery(painted(0x49552F)));
    const Outline corners = {{-kEnd, 0},     {kEnd, 0},       {kEnd, 0.36F}, {0.1F, kTop},
                             {-0.09F, kTop}, {-0.11F, kHump}, {-kEnd, kHump}};
    const Outline side = roundedCorners(corners, 0.035F);
    can.add(extrude(side, kWidth, {.creaseAngle = radians(60), .bevel = 0.011F}))
        .solid(SurfaceType::Metal, Fit::Box);
    can.add(extrude(side, 0.006F)).scaled({1.025F, 1.01F, 1}).shade(0.8F);  // the welded seam
    for (const PartList& flank : can.bothSides(2)) {
        addCanCross(flank.at({0, 0.195F, kWidth / 2 - 0.003F}));
    }
    for (const float z : spreadEvenly(3, 0.1F)) {
        can.add(bentPipe({{-0.12F, kHandle, z}, {0.05F, kHandle, z}, {0.075F, 0.4F, z}}, 0.0095F,
                         0.025F));
    }
    addCanSpout(can.at({0.132F, 0.385F, 0.025F}, 0, 0, -0.55F));
}

constexpr float kOutlet = 0.04F;  // above a bottle's crown

/// A pressure vessel with a round shoulder and a brass valve on it.
void addBottle(const PartList& bottle, float radius, float height, Paint shoulder) {
    constexpr float kCos30 = 0.87F;
    const float straight = height - radius;
    const vec2 paintLine(radius, straight - 0.04F);
    const std::vector<vec2> dome = {paintLine,
                                    {radius, straight},
                                    {kCos30 * radius, straight + radius / 2},
                                    {radius / 2, straight + kCos30 * radius},
                                    {0, height}};
    bottle.add(turned({{0, 0}, {0.9F * radius, 0}, {radius, 0.02F}, paintLine}, 14));
    bottle.add(lathe(dome, 14)).paint(shoulder);
    const PartList valve = bottle.at({0, height, 0}).with(kBrass);
    valve.add(cylinder(0.017F, 0.09F, 6)).at({0, 0.035F, 0});
    valve.add(rod({0, kOutlet, 0}, {0, kOutlet, 0.045F}, 0.011F));
}

void addGasCylinder(const PartList& parts, vec3 foot, Random& random) {
    constexpr float kRadius = 0.115F;
    constexpr std::array<Paint, 4> kGases = {0x25282B, 0x6B2220, 0x2A5A3C, 0x6F777C};
    const Paint gas = kGases[random.below(kGases.size())];
    const float height = random.chance(0.7F) ? 1.38F : 1.12F;
    const PartList bottle = parts.at(foot, random.spread(0.7F)).with(painted(gas));
    addBottle(bottle, kRadius, height, random.chance(0.5F) ? kOffWhite : gas);
    const bool capped = random.chance(0.4F);  // or else its handwheel shows
    if (capped) {
        bottle.add(cylinder(0.05F, 0.15F, 10, 0.02F)).at({0, height + 0.055F, 0}).finish(kSteel);
    } else {
        bottle.add(torus(0.028F, 0.009F, 8, 4)).at({0, height + 0.085F, 0}).finish(kBlackPlastic);
    }
    addLabel(bottle.at({0, height - 0.3F, kRadius}), "placard", vec2(0.13F), 0.03F);
}

void buildGasCylinders(const PartList& parts, const Value& params, Random& random) {
    constexpr float kPitch = 0.26F;
    constexpr float kMargin = 0.03F;
    constexpr float kFloor = 0.03F;
    constexpr float kDepth = 0.34F;
    constexpr float kLeg = 0.15F;  // either side of the bottles
    constexpr float kHoop = 0.95F;
    constexpr float kChain = 0.85F;
    const int count = params["count"].integer();
    const float half = kPitch * static_cast<float>(count) / 2 + kMargin;
    const PartList rack = parts.with(livery(painted(kSafetyYellow)));
    rack.add(block({-half, 0, -kDepth / 2}, {half, kFloor, kDepth / 2})).finish(kTreadPlate);
    for (const float x : spreadEvenly(count, 2 * half - 2 * kMargin - kPitch)) {
        addGasCylinder(parts, {x, kFloor, 0}, random);
    }
    for (const PartList& side : rack.bothSides()) {
        side.add(
            bentPipe({{half, 0, kLeg}, {half, kHoop, kLeg}, {half, kHoop, -kLeg}, {half, 0, -kLeg}},
                     0.017F, 0.06F));
    }
    for (const float rail : {0.35F, kChain}) {
        rack.add(block({-half, rail - 0.02F, -0.16F}, {half, rail + 0.02F, -0.135F}));
    }
    const vec3 sag(0, 0.74F, 0.14F);
    addChain(parts.with(kSteel), {{-half, kChain, kLeg}, sag, {half, kChain, kLeg}}, 0.06F);
    parts.collider({0, 0.7F, 0}, {2 * half, 1.4F, kDepth}, SurfaceType::Metal);
}

void addExtinguisherHead(const PartList& head) {
    constexpr float kGrip = 0.026F;
    constexpr vec3 kHoseEnd(-0.098F, -0.28F, 0);
    head.add(beam({-0.015F, 0.08F, 0}, {0.12F, 0.115F, 0}, {kGrip, 0.01F}, 0.003F));  // lever
    head.add(beam({0, 0.06F, 0}, {0.11F, 0.04F, 0}, {kGrip, 0.012F}, 0.003F));        // handle
    head.add(alongZ(torus(0.016F, 0.002F, 8, 3))).at({0.02F, 0.07F, 0.02F}).finish(kSteel);  // pin
    addGauge(head.at({0, kOutlet, 0.04F}), 0.016F, 0.5F);
    head.add(tube({{0, kOutlet, 0}, {-0.07F, 0.035F, 0}, {-0.105F, -0.08F, 0}, kHoseEnd}, 0.009F, 6,
                  0.04F));
    head.add(cone(0.018F, 0.011F, 0.08F, 8)).at({kHoseEnd.x, kHoseEnd.y - 0.03F, 0});
}

void buildExtinguisher(const PartList& parts, const Value& /*params*/, Random& /*random*/) {
    constexpr float kRadius = 0.08F;
    constexpr float kHeight = 0.48F;
    constexpr float kBoot = 0.04F;
    constexpr float kStickerArc = 1.8F;  // radians
    constexpr Paint kRed = 0xB81E14;
    addBottle(parts.with(enamelled(kRed)), kRadius, kHeight, kRed);
    parts.add(cylinder(kRadius + 0.004F, kBoot, 14)).at({0, kBoot / 2, 0}).finish(kBlackPlastic);
    parts.add(lathe({{kRadius + 0.002F, 0.16F}, {kRadius + 0.002F, 0.33F}}, 5, kStickerArc))
        .yawed(-kStickerArc / 2)
        .finish(plastic(kOffWhite));
    addLabel(parts.at({0, 0.245F, kRadius}), "safety_plate", {0.1F, 0.14F}, 0.03F);
    addExtinguisherHead(parts.at({0, kHeight, 0}).with(kBlackPlastic));
    parts.collider({0, 0.26F, 0}, {2 * kRadius, 0.52F, 2 * kRadius}, SurfaceType::Metal);
}

}  // namespace

std::vector<kinds::mesh::Prop> vesselProps() {
    return {
        {"barrel",
         "A steel drum",
         {param::number("wear", 0.5, 0, 1, "dents and rust")},
         buildBarrel},
        {"ibc_tote", "A 1,000 litre tank in a cage", {}, buildTote},
        {"jerry_can", "A 20 litre fuel can", {}, buildJerryCan, 0.3},
        {"gas_cylinders",
         "Bottles chained in a rack along X",
         {param::integer("count", 4, 1, 12, "how many")},
         buildGasCylinders},
        {"fire_extinguisher", "A 6 kg extinguisher", {}, buildExtinguisher, 0.2},
    };
}

}  // namespace salt::library::props
