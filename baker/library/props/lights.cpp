#include "baker/library/props/lights.hpp"

#include <cmath>

#include "baker/library/props/hardware.hpp"

namespace salt::library::props {
namespace {

using namespace geometry;

// Lengths are metres.

struct Bulb {
    std::string_view material;
    vec3 colour;
    float intensity = 0;
};

Bulb bulbOf(const Value& params) {
    const float intensity = params["intensity"].number();
    if (intensity == 0) {
        return {"window", vec3(0)};
    }
    return params["tone"].text() == "warm" ? Bulb{"lamp_warm", {1, 0.66F, 0.34F}, intensity}
                                           : Bulb{"lamp_cool", {0.74F, 0.86F, 1}, intensity};
}

/// Shines along +Z, as far as its light can be seen.
void shine(const PartList& parts, const Bulb& bulb, float cone) {
    constexpr float kFaintest = 0.25F;
    if (bulb.intensity > 0) {
        parts.lamp({.direction = {0, 0, 1},
                    .colour = bulb.colour,
                    .intensity = bulb.intensity,
                    .range = std::sqrt(bulb.intensity / kFaintest),
                    .cone = cone});
    }
}

/// A strap bent to a U, whose arms are `reach` from its middle.
Mesh stirrup(float reach, float height) {
    constexpr float kStrap = 0.008F;
    const float inner = reach - kStrap;
    const Outline outline = {{-reach, height}, {-reach, 0},     {reach, 0},       {reach, height},
                             {inner, height},  {inner, kStrap}, {-inner, kStrap}, {-inner, height}};
    return extrude(outline, 0.045F);
}

/// A finned housing in a stirrup that stands on the origin. Returns a frame just before its lens.
PartList addFloodHead(const PartList& mount, float width, float dip, const Bulb& bulb) {
    constexpr float kRim = 0.03F;
    constexpr float kFront = 0.05F;
    const vec2 face(width, 0.72F * width);
    const float depth = 0.36F * width;
    const float pivot = 0.62F * face.y;
    const float reach = width / 2 + 0.014F;
    mount.add(stirrup(reach, pivot + 0.03F)).finish(kGalvanised);
    const PartList head = mount.at({0, pivot, 0}, 0, dip).with(painted(kCharcoal));
    head.add(loft(roundedRectangle(face, 0.08F * width, 1),
                  {{{0, 0, -depth}, vec2(0.62F)}, {{0, 0, -kRim}}, {{0, 0, kRim}}},
                  {.creaseAngle = radians(20)}));
    head.add(extrude(rectangle(face + 0.008F), kRim, {.holes = {rectangle(0.86F * face)}}))
        .at({0, 0, 0.04F});
    head.add(sheet(0.88F * face)).at({0, 0, 0.036F}).finish(glowing(bulb.material));
    const float visor = 0.3F * width;
    const float visorSide = dip < 0 ? -1 : 1;  // a head that hangs is upside down
    head.add(box({width, 0.006F, visor})).at({0, visorSide * face.y / 2, kFront + visor / 2});
    const Mesh fin = box({0.008F, 0.66F * face.y, depth});
    for (const float x : spreadEvenly(7, 0.55F * width)) {
        head.add(fin).at({x, 0, -0.68F * depth}).goneAt(0.025F);
    }
    for (const float x : spreadEvenly(2, 0.3F * width)) {
        head.add(box({0.006F, 0.9F * face.y, 0.006F})).at({x, 0, kFront});  // a guard wire
    }
    for (const PartList& side : mount.bothSides()) {
        addBolts(onRight(side, {reach, pivot, 0}).with(kSteel), {vec2(0)}, 0.018F);
    }
    return head.at({0, 0, 0.35F});
}

void addMastCabinet(const PartList& flange, float radius) {
    constexpr vec3 kBody(0.32F, 0.48F, 0.18F);
    constexpr float kMiddle = 0.75F;
    const PartList cabinet = flange.at({0, kMiddle, radius + 0.1F}).with(painted(kMachineGrey));
    cabinet.add(chamferBox(kBody, 0.012F)).at({0, 0, -kBody.z / 2});
    addCabinetDoor(cabinet, {0.28F, 0.43F});
    addWarningPlate(cabinet.at({-0.02F, 0.08F, kDoorProud}), 0.12F);
    const auto cableAt = [](float y) { return vec3(0.08F, y, -0.06F); };
    cabinet.add(rod(cableAt(-kBody.y / 2), cableAt(-kMiddle), 0.018F)).finish(kRubber);
}

void addMastFoot(const PartList& parts, float plinth, float radius) {
    constexpr float kPlinthRadius = 0.5F;
    constexpr float kBand = kPlinthRadius + 0.003F;
    constexpr float kFlange = 0.035F;
    parts.add(cylinder(kPlinthRadius, plinth, 16, 0.03F)).at({0, plinth / 2, 0}).finish(kConcrete);
    parts.add(lathe({{kBand, 0.25F}, {kBand, plinth - 0.12F}}, 16)).finish(kHazard);
    parts.at({0, plinth / 2, 0}).collider(cylinder(kPlinthRadius, plinth), SurfaceType::Concrete);
    const PartList flange = parts.at({0, plinth, 0}).with(kGalvanised);
    flange.add(cylinder(radius + 0.15F, kFlange, 16)).at({0, kFlange / 2, 0});
    const Outline gusset = {{radius - 0.03F, 0}, {radius + 0.14F, 0}, {radius - 0.03F, 0.28F}};
    for (const float angle : anglesAround(8)) {
        flange.add(extrude(gusset, 0.014F)).yawed(angle);
        addBolts(onTop(flange, {0, kFlange, 0}).with(kRust),
                 {onCircle(radius + 0.09F, angle + kPi / 8)}, 0.026F);
    }
    addMastCabinet(flange, radius);
}

void addMastHead(const PartList& top, int heads, const Bulb& bulb, Random& random) {
    constexpr float kHeadPitch = 0.78F;
    constexpr float kDip = radians(52);
    constexpr float kBar = 0.09F;
    constexpr float kBarZ = 0.1F;
    constexpr float kSpike = 1.3F;  // against lightning
    const float span = kHeadPitch * static_cast<float>(heads - 1);
    const Mesh ballast = chamferBox({0.24F, 0.16F, 0.14F}, 0.012F);
    top.add(chamferBox({span + 0.5F, kBar, kBar})).at({0, 0, kBarZ});
    for (const PartList& side : top.bothSides()) {
        side.add(rod({0, -0.9F, 0.05F}, {0.4F * span + 0.1F, 0, kBarZ}, 0.022F));
    }
    for (const float x : spreadEvenly(heads, span)) {
        const float stray = random.spread(0.12F);
        addFloodHead(top.at({x, -kBar / 2, 0.14F}, 0.25F * x, 0, kPi), 0.6F, stray - kDip, bulb);
        top.add(ballast).at({x, 0.125F, kBarZ}).finish(painted(kMachineGrey));
    }
    top.add(cone(0.02F, 0.004F, kSpike, 5)).at({0, kSpike / 2, -0.04F});
    top.add(cylinder(0.05F, 0.13F, 8, 0.02F)).at({0, 0.3F, -0.04F}).finish(glowing("lamp_red"));
    shine(top.at({0, -0.6F, 0.55F}, 0, kDip), bulb, radians(62));  // one lamp stands for them all
}

void buildMast(const PartList& parts, const Value& params, Random& random) {
    constexpr float kPlinth = 0.7F;
    constexpr float kFootRadius = 0.2F;
    constexpr float kTopRadius = 0.085F;
    constexpr float kFirstPeg = 2.8F;
    constexpr float kPegPitch = 0.35F;
    const float height = params["height"].number();
    const PartList steel = parts.with(kGalvanised);
    const auto radiusAt = [&](float y) { return glm::mix(kFootRadius, kTopRadius, y / height); };
    addMastFoot(parts, kPlinth, kFootRadius);
    steel.add(lathe({{radiusAt(kPlinth), kPlinth}, {kTopRadius, height}}, 12))
        .solid(SurfaceType::Metal);
    for (const float joint : {0.36F * height, 0.68F * height, 0.99F * height}) {
        steel.add(cylinder(radiusAt(joint) + 0.03F, 0.07F, 12)).at({0, joint, 0});
    }
    for (int peg = 0; peg < piecesIn(height - (kFirstPeg + 0.4F), kPegPitch); ++peg) {
        const float y = kFirstPeg + kPegPitch * static_cast<float>(peg);
        const float side = peg % 2 == 0 ? 1 : -1;
        steel.add(rod({0, y, 0}, {side * (radiusAt(y) + 0.15F), y, 0}, 0.01F, 4));
    }
    addMastHead(steel.at({0, height, 0}), params["heads"].integer(), bulbOf(params), random);
}

void addTripod(const PartList& parts, const Bulb& bulb, Random& random) {
    constexpr float kHeight = 1.75F;
    constexpr float kClamp = 1.2F;  // where the pole telescopes
    constexpr float kCollar = 0.85F;
    constexpr float kBrace = 0.42F;
    constexpr float kSplay = 0.55F;
    constexpr vec3 kBar(0.62F, 0.028F, 0.028F);
    const PartList stand = parts.with(livery(painted(kSafetyYellow)));
    for (const float angle : anglesAround(3)) {
        const PartList leg = stand.at(vec3(0), angle);
        leg.add(rod({0, kCollar, 0.03F}, {0, 0.02F, kSplay}, 0.014F));
        leg.add(rod({0, kBrace, 0}, {0, 0.4F, 0.31F}, 0.007F, 4)).finish(kSteel);
        leg.add(cone(0.03F, 0.018F, 0.05F, 8)).at({0, 0.025F, kSplay}).finish(kRubber);
    }
    stand.add(rod({0, kBrace - 0.04F, 0}, {0, kClamp, 0}, 0.021F, 8));
    stand.add(rod({0, kClamp, 0}, {0, kHeight, 0}, 0.015F, 8)).finish(kSteel);
    for (const float y : {kBrace, kCollar, kClamp}) {
        stand.add(cylinder(0.036F, 0.06F, 8, 0.008F)).at({0, y, 0}).finish(kBlackPlastic);
    }
    stand.add(chamferBox(kBar)).at({0, kHeight, 0});
    for (const float x : spreadEvenly(2, 0.42F)) {
        const float dip = random.range(0.12F, 0.35F);
        addFloodHead(stand.at({x, kHeight + kBar.y / 2, 0}, x), 0.3F, dip, bulb);
    }
    const std::vector<vec3> lead = {{0.15F, kHeight + 0.1F, -0.1F}, {0.07F, 1.4F, -0.08F},
                                    {0.04F, 0.8F, -0.05F},          {0.06F, 0.1F, -0.2F},
                                    {0.2F, 0.012F, -0.45F},         {-0.1F, 0.012F, -0.75F}};
    stand.add(tube(lead, 0.007F, 4)).finish(kRubber);
    shine(stand.at({0, kHeight + 0.15F, 0.25F}, 0, 0.25F), bulb, radians(55));
    parts.collider({0, 1, 0}, {0.3F, 2, 0.3F}, SurfaceType::ChainLink);
}

void addWallBracket(const PartList& parts, const Bulb& bulb) {
    constexpr vec3 kPlate(0.16F, 0.3F, 0.012F);
    constexpr float kPlateY = -0.06F;
    constexpr vec3 kArm(0.022F, 0.022F, 0.42F);  // a corner of its tip
    const PartList steel = parts.with(kGalvanised);
    steel.add(chamferBox(kPlate, 0.003F)).at({0, kPlateY, kPlate.z / 2});
    addBolts(steel.at({0, kPlateY, kPlate.z}).with(kRust), cornersOf({0.11F, 0.24F}));
    steel.add(block({-kArm.x, -kArm.y, 0}, kArm));
    steel.add(rod({0, -0.17F, 0}, {0, 0, 0.28F}, 0.01F));
    const std::vector<vec3> lead = {
        {0.05F, -0.1F, 0}, {0.07F, -0.08F, 0.12F}, {0.04F, 0.2F, 0.25F}};
    steel.add(tube(lead, 0.008F, 4, 0.05F)).finish(kRubber);
    shine(addFloodHead(steel.at({0, kArm.y, kArm.z - 0.04F}), 0.42F, radians(42), bulb), bulb,
          radians(65));
}

void addPendant(const PartList& parts, const Bulb& bulb) {
    constexpr float kDrop = 0.75F;
    constexpr float kRose = 0.04F;
    constexpr float kBallast = 0.21F;
    constexpr float kMouth = 0.285F;
    constexpr float kRim = -0.46F;
    parts.add(cylinder(0.06F, kRose, 10)).at({0, -kRose / 2, 0}).finish(kGalvanised);
    addChain(parts.with(kSteel), {vec3(0), {0, -kDrop / 2, 0}, {0, -kDrop, 0}}, 0.07F);
    const PartList body = parts.at({0, -kDrop, 0}).with(livery(painted(0x35524A)));
    const std::vector<vec2> bell = {
        {0.3F, kRim}, {kMouth, -0.44F}, {0.25F, -0.33F}, {0.17F, -0.24F}, {0.07F, -0.2F}};
    body.add(lathe(bell, 18));
    body.add(flipped(lathe(bell, 18))).scaled({0.98F, 1, 0.98F}).finish(enamelled(kOffWhite));
    body.add(cylinder(0.085F, kBallast, 12, 0.02F))
        .at({0, -kBallast / 2, 0})
        .finish(painted(kCharcoal));
    body.add(sphere(0.13F, 10))
        .scaled({1.3F, 0.9F, 1.3F})
        .at({0, -0.37F, 0})
        .finish(glowing(bulb.material));
    addFanGuard(body.at({0, kRim, 0}, 0, kQuarterTurn).with(kSteel), kMouth, 2);
    shine(body.at({0, -0.6F, 0}, 0, kQuarterTurn), bulb, radians(72));
}

void buildFloodlight(const PartList& parts, const Value& params, Random& random) {
    const std::string& mount = params["mount"].text();
    if (mount == "tripod") {
        addTripod(parts, bulbOf(params), random);
        return;
    }
    keepOffGround(parts, params);
    (mount == "wall" ? addWallBracket : addPendant)(parts, bulbOf(params));
}

Schema bulbSchema(double intensity) {
    return {param::choice("tone", {"warm", "cool"}, "sodium or white"),
            param::number("intensity", intensity, 0, 5000, "the light at 1 m; 0 is switched off")};
}

}  // namespace

std::vector<kinds::mesh::Prop> lightProps() {
    return {
        {"light_mast", "A yard mast whose floodlights shine down and toward +Z",
         joined({param::number("height", 12, 5, 30, "of the crossbar"),
                 param::integer("heads", 4, 1, 8, "how many floodlights")},
                bulbSchema(260)),
         buildMast},
        {"floodlight", "A work light on a tripod, on a wall at z = 0, or hung from y = 0",
         joined({param::choice("mount", {"tripod", "wall", "pendant"}, "what holds it")},
                bulbSchema(40)),
         buildFloodlight},
    };
}

}  // namespace salt::library::props
