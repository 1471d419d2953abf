#include "baker/library/props/vessels.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "baker/library/props/hardware.hpp"

namespace salt::library::props {
namespace {

using namespace geometry;

// A 210 litre drum, in metres.
constexpr float kDrumRadius = 0.286F;
constexpr float kDrumHeight = 0.88F;
constexpr float kChime = 0.011F;  // how far the rolled rims and the hoops stand out
constexpr float kLidHeight = kDrumHeight - 0.02F;

std::vector<vec2> drumWall() {
    std::vector<vec2> profile = {{kDrumRadius, 0.02F}, {kDrumRadius, 0.15F}};
    for (const float hoop : {kDrumHeight / 3, 2 * kDrumHeight / 3}) {
        profile.insert(profile.end(), {{kDrumRadius, hoop - 0.024F},
                                       {kDrumRadius + kChime, hoop - 0.006F},
                                       {kDrumRadius + kChime, hoop + 0.006F},
                                       {kDrumRadius, hoop + 0.024F},
                                       {kDrumRadius, hoop + kDrumHeight / 6}});
    }
    profile.emplace_back(kDrumRadius, kLidHeight);
    return profile;
}

void addBung(const PartList& lid, float radius) {
    lid.add(turned({{1.35F * radius, 0},
                    {radius, 0.006F},
                    {radius, 0.014F},
                    {0.7F * radius, 0.014F},
                    {0.7F * radius, 0.006F},
                    {0, 0.006F}},
                   8))
        .finish(kGalvanised);
    lid.add(box({1.4F * radius, 0.007F, 0.006F})).at({0, 0.009F, 0}).finish(kGalvanised);
}

void buildBarrel(const PartList& parts, const Value& params, Random& random) {
    constexpr Paint kBlue = 0x1D4E89;
    constexpr int kSides = 24;
    const float wear = params["wear"].number();
    const PartList drum = parts.with(livery(wear > 0.6F ? rusting(kBlue) : painted(kBlue)));
    std::vector<Dent> dents;
    for (int dent = 0; dent < static_cast<int>(5 * wear); ++dent) {
        const vec2 out = onCircle(1, random.range(0.75F * kPi, 2.25F * kPi));  // clear of the label
        const float height = random.range(0.2F, 0.68F);
        const float depth = random.range(0.012F, 0.035F);
        dents.push_back({{out.x * kDrumRadius, height, out.y * kDrumRadius},
                         0.17F,
                         vec3(out.x, 0, out.y) * -depth});
    }
    const std::vector<vec2> plain = {{kDrumRadius, 0}, {kDrumRadius, kDrumHeight}};
    const Mesh wall = recoloured(lathe(drumWall(), kSides), [&](const MeshVertex& vertex) {
        const bool onHoop =
            glm::length(vec2(vertex.position.x, vertex.position.z)) > kDrumRadius + kChime / 2;
        return onHoop ? glm::mix(vec3(1), vec3(0.6F, 0.45F, 0.35F), wear) : vec3(1);
    });
    drum.add(dented(wall, dents))
        .worn(0)
        .coarse(0.008F, dented(lathe(drumWall(), 16), dents))
        .coarse(0.025F, lathe(plain, 12))
        .coarse(0.08F, lathe(plain, 7));
    for (const float y : {kChime, kDrumHeight - kChime}) {
        drum.add(torus(kDrumRadius, kChime, kSides, 5))
            .at({0, y, 0})
            .shade(0.75F)
            .coarse(0.008F, torus(kDrumRadius, kChime, 16, 3))
            .goneAt(0.025F);
    }
    drum.add(lathe({{kDrumRadius, kLidHeight},
                    {0.25F, kLidHeight - 0.004F},
                    {0.235F, kLidHeight},
                    {0, kLidHeight + 0.003F}},
                   kSides))
        .shade(0.85F)
        .coarse(0.025F, lathe({{kDrumRadius, kLidHeight}, {0, kLidHeight}}, 12))
        .coarse(0.08F, lathe({{kDrumRadius, kLidHeight}, {0, kLidHeight}}, 7));
    drum.add(lathe({{0, 0.02F}, {kDrumRadius, 0.02F}}, 12)).shade(0.6F);
    addBung(drum.at({0.19F, kLidHeight, 0.04F}), 0.033F);
    addBung(drum.at({-0.2F, kLidHeight, -0.04F}), 0.018F);
    addLabel(parts.at({0, kDrumHeight / 2, kDrumRadius}), "hazard_diamond", {0.2F, 0.2F}, 0.04F);
    parts.collider({0, kDrumHeight / 2, 0}, {0.56F, kDrumHeight, 0.56F}, SurfaceType::Metal);
}

void addToteCage(const PartList& cage, vec2 plan, float from, float to) {
    const Outline corners = roundedRectangle(plan, 0.1F);
    for (const float y : spreadEvenly(6, to - from)) {
        std::vector<vec3> hoop;
        for (const vec2 point : corners) {
            hoop.emplace_back(point.x, (from + to) / 2 + y, point.y);
        }
        hoop.push_back(hoop.front());
        cage.add(pipe(hoop, 0.011F, 4));
    }
    for (int axis = 0; axis < 2; ++axis) {
        for (const float along : spreadEvenly(piecesIn(plan[axis], 0.19F), plan[axis] - 0.22F)) {
            for (const float side : {-1.0F, 1.0F}) {
                const float out = side * (plan[1 - axis] / 2 - 0.01F);
                const vec3 foot = axis == 0 ? vec3(along, from, out) : vec3(out, from, along);
                cage.add(rod(foot, {foot.x, to, foot.z}, 0.009F, 4));
            }
        }
    }
    for (const float z : spreadEvenly(2, 0.5F)) {
        cage.add(rod({-plan.x / 2, to + 0.012F, z}, {plan.x / 2, to + 0.012F, z}, 0.011F, 4));
    }
}

void buildTote(const PartList& parts, const Value& /*params*/, Random& random) {
    constexpr vec3 kTank(0.94F, 0.98F, 1.14F);
    constexpr float kDeck = 0.14F;
    const PartList steel = parts.with(kGalvanised);
    steel.add(planProfile(roundedRectangle({1, 1.2F}, 0.08F), 0.035F)).at({0, kDeck - 0.035F, 0});
    for (const float x : spreadEvenly(3, 0.86F)) {
        steel.add(chamferBox({0.1F, 0.02F, 1.18F})).at({x, 0.01F, 0});
        for (const float z : spreadEvenly(3, 1.02F)) {
            parts.add(chamferBox({0.12F, 0.09F, 0.14F}, 0.015F))
                .at({x, 0.062F, z})
                .finish(kBlackPlastic);
        }
    }
    const float level = random.range(-0.25F, 0.3F);
    const Mesh tank =
        slicedAt(slicedAt(roundedBox(kTank, 0.1F, 2), {0, 1, 0}, level), {0, 1, 0}, level + 0.02F);
    parts
        .add(recoloured(tank,
                        [&](const MeshVertex& vertex) {
                            return vertex.position.y < level + 0.01F ? vec3(0.6F, 0.55F, 0.38F)
                                                                     : vec3(1);
                        }))
        .at({0, kDeck + kTank.y / 2, 0})
        .finish(livery(plastic(0xDCDACE)));
    addToteCage(steel, {0.98F, 1.18F}, kDeck + 0.01F, 1.13F);
    parts.add(cylinder(0.11F, 0.05F, 14, 0.01F)).at({0, 1.135F, 0}).finish(kBlackPlastic);
    const PartList valve = parts.at({0, kDeck + 0.1F, 0.55F}).with(kBlackPlastic);
    valve.add(alongZ(cylinder(0.04F, 0.14F, 10)));
    valve.add(alongZ(cylinder(0.052F, 0.035F, 10, 0.006F))).at({0, 0, 0.08F});
    valve.add(chamferBox({0.13F, 0.016F, 0.03F}))
        .at({0.035F, 0.052F, 0.05F})
        .finish(plastic(kSignalRed));
    steel.add(chamferBox({0.5F, 0.36F, 0.008F}, 0.002F)).at({0, 0.83F, 0.606F});
    addLabel(parts.at({-0.12F, 0.83F, 0.61F}), "placard", vec2(0.24F));
    addLabel(parts.at({0.13F, 0.83F, 0.61F}), "safety_plate", vec2(0.2F));
    parts.collider({0, 0.58F, 0}, {1, 1.16F, 1.2F}, SurfaceType::Soft);
}

void buildJerryCan(const PartList& parts, const Value& /*params*/, Random& /*random*/) {
    constexpr float kWidth = 0.165F;
    const PartList can = parts.with(livery(painted(0x49552F)));
    const Outline side = roundedCorners({{-0.172F, 0},
                                         {0.172F, 0},
                                         {0.172F, 0.36F},
                                         {0.1F, 0.405F},
                                         {-0.09F, 0.405F},
                                         {-0.11F, 0.465F},
                                         {-0.172F, 0.465F}},
                                        0.035F);
    can.add(extrude(side, kWidth, {.creaseAngle = radians(60), .bevel = 0.011F}))
        .solid(SurfaceType::Metal);
    can.add(extrude(side, 0.006F)).scaled({1.025F, 1.01F, 1}).shade(0.8F);
    for (const PartList& flank : can.bothSides(2)) {
        const PartList face = flank.at({0, 0.195F, kWidth / 2 - 0.003F});
        const std::vector<vec2> inner = cornersOf({0.08F, 0.11F});
        for (std::size_t corner = 0; corner < inner.size(); ++corner) {
            const vec3 at(inner[corner], 0);
            face.add(rod(at, at * 2.7F, 0.009F)).shade(0.65F);
            face.add(rod(at, vec3(inner[(corner + 1) % inner.size()], 0), 0.009F)).shade(0.65F);
        }
    }
    for (const float z : spreadEvenly(3, 0.1F)) {
        can.add(bentPipe({{-0.12F, 0.452F, z}, {0.05F, 0.452F, z}, {0.075F, 0.4F, z}}, 0.0095F,
                         0.025F));
    }
    const PartList spout = can.at({0.132F, 0.385F, 0.025F}, 0, 0, -0.55F);
    spout.add(cylinder(0.026F, 0.06F, 10)).at({0, 0.015F, 0});
    spout.add(cylinder(0.033F, 0.016F, 10, 0.004F)).at({0, 0.05F, 0}).finish(kSteel);
    spout
        .add(bentPipe(
            {{0, 0.02F, -0.036F}, {0, 0.066F, -0.036F}, {0, 0.066F, 0.036F}, {0, 0.02F, 0.036F}},
            0.005F, 0.012F, 4))
        .finish(kSteel);
}

/// A pressure vessel with a round shoulder and a brass valve on it.
void addBottle(const PartList& bottle, float radius, float height, Paint shoulder) {
    const float straight = height - radius;
    bottle.add(
        turned({{0, 0}, {0.9F * radius, 0}, {radius, 0.02F}, {radius, straight - 0.04F}}, 14));
    bottle
        .add(lathe({{radius, straight - 0.04F},
                    {radius, straight},
                    {0.87F * radius, straight + 0.5F * radius},
                    {0.5F * radius, straight + 0.87F * radius},
                    {0, height}},
                   14))
        .paint(shoulder);
    const PartList valve = bottle.at({0, height, 0}).with(kBrass);
    valve.add(cylinder(0.017F, 0.09F, 6)).at({0, 0.035F, 0});
    valve.add(rod({0, 0.04F, 0}, {0, 0.04F, 0.045F}, 0.011F));
}

void buildGasCylinders(const PartList& parts, const Value& params, Random& random) {
    constexpr float kRadius = 0.115F;
    constexpr float kPitch = 0.26F;
    constexpr std::array<Paint, 4> kGases = {0x25282B, 0x6B2220, 0x2A5A3C, 0x6F777C};
    const int count = params["count"].integer();
    const float half = kPitch * static_cast<float>(count) / 2 + 0.03F;
    const PartList rack = parts.with(livery(painted(kSafetyYellow)));
    rack.add(block({-half, 0, -0.17F}, {half, 0.03F, 0.17F})).finish(kTreadPlate);
    for (const float x : spreadEvenly(count, 2 * half - 0.06F - kPitch)) {
        const Paint gas = kGases[random.below(kGases.size())];
        const float height = random.chance(0.7F) ? 1.38F : 1.12F;
        const float yaw = random.spread(0.7F);
        const PartList bottle = parts.at({x, 0.03F, 0}, yaw).with(painted(gas));
        addBottle(bottle, kRadius, height, random.chance(0.5F) ? kOffWhite : gas);
        if (random.chance(0.4F)) {
            bottle.add(cylinder(0.05F, 0.15F, 10, 0.02F))
                .at({0, height + 0.055F, 0})
                .finish(kSteel);
        } else {
            bottle.add(torus(0.028F, 0.009F, 8, 4))
                .at({0, height + 0.085F, 0})
                .finish(kBlackPlastic);
        }
        addLabel(bottle.at({0, height - 0.3F, kRadius}), "placard", vec2(0.13F), 0.03F);
    }
    for (const PartList& side : rack.bothSides()) {
        side.add(bentPipe(
            {{half, 0, 0.15F}, {half, 0.95F, 0.15F}, {half, 0.95F, -0.15F}, {half, 0, -0.15F}},
            0.017F, 0.06F));
    }
    for (const float y : {0.35F, 0.85F}) {
        rack.add(block({-half, y - 0.02F, -0.16F}, {half, y + 0.02F, -0.135F}));
    }
    addChain(parts.with(kSteel), {{-half, 0.85F, 0.15F}, {0, 0.74F, 0.14F}, {half, 0.85F, 0.15F}},
             0.06F);
    parts.collider({0, 0.7F, 0}, {2 * half, 1.4F, 0.34F}, SurfaceType::Metal);
}

void buildExtinguisher(const PartList& parts, const Value& /*params*/, Random& /*random*/) {
    constexpr float kRadius = 0.08F;
    constexpr float kHeight = 0.48F;
    constexpr Paint kRed = 0xB81E14;
    addBottle(parts.with(enamelled(kRed)), kRadius, kHeight, kRed);
    parts.add(cylinder(kRadius + 0.004F, 0.04F, 14)).at({0, 0.02F, 0}).finish(kBlackPlastic);
    parts.add(lathe({{kRadius + 0.002F, 0.16F}, {kRadius + 0.002F, 0.33F}}, 5, 1.8F))
        .yawed(-0.9F)
        .finish(plastic(kOffWhite));
    addLabel(parts.at({0, 0.245F, kRadius}), "safety_plate", {0.1F, 0.14F}, 0.03F);
    const PartList head = parts.at({0, kHeight, 0}).with(kBlackPlastic);
    head.add(beam({-0.015F, 0.08F, 0}, {0.12F, 0.115F, 0}, {0.026F, 0.01F}, 0.003F));
    head.add(beam({0, 0.06F, 0}, {0.11F, 0.04F, 0}, {0.026F, 0.012F}, 0.003F));
    head.add(alongZ(torus(0.016F, 0.002F, 8, 3))).at({0.02F, 0.07F, 0.02F}).finish(kSteel);
    addGauge(head.at({0, 0.04F, 0.04F}), 0.016F, 0.5F);
    head.add(tube({{0, 0.04F, 0}, {-0.07F, 0.035F, 0}, {-0.105F, -0.08F, 0}, {-0.098F, -0.28F, 0}},
                  0.009F, 6, 0.04F));
    head.add(cone(0.018F, 0.011F, 0.08F, 8)).at({-0.098F, -0.31F, 0});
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
