#include "baker/library/scenery/dockside.hpp"

#include <algorithm>

#include "baker/library/scenery/distant_parts.hpp"

namespace salt::library::scenery {
namespace {

using namespace geometry;
using namespace props;

constexpr Finish kCableSheath{.material = "rubber", .clean = true};

/// Sheet piles under a concrete cope, with a kerb on top.
void buildQuayWall(const PartList& parts, const Value& params, Random& random) {
    constexpr float kBlockLength = 4;
    constexpr float kCopeDepth = 0.9F;
    constexpr float kCopeWidth = 1.4F;
    constexpr float kNose = 0.2F;  // by which the cope stands out over the water
    constexpr float kKerb = 0.2F;
    constexpr vec3 kWeed = {0.3F, 0.42F, 0.22F};
    const float length = params["length"].number();
    const float depth = params["depth"].number();
    const int blocks = std::max(1, static_cast<int>(length / kBlockLength));
    const float pitch = length / static_cast<float>(blocks);
    for (const float x : spreadEvenly(blocks, length - pitch)) {
        const float fade = random.range(0.75F, 1.05F);
        const float half = pitch / 2 - 0.012F;
        parts.add(block({x - half, -kCopeDepth, -kCopeWidth}, {x + half, 0.025F, kNose}, 0.025F))
            .material("concrete")
            .shade(fade);
        parts.add(block({x - half + 0.5F, 0.02F, -0.12F}, {x + half - 0.5F, kKerb, 0.14F}, 0.03F))
            .finish(kHazard);
    }
    const float height = depth - kCopeDepth;
    const Mesh piles = corrugated(
        {.size = {length, height}, .period = 1.2F, .depth = 0.3F, .rows = 4, .grooveShade = 0.6F});
    const Mesh weedy = recoloured(piles, [&](const MeshVertex& vertex) {
        return glm::mix(kWeed, vec3(1), glm::smoothstep(0.0F, height / 2, vertex.position.y));
    });
    parts.add(weedy).at({0, -kCopeDepth - height / 2, kNose / 2}).finish(kRust);
    const Mesh waling = box({length, 0.25F, 0.2F});
    parts.add(waling).at({0, -kCopeDepth - 0.3F, kNose}).finish(kOldWood);
}

void buildRail(const PartList& parts, const Value& params, Random& random) {
    constexpr float kSlabLength = 3;
    const float length = params["length"].number();
    const int slabs = std::max(1, static_cast<int>(length / kSlabLength));
    const float pitch = length / static_cast<float>(slabs);
    for (const float x : spreadEvenly(slabs, length - pitch)) {
        const float fade = random.range(0.7F, 1);
        const Mesh slab = facingUp(sheet({pitch - 0.03F, 0.9F}));
        addWhole(parts, slab).at({x, 0.012F, 0}).material("concrete_dark").shade(fade).noShadow();
    }
    const Mesh solePlate = facingUp(sheet({length, 0.26F}));
    parts.add(solePlate).at({0, 0.02F, 0}).finish(kRust).shade(0.45F).noShadow();
    const Mesh head = chamferBox({length, 0.05F, 0.09F}, 0.012F);
    addWhole(parts, head).at({0, 0.025F, 0}).finish(kBrightSteel).noShadow();
}

void addGantryColumn(const PartList& foot, float height) {
    constexpr float kPlinth = 1;
    foot.add(chamferBox({0.8F, kPlinth, 0.8F}, 0.05F))
        .at({0, kPlinth / 2, 0})
        .finish(kHazard)
        .solid(SurfaceType::Concrete, Fit::Box);
    foot.add(planProfile(iSection({0.34F, 0.34F}, 0.035F), height - kPlinth))
        .at({0, kPlinth, 0})
        .solid(SurfaceType::Metal, Fit::Box);
    foot.add(box({0.55F, 0.04F, 0.55F})).at({0, kPlinth + 0.02F, 0});
}

void addLaneSignal(const PartList& signal, bool open) {
    constexpr vec3 kGreen(0.22F, 0, 0.13F);
    const Mesh lens = disc(0.14F);
    signal.add(chamferBox({0.9F, 0.5F, 0.25F}, 0.03F)).finish(kBlackPlastic);
    signal.add(lens).at(kGreen * vec3(-1, 1, 1)).finish(open ? kHole : glowing("lamp_red"));
    signal.add(lens).at(kGreen).finish(open ? glowing("lamp_green") : kHole);
}

void addLaneLamp(const PartList& lamp) {
    lamp.add(chamferBox({1.3F, 0.14F, 0.3F}, 0.02F)).finish(kGalvanised);
    lamp.add(box({1.2F, 0.06F, 0.2F})).at({0, -0.09F, 0}).finish(glowing("lamp_warm"));
    lamp.lamp({.position = {0, -0.3F, 0},
               .colour = kSodiumLight,
               .intensity = 55,
               .range = 13,
               .cone = radians(75)});
}

/// A lattice bridge over a road, with a name board, lane signals and lamps.
void buildGateGantry(const PartList& parts, const Value& params, Random& /*random*/) {
    constexpr float kDepth = 1.1F;
    constexpr float kRise = 1.3F;
    constexpr float kChord = 0.12F;
    constexpr float kKnee = 1.4F;
    constexpr float kBoardThickness = 0.06F;
    const float half = params["span"].number() / 2;
    const float height = params["height"].number();
    const PartList steel = parts.with(livery(rusting(0x3C5560)));
    const int bays = static_cast<int>(half * 1.3F);
    const auto girder = [&](float z, vec3 rise, float thickness) {
        return lattice({-half, height, z}, {half, height, z}, rise, bays, thickness);
    };
    for (const PartList& face : steel.bothSides(2)) {
        face.add(girder(kDepth / 2, {0, kRise, 0}, kChord));
    }
    steel.add(girder(-kDepth / 2, {0, 0, kDepth}, 0.09F));
    for (const float side : {-1.0F, 1.0F}) {
        const float x = side * half;
        addGantryColumn(steel.at({x, 0, 0}), height + kRise + 0.2F);
        for (const float y : {height, height + kRise}) {
            steel.add(box({0.4F, 0.16F, kDepth + 0.2F})).at({x, y, 0});
        }
        steel.add(beam({x, height - kKnee, 0}, {side * (half - kKnee), height, 0}, vec2(kChord)));
        addLaneSignal(steel.at({x * 0.38F, height - 0.4F, kDepth / 2}), side > 0);
        addLaneLamp(steel.at({x * 0.65F, height - 0.15F, 0}));
    }
    const vec2 board(half * 1.25F, kRise * 0.85F);
    const PartList sign = parts.at({0, height + kRise / 2, kDepth / 2 + 0.1F});
    sign.add(chamferBox({board, kBoardThickness}, 0.015F)).finish(painted(0x17384F));
    addLabel(sign.at({0, 0, kBoardThickness / 2}), "text:" + params["name"].text(),
             board * vec2(0.9F, 0.62F), 0.02F);
}

void addInsulator(const PartList& parts, vec3 foot) {
    const std::vector<vec2> profile = {{0.015F, 0},    {0.015F, 0.06F}, {0.06F, 0.07F},
                                       {0.03F, 0.12F}, {0.05F, 0.15F},  {0, 0.19F}};
    parts.add(turned(profile, 8)).at(foot).finish(plastic(kOffWhite));
}

void addCrossArm(const PartList& arm) {
    constexpr float kLength = 1.9F;
    arm.add(chamferBox({kLength, 0.11F, 0.09F})).finish(kOldWood);
    for (const float x : spreadEvenly(4, 1.6F)) {
        addInsulator(arm, {x, 0.05F, 0});
    }
    const Mesh brace = rod({0.55F, 0, 0}, {0, -0.45F, -0.02F}, 0.014F, 4);
    for (const PartList& side : arm.bothSides()) {
        side.add(brace).finish(kGalvanised);
    }
}

void addTransformer(const PartList& can) {
    can.add(cylinder(0.28F, 0.85F, 14, 0.04F)).finish(painted(kMachineGrey));
    for (const float x : {-0.12F, 0.12F}) {
        addInsulator(can, {x, 0.42F, 0});
        const std::vector<vec3> lead = {{x, 0.6F, 0}, {x * 3, 0.9F, 0.1F}, {x * 6, 1.45F, 0.55F}};
        can.add(tube(lead, 0.012F, 4)).finish(kCableSheath);
    }
}

void buildPole(const PartList& parts, const Value& params, Random& random) {
    constexpr float kFace = 0.15F;  // where things are fixed to it
    const float height = params["height"].number();
    const Mesh pole = cone(0.16F, 0.11F, height, 10);
    parts.add(pole).at({0, height / 2, 0}).finish(kOldWood).solid(SurfaceType::Wood);
    for (const float drop : {0.3F, 1.0F}) {
        const float tilt = random.spread(0.05F);
        addCrossArm(parts.at({0, height - drop, kFace}, 0, 0, tilt));
    }
    addTransformer(parts.at({0, height - 2.3F, -0.42F}));
    const Mesh conduit = rod({0.17F, 0, 0}, {0.13F, height - 2, 0}, 0.025F);
    parts.add(conduit).finish(kGalvanised);
    addLabel(parts.at({0, 1.9F, kFace}), "warning_high_voltage", vec2(0.2F), 0.08F);
}

void buildWires(const PartList& parts, const Value& params, Random& random) {
    const vec3 to = params["to"].vec3();
    if (glm::length(vec2(to.x, to.z)) < 0.5F) {
        params["to"].fail("'to' must be at least 0.5 m away on the level");
    }
    const vec3 across = glm::normalize(vec3(to.z, 0, -to.x));
    const float radius = params["radius"].number();
    const float sag = params["sag"].number();
    const float step = glm::length(to) / 14;
    const Finish finish = params["rope"].flag() ? kRope : kCableSheath;
    float slack = sag;
    for (const float offset : spreadEvenly(params["count"].integer(), params["spread"].number())) {
        const Mesh wire = cable(across * offset, to + across * offset, slack, radius, 4, step);
        addWhole(parts, wire).finish(finish);
        slack = sag * random.range(0.6F, 1.5F);
    }
    // The bulbs hang from the first wire.
    const int bulbs = params["bulbs"].integer();
    const float first = spreadEvenly(params["count"].integer(), params["spread"].number()).front();
    for (int index = 1; index <= bulbs; ++index) {
        const float share = static_cast<float>(index) / static_cast<float>(bulbs + 1);
        const PartList socket =
            parts.at(to * share + across * first - vec3(0, 4 * sag * share * (1 - share), 0));
        socket.add(cone(0.1F, 0.02F, 0.1F, 8)).at({0, -0.05F, 0}).finish(kCableSheath);
        addWhole(socket, sphere(0.055F, 6)).at({0, -0.14F, 0}).finish(glowing("lamp_warm"));
        if (index == (bulbs + 1) / 2) {
            socket.lamp({.position = {0, -0.35F, 0},
                         .colour = kSodiumLight,
                         .intensity = 4 * static_cast<float>(bulbs),
                         .range = 12});
        }
    }
}

}  // namespace

std::vector<kinds::mesh::Prop> docksideProps() {
    using param::integer;
    using param::number;
    return {
        {"quay_wall",
         "The face of a quay along X, with its origin on the edge and the water toward +Z",
         {number("length", 20, 2, 400, "metres"),
          number("depth", 3, 1.5, 20, "metres below the edge")},
         buildQuayWall,
         0},
        {"crane_rail",
         "A rail along X, sunk in the ground",
         {number("length", 20, 1, 400, "metres")},
         buildRail,
         0},
        {"gate_gantry",
         "A lattice bridge along X with a name board, signals and lamps",
         {number("span", 12, 6, 30, "metres"), number("height", 5.4, 3, 10, "of the clearance"),
          param::text("name", "SALTWORKS TERMINAL", "on the board")},
         buildGateGantry},
        {"utility_pole",
         "A wooden pole with cross arms along X and a transformer",
         {number("height", 8.5, 5, 14, "metres")},
         buildPole},
        {"wires",
         "Cables, a string of bulbs or mooring lines, slung from the origin",
         {param::vector("to", {10, 0, 0}, -200, 200, "the other end"),
          integer("count", 3, 1, 12, "wires"),
          number("spread", 0.6, 0, 10, "metres between the outermost"),
          number("sag", 0.7, 0, 10, "metres"), number("radius", 0.016, 0.003, 0.2, "metres"),
          integer("bulbs", 0, 0, 40, "lit, along the first wire"),
          param::flag("rope", false, "rope instead of cable")},
         buildWires,
         0},
    };
}

}  // namespace salt::library::scenery
