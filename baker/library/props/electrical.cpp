#include "baker/library/props/electrical.hpp"

#include "baker/library/props/hardware.hpp"

namespace salt::library::props {
namespace {

using namespace geometry;

Value motion(std::string_view kind, vec3 axis, float angle, float period) {
    return Value::table({{"motion", kind}, {"axis", axis}, {"angle", angle}, {"period", period}});
}

/// A conduit along `path`, with a gland where it starts.
void addConduit(const PartList& parts, const std::vector<vec3>& path, float radius) {
    parts.add(bentPipe(path, radius, 5 * radius));
    parts.add(cylinder(1.5F * radius, 4 * radius, 6))
        .along(path[1] - path[0])
        .at(path[0])
        .finish(kBrass);
}

/// The main switch: a stirrup handle that swings from up to down.
void addIsolator(const PartList& door) {
    const PartList body = door.with(painted(kCharcoal));
    door.add(chamferBox({0.34F, 0.62F, 0.012F}, 0.003F)).finish(kHazard);
    body.add(chamferBox({0.2F, 0.44F, 0.18F}, 0.018F));
    addBolts(body.at({0, 0, 0.09F}).with(kSteel), cornersOf({0.14F, 0.38F}), 0.009F);
    addLabel(body.at({0, 0.12F, 0.09F}), "text:ON", {0.09F, 0.05F});
    addLabel(body.at({0, -0.12F, 0.09F}), "text:OFF", {0.12F, 0.05F});
    const PartList lever = door.at({0, 0, 0.06F})
                               .node("lever", motion("lever", {1, 0, 0}, radians(130), 0.45F))
                               .at(vec3(0), 0, radians(25))
                               .with(kSteel);
    lever.add(alongX(cylinder(0.018F, 0.27F, 8)));
    for (const PartList& side : lever.bothSides()) {
        side.add(alongX(cylinder(0.042F, 0.022F, 12, 0.004F))).at({0.115F, 0, 0});
        side.add(block({0.109F, 0, -0.018F}, {0.121F, 0.32F, 0.018F}, 0.003F));
    }
    lever.add(alongX(cylinder(0.025F, 0.29F, 10, 0.008F)))
        .at({0, 0.31F, 0})
        .finish(plastic(0xC42216));
}

void addRelayInstruments(const PartList& door, Random& random) {
    const PartList panel = door.at({0, 0.36F, 0.008F}).with(enamelled(kCharcoal));
    panel.add(chamferBox({0.38F, 0.56F, 0.016F}, 0.004F)).at({0, 0, -0.004F});
    const PartList face = panel.at({0, 0, 0.004F});
    for (const float x : spreadEvenly(2, 0.17F)) {
        addGauge(face.at({x, 0.18F, 0}), 0.058F, random.range(0.4F, 0.85F));
    }
    face.add(chamferBox({0.3F, 0.12F, 0.02F})).at({0, 0.02F, 0}).finish(kBlackPlastic);
    for (const float y : spreadEvenly(4, 0.066F)) {
        const float line = random.range(0.08F, 0.25F);
        face.add(sheet({line, 0.011F}))
            .at({line / 2 - 0.13F, 0.02F + y, 0.0115F})
            .finish(glowing("screen"));
    }
    for (const float x : spreadEvenly(4, 0.26F)) {
        addIndicator(face.at({x, -0.1F, 0}), x > 0.1F ? "lamp_amber" : "lamp_green", 0.011F);
        addRotarySwitch(face.at({x, -0.19F, 0}), random.spread(1));
    }
}

void addRelayRoof(const PartList& roof) {
    roof.add(sideProfile({{-0.34F, 0}, {0.44F, 0}, {0.44F, 0.03F}, {-0.34F, 0.08F}}, 1.2F,
                         {.bevel = 0.006F}));
    roof.add(box({0.5F, 0.012F, 0.04F})).at({0, -0.006F, 0.38F}).finish(glowing("lamp_cool"));
    roof.lamp({.position = {0, -0.08F, 0.62F},
               .colour = {0.74F, 0.86F, 1},
               .intensity = 1.5F,
               .range = 3.5F});
    const PartList beacon = roof.at({0.36F, 0.05F, 0.1F}).with(kBlackPlastic);
    beacon.add(cylinder(0.07F, 0.06F, 12, 0.008F)).at({0, 0.03F, 0});
    beacon.node("status")
        .add(lathe({{0.055F, 0.06F}, {0.055F, 0.15F}, {0.04F, 0.185F}, {0, 0.195F}}, 12))
        .finish(glowing("lamp_red"));
    for (const float angle : {0.0F, kQuarterTurn}) {
        beacon
            .add(bentPipe(
                {{-0.066F, 0.05F, 0}, {-0.066F, 0.21F, 0}, {0.066F, 0.21F, 0}, {0.066F, 0.05F, 0}},
                0.004F, 0.05F, 4))
            .yawed(angle);
    }
    const PartList aerial = roof.at({-0.42F, 0.06F, -0.2F}).with(kGalvanised);
    aerial.add(rod(vec3(0), {0, 1, 0}, 0.016F));
    aerial.add(rod({0, 0.9F, -0.12F}, {0, 0.9F, 0.5F}, 0.009F, 4));
    for (const float z : spreadEvenly(5, 0.52F)) {
        aerial.add(alongX(cylinder(0.005F, 0.3F - 0.25F * z, 4))).at({0, 0.9F, z + 0.19F});
    }
}

void buildRelayCabinet(const PartList& parts, const Value& /*params*/, Random& random) {
    constexpr vec3 kBody(1.1F, 1.74F, 0.6F);
    constexpr float kPlinth = 0.18F;
    constexpr vec2 kDoor(0.5F, 1.6F);
    const PartList steel = parts.with(livery(painted(0x6E7F78)));
    parts.add(block({-0.62F, 0, -0.38F}, {0.62F, 0.1F, 0.38F}, 0.018F)).finish(kConcrete);
    parts.add(block({-0.52F, 0.1F, -0.27F}, {0.52F, kPlinth, 0.27F})).finish(rusting(kCharcoal));
    const PartList body = steel.at({0, kPlinth + kBody.y / 2, 0});
    body.add(chamferBox(kBody, 0.014F));
    const PartList left = body.at({-0.26F, 0, kBody.z / 2});
    const PartList right = body.at({0.26F, 0, kBody.z / 2});
    addCabinetDoor(left, kDoor);
    addCabinetDoor(right.bothSides()[1], kDoor);
    addRelayInstruments(left.at({-0.015F, 0, kDoorProud}), random);
    addWarningPlate(left.at({-0.02F, -0.2F, kDoorProud}), 0.22F);
    addIsolator(right.at({0.03F, 0.14F, kDoorProud}));
    addLabel(right.at({0.02F, 0.64F, kDoorProud}), "text:RELAY", {0.36F, 0.12F});
    addLabel(right.at({0.02F, -0.32F, kDoorProud}), "safety_plate", {0.2F, 0.16F});
    for (const PartList& door : {left, right}) {
        addLouvres(door.at({0, -0.6F, kDoorProud}), {0.32F, 0.2F}, 6);
    }
    for (const PartList& side : body.bothSides()) {
        addLouvres(onRight(side, {kBody.x / 2, 0.55F, 0}), {0.36F, 0.3F}, 8);
        side.add(chamferBox({0.09F, 0.26F, 0.4F}, 0.01F)).at({0.59F, -0.1F, 0}).finish(kGalvanised);
        for (const float z : spreadEvenly(3, 0.24F)) {
            addConduit(side.with(kRubber),
                       {{0.595F, -0.23F, z},
                        {0.595F, -0.8F, z},
                        {0.7F, -1.028F, z},
                        {0.74F, -1.028F, z - 0.3F}},
                       0.02F);
        }
    }
    const PartList back = onBack(body, {0, 0, -kBody.z / 2});
    back.add(chamferBox({0.95F, 1.5F, 0.012F}, 0.004F));
    addBolts(back.at({0, 0, 0.006F}).with(kSteel), cornersOf({0.88F, 1.43F}));
    addWarningPlate(back.at({0, 0.35F, 0.006F}), 0.26F);
    addRelayRoof(steel.at({0, kPlinth + kBody.y, 0}));
    parts.collider({0, 1, 0}, {kBody.x + 0.1F, 2, kBody.z + 0.04F}, SurfaceType::Metal);
}

void buildJunctionBox(const PartList& parts, const Value& params, Random& random) {
    constexpr vec3 kBody(0.42F, 0.56F, 0.18F);
    const float drop = params["drop"].number();
    keepOffGround(parts, params);
    const PartList steel = parts.with(livery(painted(kMachineGrey)));
    steel.add(chamferBox(kBody, 0.012F)).at({0, 0, kBody.z / 2}).solid(SurfaceType::Metal);
    steel.add(chamferBox({0.46F, 0.014F, 0.23F}, 0.004F)).at({0, kBody.y / 2 + 0.007F, 0.115F});
    addCabinetDoor(steel.at({0, 0, kBody.z}), {0.37F, 0.5F});
    const PartList door = steel.at({0, 0, kBody.z + kDoorProud});
    addWarningPlate(door.at({-0.02F, 0.11F, 0}), 0.15F);
    addIndicator(door.at({-0.08F, -0.12F, 0}), random.chance(0.6F) ? "lamp_green" : "lamp_red",
                 0.01F);
    addRotarySwitch(door.at({0.03F, -0.12F, 0}), 0.7F);
    const PartList zinc = parts.with(kGalvanised);
    for (const float x : spreadEvenly(3, 0.24F)) {
        addConduit(zinc,
                   {{x, -0.28F, 0.09F}, {x, -0.38F, 0.09F}, {x, -0.48F, 0.02F}, {x, -drop, 0.02F}},
                   0.014F);
    }
    zinc.add(box({0.34F, 0.03F, 0.04F})).at({0, -0.25F - drop / 2, 0.02F});
    addLabel(parts.at({0, -0.6F, 0}), "rust_run", {0.45F, 0.7F}, 0.04F);
}

void buildWallFan(const PartList& parts, const Value& params, Random& /*random*/) {
    constexpr float kDepth = 0.26F;
    const float radius = params["radius"].number();
    const vec2 plate(2.4F * radius);
    keepOffGround(parts, params);
    const PartList steel = parts.with(livery(painted(kMachineGrey)));
    steel.add(extrude(rectangle(plate), 0.05F, {.holes = {circle(radius, 24)}, .bevel = 0.008F}))
        .at({0, 0, 0.025F});
    steel.add(alongZ(hollowCylinder(radius + 0.012F, radius - 0.002F, kDepth, 24)))
        .at({0, 0, kDepth / 2})
        .solid(SurfaceType::Metal);
    steel.add(alongZ(torus(radius + 0.01F, 0.018F, 24, 5))).at({0, 0, kDepth});
    addBolts(steel.at({0, 0, 0.05F}).with(kRust), cornersOf(0.88F * plate), 0.018F);
    addHole(steel, circle(radius, 24));
    steel.add(alongZ(cylinder(0.24F * radius, 0.1F, 12))).at({0, 0, 0.05F}).finish(kDarkSteel);
    for (const float angle : anglesAround(4)) {
        steel.add(
            beam({0, 0, 0.02F}, vec3(onCircle(radius, angle + 0.8F), 0.02F), vec2(0.025F), 0));
    }
    const PartList rotor =
        parts.at({0, 0, 0.14F})
            .node("fan", motion("spin", {0, 0, 1}, 0, params["period"].number()));
    addFanBlades(rotor.with(kGalvanised), 0.92F * radius, 5);
    addFanGuard(steel.at({0, 0, kDepth}).with(kDarkSteel), radius, 6);
    addLabel(parts.at({0, -1.2F * radius - 0.45F, 0}), "rust_run", {1.6F * radius, 0.9F}, 0.05F);
}

void buildAirConditioner(const PartList& parts, const Value& params, Random& /*random*/) {
    constexpr vec3 kBody(0.86F, 0.6F, 0.32F);
    constexpr float kGap = 0.08F;
    keepOffGround(parts, params);
    const PartList unit = parts.at({0, 0, kGap + kBody.z / 2}).with(livery(painted(kOffWhite)));
    unit.add(roundedBox(kBody, 0.02F)).solid(SurfaceType::Metal);
    unit.add(chamferBox({kBody.x + 0.016F, 0.03F, kBody.z + 0.016F})).at({0, kBody.y / 2, 0});
    const PartList fan = unit.at({-0.12F, -0.01F, kBody.z / 2});
    addHole(fan, circle(0.24F, 20));
    fan.add(alongZ(hollowCylinder(0.256F, 0.24F, 0.05F, 20))).at({0, 0, 0.025F});
    addFanBlades(fan.at({0, 0, 0.02F}).with(plastic(0x55585A)), 0.21F, 3);
    addFanGuard(fan.at({0, 0, 0.05F}), 0.245F, 6);
    addHole(unit.at({0.19F, 0, kBody.z / 2}), rectangle({0.005F, kBody.y - 0.05F}));
    addLabel(unit.at({0.3F, 0.16F, kBody.z / 2}), "safety_plate", {0.14F, 0.12F});
    addLouvres(onLeft(unit, {-kBody.x / 2, 0, 0}), {0.22F, 0.46F}, 12);
    for (const float y : {-0.2F, -0.13F}) {
        addConduit(
            unit.with(kRubber),
            {{0.43F, y, 0}, {0.42F - y, y, 0}, {0.42F - y, y, -0.22F}, {0.42F - y, 0.7F, -0.22F}},
            0.016F);
    }
    for (const PartList& side : parts.with(kRust).bothSides()) {
        const float under = -kBody.y / 2 - 0.018F;
        side.add(beam({0.3F, under, 0}, {0.3F, under, 0.44F}, vec2(0.035F), 0.003F));
        side.add(beam({0.3F, under - 0.28F, 0.01F}, {0.3F, under, 0.36F}, vec2(0.022F), 0));
        side.add(block({0.28F, under - 0.34F, 0}, {0.32F, under + 0.1F, 0.012F}, 0));
    }
    addLabel(parts.at({0, -0.8F, 0}), "rust_run", {0.8F, 0.9F}, 0.05F);
}

void addGeneratorControls(const PartList& end, Random& random) {
    const PartList panel = end.at({0, 0.2F, 0.01F}).with(enamelled(kCharcoal));
    panel.add(chamferBox({0.66F, 0.44F, 0.02F})).at({0, 0, -0.01F});
    end.add(chamferBox({0.74F, 0.016F, 0.12F}, 0.004F)).at({0, 0.45F, 0.05F}).pitched(0.25F);
    for (const float x : spreadEvenly(3, 0.4F)) {
        addGauge(panel.at({x, 0.1F, 0}), 0.055F, random.range(0.2F, 0.8F));
        const PartList socket =
            end.at({x, -0.26F, 0}, 0, 0.3F).with(plastic(x < 0 ? 0x1D4E99 : kSignalRed));
        socket.add(alongZ(cylinder(0.045F, 0.14F, 10, 0.008F))).at({0, 0, 0.02F});
        end.add(chamferBox({0.13F, 0.15F, 0.02F})).at({x, -0.26F, 0}).finish(kBlackPlastic);
    }
    panel.add(box({0.16F, 0.06F, 0.006F})).at({-0.17F, -0.1F, 0}).finish(glowing("screen"));
    addIndicator(panel.at({-0.02F, -0.1F, 0}), "lamp_green");
    addRotarySwitch(panel.at({0.08F, -0.1F, 0}), 0.6F);
    panel.add(disc(0.045F)).at({0.22F, -0.1F, 0.002F}).paint(kSafetyYellow);
    panel.add(alongZ(cylinder(0.026F, 0.05F, 10, 0.008F)))
        .at({0.22F, -0.1F, 0.02F})
        .paint(kSignalRed);
    end.add(tube({{0.2F, -0.28F, 0.08F},
                  {0.21F, -0.4F, 0.2F},
                  {0.24F, -0.74F, 0.24F},
                  {0.1F, -0.778F, 0.42F},
                  {-0.3F, -0.778F, 0.36F},
                  {-0.55F, -0.778F, 0.12F}},
                 0.018F, 6, 0.07F))
        .finish(kRubber);
}

void buildGenerator(const PartList& parts, const Value& /*params*/, Random& random) {
    constexpr vec3 kCanopy(2.14F, 1.12F, 0.96F);
    constexpr float kSkid = 0.24F;
    const PartList skid = parts.with(rusting(kCharcoal));
    skid.add(block({-1.1F, 0, -0.5F}, {1.1F, kSkid, 0.5F}, 0.012F));
    const PartList canopy = parts.at({0, kSkid + kCanopy.y / 2, 0}).with(livery(painted(0xC2901A)));
    canopy.add(sideProfile(roundedCorners(rectangle({kCanopy.z, kCanopy.y}), 0.06F), kCanopy.x,
                           {.bevel = 0.012F}));
    for (const float yaw : {0.0F, kPi}) {
        const PartList side = canopy.at(vec3(0), yaw).at({0, -0.02F, kCanopy.z / 2});
        for (const float x : spreadEvenly(3, 1.36F)) {
            addCabinetDoor(side.at({x, 0, 0}), {0.64F, 0.88F});
            addLouvres(side.at({x - 0.03F, x == 0 ? -0.26F : -0.1F, kDoorProud}),
                       {0.4F, x == 0 ? 0.2F : 0.52F}, x == 0 ? 4 : 10);
        }
        addLabel(side.at({-0.02F, 0.24F, kDoorProud}), "logo", {0.52F, 0.13F});
        addWarningPlate(side.at({-0.03F, 0.02F, kDoorProud}), 0.15F);
        addLabel(side.at({0.65F, 0.32F, kDoorProud}), "lot_code", {0.36F, 0.1F});
        for (const float x : spreadEvenly(2, 1.1F)) {
            addHole(skid.at(vec3(0), yaw).at({x, 0.1F, 0.5F}),
                    roundedRectangle({0.26F, 0.1F}, 0.015F, 1));
        }
    }
    addGeneratorControls(onRight(canopy, {kCanopy.x / 2, 0, 0}), random);
    addLouvres(onLeft(canopy, {-kCanopy.x / 2, 0, 0}), {0.72F, 0.82F}, 14);
    const PartList roof = canopy.at({0, kCanopy.y / 2, 0});
    roof.add(alongZ(torus(0.055F, 0.016F, 12, 5))).at({0, 0.04F, 0}).finish(kSteel);
    roof.add(cylinder(0.055F, 0.05F, 10, 0.01F)).at({0.75F, 0.025F, 0.25F}).finish(kBlackPlastic);
    roof.add(chamferBox({0.5F, 0.02F, 0.6F})).at({0.4F, 0.005F, -0.05F});
    const PartList exhaust = roof.at({-0.55F, 0.12F, -0.15F}).with(kRust);
    exhaust.add(alongX(cylinder(0.105F, 0.55F, 12, 0.025F)));
    exhaust.add(bentPipe({{-0.25F, 0, 0}, {-0.4F, 0, 0}, {-0.4F, 0.32F, 0}}, 0.04F, 0.09F, 8));
    exhaust.add(cylinder(0.05F, 0.005F, 8)).at({-0.395F, 0.345F, 0}).rolled(0.5F);
    for (const float x : spreadEvenly(2, 0.3F)) {
        exhaust.add(alongX(cylinder(0.112F, 0.03F, 12))).at({x, 0, 0}).finish(kSteel);
        exhaust.add(box({0.03F, 0.06F, 0.16F})).at({x, -0.095F, 0}).finish(kSteel);
    }
    parts.collider({0, 0.68F, 0}, {2.2F, 1.36F, 1}, SurfaceType::Metal);
}

}  // namespace

std::vector<kinds::mesh::Prop> electricalProps() {
    return {
        {"relay_cabinet", "A switch cabinet whose node 'lever' is thrown", {}, buildRelayCabinet},
        {"junction_box",
         "A small cabinet centred on a wall at z = 0",
         {param::number("drop", 1.4, 0.6, 8, "how far down its conduits reach")},
         buildJunctionBox},
        {"wall_fan",
         "An extractor centred on a wall at z = 0, whose node 'fan' spins",
         {param::number("radius", 0.5, 0.2, 1, "of the opening"),
          param::number("period", 1.6, 0.05, 60, "seconds a turn")},
         buildWallFan},
        {"air_conditioner", "A condenser centred on a wall at z = 0", {}, buildAirConditioner},
        {"generator", "A canopied diesel set, long along X", {}, buildGenerator},
    };
}

}  // namespace salt::library::props
