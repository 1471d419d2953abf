#include "baker/library/scenery/shipping.hpp"

#include "baker/library/scenery/distant_parts.hpp"
#include "common/math/exact.hpp"

// Everything here has its origin on the waterline and its bow toward +Z.
namespace salt::library::scenery {
namespace {

using namespace geometry;
using namespace props;

constexpr int kStations = 28;
constexpr float kHawse = 0.945F;  // the station of the ship's anchors

struct Hull {
    float length;
    float beam;
    float freeboard;  ///< amidships, to the top of the bulwark
    float draught;
    float sheer;     ///< how much higher the bow is
    float entrance;  ///< the share of the length over which the bow narrows

    /// `station` runs from the stern to the stem, `height` from the keel to the top of the bulwark,
    /// both from 0 to 1, and `side` from -1 to 1.
    vec3 at(float station, float height, float side) const {
        const float bow = glm::clamp((station - 1 + entrance) / entrance, 0.0F, 1.0F);
        const float stern = glm::clamp(1 - station / 0.15F, 0.0F, 1.0F);
        const float flare = glm::mix(1.4F, 2.8F, height * height);
        const float bilge = 0.72F + 0.28F * glm::smoothstep(0.0F, 0.4F, height);
        const float breadth = (1 - exact::pow(bow, flare)) * bilge *
                              (1 - stern * stern * glm::mix(0.55F, 0.14F, height));
        const float rake = freeboard * 0.9F * bow * (1 - height * height);
        const float lift = sheer * glm::smoothstep(0.0F, 0.9F, bow) * height * height;
        return {side * breadth * beam / 2, height * (freeboard + draught) - draught + lift,
                (station - 0.5F) * length - rake};
    }
    float waterline() const { return draught / (freeboard + draught); }
};

/// Stations crowd toward the bow, where the hull bends most.
float stationAt(int index) {
    const float rest = 1 - static_cast<float>(index) / kStations;
    return 1 - rest * (0.3F + 0.7F * rest);
}

Mesh strake(const Hull& hull, float low, float high, int rows) {
    Mesh side;
    for (int row = 0; row <= rows; ++row) {
        const float height =
            glm::mix(low, high, static_cast<float>(row) / static_cast<float>(rows));
        for (int index = kStations; index >= 0; --index) {
            side.addVertex({.position = hull.at(stationAt(index), height, 1)});
        }
        side.addVertex({.position = hull.at(0, height, 0)});
    }
    side.joinGrid(kStations + 2, rows + 1);
    return boxProjected(creasedNormals(side, radians(40)));
}

Mesh deck(const Hull& hull, float height) {
    Mesh plating;
    for (int index = kStations; index >= 0; --index) {
        plating.addVertex({.position = hull.at(stationAt(index), height, 1)});
        plating.addVertex({.position = hull.at(stationAt(index), height, -1)});
    }
    plating.joinGrid(2, kStations + 1);
    return boxProjected(weldedNormals(flipped(plating)));
}

std::vector<vec3> sheerLine(const Hull& hull, float height) {
    std::vector<vec3> line = {hull.at(0, height, 0)};
    for (int index = 0; index <= kStations; ++index) {
        line.push_back(hull.at(stationAt(index), height, 1));
    }
    return line;
}

void addHull(const PartList& parts, const Hull& hull, const Finish& topsides, float deckHeight) {
    const float boot = hull.waterline() + 0.13F;
    for (const PartList& side : parts.with(topsides).bothSides()) {
        side.add(strake(hull, 0, boot, 2))
            .finish({.material = topsides.material, .paint = 0x7A2A1E});
        side.add(strake(hull, boot, deckHeight, 5));
        side.add(twoSided(strake(hull, deckHeight, 1, 1)))
            .finish({.material = topsides.material, .paint = kOffWhite});
    }
    parts.add(deck(hull, deckHeight)).finish({.material = topsides.material, .paint = 0x3F5148});
}

void addMast(const PartList& foot, float height, float radius) {
    const PartList mast = foot.with(painted(kOffWhite));
    mast.add(cone(radius, radius / 2, height, 8)).at({0, height / 2, 0});
    for (const float yard : {0.55F, 0.78F}) {
        mast.add(box({height * (1 - yard), radius, radius})).at({0, height * yard, 0});
    }
    const Mesh radar = box({height * 0.3F, radius, radius * 1.4F});
    mast.add(radar).yawed(0.6F).at({0, height * 0.4F, radius * 3});
    mast.add(sphere(radius * 0.8F, 6)).at({0, height, 0}).finish(glowing("lamp_cool"));
    mast.add(sphere(radius * 0.6F, 6)).at({0, height * 0.85F, radius}).finish(glowing("lamp_red"));
}

void addFunnel(const PartList& house, float blockHeight) {
    constexpr float kZ = -8;
    constexpr vec2 kPlan(4.5F, 5);
    const float top = blockHeight + 2;
    house.add(tower({0, 0, kZ}, {kPlan.x, top, kPlan.y})).paint(0xB06E1E);
    house.add(tower({0, top, kZ}, {kPlan.x + 0.1F, 1.5F, kPlan.y + 0.1F})).paint(kCharcoal);
    for (const float x : {-1.0F, 1.0F}) {
        house.add(cylinder(0.45F, 2, 8)).at({x, blockHeight + 4.2F, kZ - 0.4F}).paint(kCharcoal);
    }
}

/// A block of cabins under a bridge, whose wings reach over the ship's sides.
void addAccommodation(const PartList& foot, float beam, Random& random) {
    constexpr float kStorey = 2.7F;
    constexpr int kStoreys = 6;
    constexpr float kHeight = kStorey * kStoreys;
    constexpr vec3 kBridgeFloor(0, kHeight, 1);
    const vec2 plan(beam - 4, 10);
    const vec3 bridge(plan.x, 3, 6);
    const vec3 bridgeRoof = kBridgeFloor + vec3(0, bridge.y, 0);
    const PartList house = foot.with({.material = "crane_paint", .paint = kOffWhite});
    house.add(tower(vec3(0), {plan.x, kHeight, plan.y}));
    const Mesh gallery = box({plan.x + 1.8F, 0.15F, plan.y + 0.5F});
    for (int storey = 1; storey <= kStoreys; ++storey) {
        house.add(gallery).at({0, kStorey * static_cast<float>(storey), 0});
    }
    house.add(tower(kBridgeFloor, {beam + 1, 1.1F, bridge.z - 1}));
    house.add(tower(kBridgeFloor, bridge));
    house.add(box({bridge.x + 1, 0.25F, bridge.z + 1})).at(bridgeRoof);
    addWindows(house.at({0, kHeight + 2, kBridgeFloor.z + bridge.z / 2 + 0.05F}),
               {.count = {11, 1},
                .spacing = {plan.x / 11.5F, 1},
                .size = {plan.x / 13, 1},
                .litShare = 0.8F},
               random.next());
    for (const float yaw : {0.0F, kQuarterTurn, -kQuarterTurn}) {
        const vec2 face = yaw == 0 ? plan : vec2(plan.y, plan.x);
        addWindows(house.at({0, kHeight / 2 + 0.2F, 0}, yaw).at({0, 0, face.y / 2 + 0.05F}),
                   {.count = {static_cast<int>(face.x / 2), kStoreys},
                    .spacing = {1.9F, kStorey},
                    .size = {0.7F, 0.85F}},
                   random.next());
    }
    addMast(house.at(bridgeRoof), 8, 0.3F);
    addFunnel(house, kHeight);
}

/// It hangs from a hawse pipe at the origin.
void addAnchor(const PartList& hawse) {
    constexpr float kLength = 2.2F;
    constexpr vec2 kTip(1.1F, -0.8F);
    const Outline flukes = {{-kTip.x, kTip.y}, {-0.8F, -kLength}, {0.8F, -kLength}, kTip,
                            {0.5F, -1.7F},     {-0.5F, -1.7F}};
    hawse.add(alongZ(cylinder(0.8F, 0.9F, 12, 0.15F)));
    hawse.add(box({0.3F, kLength, 0.3F})).at({0, -0.9F, 0.5F});
    hawse.add(extrude(flukes, 0.4F)).at({0, 0, 0.4F});
}

/// The name, the line's logo, runs of rust, an anchor, and lamps along the bulwark.
void addSideFittings(const PartList& parts, const Hull& hull, float side, const std::string& name) {
    constexpr float kStep = 0.02F;
    const auto facing = [&](float station, float height) {
        const vec3 along =
            hull.at(station + kStep, height, side) - hull.at(station - kStep, height, side);
        return parts.at(hull.at(station, height, side),
                        exact::atan2(side * along.z, -side * along.x));
    };
    addLabel(facing(0.87F, 0.78F), "text:" + name, {11, 1.4F}, 1.5F);
    addLabel(facing(0.5F, 0.62F), "logo", {18, 3.6F}, 0.3F);
    for (const float station : {0.3F, 0.42F, 0.63F, 0.7F, 0.78F, kHawse}) {
        addLabel(facing(station, 0.66F), "rust_run", {1.8F, 5}, 1.2F);
    }
    addAnchor(facing(kHawse, 0.8F).with(kRust));
    const float bulwark = hull.at(0.03F, 1, side).y;
    for (const float z : spreadEvenly(9, hull.length * 0.66F)) {
        const vec3 foot(side * (hull.beam / 2 - 0.3F), bulwark, z - hull.length * 0.04F);
        parts.add(tower(foot, {0.2F, 1.9F, 0.2F})).finish(painted(kOffWhite));
        parts.add(box(vec3(0.34F))).at(foot + vec3(0, 2, 0)).finish(glowing("lamp_warm"));
    }
}

void buildShip(const PartList& parts, const Value& params, Random& random) {
    constexpr float kDeck = 0.9F;
    constexpr float kBayPitch = 12.7F;
    constexpr float kRowPitch = 2.6F;
    constexpr float kCoaming = 1.8F;
    const float length = params["length"].number();
    const Hull hull{.length = length,
                    .beam = length * 0.17F,
                    .freeboard = 8,
                    .draught = 2,
                    .sheer = 3.2F,
                    .entrance = 0.24F};
    addHull(parts, hull, {.material = "ship_hull", .paint = 0x1D3347, .paintable = true}, kDeck);
    const float deckHeight = hull.at(0.5F, kDeck, 0).y;
    addAccommodation(parts.at({0, deckHeight, 17 - length / 2}), hull.beam, random);
    const float holdStart = 25 - length / 2;
    const int bays = static_cast<int>((length * 0.33F - holdStart) / kBayPitch);
    const float hold = static_cast<float>(bays) * kBayPitch;
    const PartList hatches = parts.at({0, deckHeight, holdStart + hold / 2});
    hatches.add(tower(vec3(0), {hull.beam - 3.5F, kCoaming, hold})).finish(rusting(0x5A2A20));
    const ivec2 piles(static_cast<int>((hull.beam - 2) / kRowPitch), bays);
    addContainerPiles(hatches.at({0, kCoaming, 0}), piles, params["tiers"].integer(), random);
    addSideFittings(parts, hull, -1, params["name"].text());
    addSideFittings(parts, hull, 1, params["name"].text());
    addMast(parts.at(hull.at(0.94F, kDeck, 0)), 11, 0.3F);
    parts.collider({0, 3, -length * 0.06F}, {hull.beam, 10, length * 0.84F}, SurfaceType::Metal);
}

/// Framed panes, lit from a lamp under the cabin's roof, so that they dim toward the sill.
void addCabinWindows(const PartList& wall, vec2 pane) {
    constexpr float kMullion = 0.13F;
    const Outline opening = roundedRectangle(pane, 0.09F);
    const Mesh glass = recoloured(polygon(opening), [&](const MeshVertex& vertex) {
        return vec3(glm::mix(0.03F, 0.4F, vertex.position.y / pane.y + 0.5F));
    });
    for (const float x : spreadEvenly(3, 2 * (pane.x + kMullion))) {
        const PartList window = wall.at({x, 0, 0.005F});
        window.add(glass).finish(glowing("window_lit"));
        window.add(extrude(roundedRectangle(pane + 0.08F, 0.12F), 0.04F, {.holes = {opening}}))
            .finish(kRubber);
        window.add(box({0.02F, pane.y, 0.02F})).at({pane.x / 6, 0, 0}).finish(kAluminium);
    }
}

/// `hand` is 1 on the port side and -1 to starboard.
void addWheelhouseWall(const PartList& wall, float hand, float windowHeight) {
    constexpr float kStandOff = 0.07F;
    const Mesh stripe = box({3.1F, 0.12F, 0.02F});
    const Mesh lifebuoy = alongZ(torus(0.27F, 0.06F, 14));
    const Mesh grabRail = rod({-1.4F, 1.25F, kStandOff}, {1.3F, 1.25F, kStandOff}, 0.018F);
    const Mesh sidelight = box({0.2F, 0.14F, 0.1F});
    addCabinWindows(wall.at({0, windowHeight, 0}), {0.78F, 0.56F});
    wall.add(stripe).at({hand * 0.1F, 1.12F, 0}).paint(kOffWhite);
    addLouvres(wall.at({-hand * 0.7F, 0.55F, 0}), {0.7F, 0.45F}, 5);
    wall.add(lifebuoy).at({hand * 1.1F, 0.8F, kStandOff}).paint(kOffWhite);
    wall.add(grabRail).finish(kGalvanised);
    wall.add(sidelight).at({0, 2.5F, 0}).finish(glowing(hand > 0 ? "lamp_red" : "lamp_green"));
}

void addWheelhouse(const PartList& foot) {
    constexpr float kWidth = 2.5F;
    constexpr float kEnd = 1.7F;  // fore and aft of the middle
    constexpr float kEaves = 2.3F;
    constexpr float kRoof = 2.4F;
    constexpr float kWindows = 1.75F;
    // The screen leans forward, as on pilot boats, to keep glare off it.
    const Outline side = {{-kEnd, 0}, {1.5F, 0}, {1.4F, 1.3F}, {kEnd, kEaves}, {-kEnd, kEaves}};
    const Mesh roof = chamferBox({kWidth + 0.3F, 0.12F, 2 * kEnd + 0.5F}, 0.04F);
    const Mesh foreCabin = chamferBox({1.8F, 0.6F, 2}, 0.08F);
    const Mesh exhaust = cylinder(0.09F, 1.7F, 8);
    const Mesh lifeRaft = alongX(cylinder(0.26F, 1, 12, 0.08F));
    const PartList house = foot.with(painted(kSafetyOrange));
    house.add(sideProfile(side, kWidth, {.bevel = 0.06F}));
    house.add(roof).at({0, kEaves + 0.06F, 0.05F}).paint(kOffWhite);
    house.add(foreCabin).at({0, 0.3F, 2.4F}).paint(kOffWhite);
    addCabinWindows(house.at({0, kWindows + 0.05F, 1.565F}, 0, 0.29F), {0.6F, 0.6F});
    addCabinWindows(house.at({0, kWindows, -kEnd - 0.01F}, kPi), {0.55F, 0.5F});
    for (const float hand : {-1.0F, 1.0F}) {
        const PartList wall = house.at({hand * (kWidth / 2 + 0.01F), 0, 0}, hand * kQuarterTurn);
        addWheelhouseWall(wall, hand, kWindows);
        const Mesh aerial = rod({hand, kRoof, -1.4F}, {hand * 1.05F, 5.2F, -kEnd}, 0.012F, 4);
        house.add(aerial).finish(kDarkSteel);
        house.add(exhaust).at({hand * 0.9F, 0.85F, -1.9F}).finish(kDarkSteel);
    }
    addMast(house.at({0, kRoof, -0.5F}), 2.6F, 0.07F);
    house.add(lifeRaft).at({0, kRoof + 0.28F, 1}).paint(kOffWhite);
    house.add(box({0.3F, 0.12F, 0.14F}))
        .at({0, kEaves - 0.08F, -1.8F})
        .finish(glowing("lamp_warm"));
    house.lamp(
        {.position = {0, kEaves, -2.4F}, .colour = kSodiumLight, .intensity = 22, .range = 10});
}

/// The engine's hatch, a towing post with its line, and a grab rail either side.
void addAfterDeck(const PartList& deck) {
    constexpr vec3 kHatch = {1.3F, 0.4F, 1.1F};
    constexpr float kLid = 0.07F;
    constexpr float kVents = 0.19F;
    constexpr vec2 kRailFoot(1.2F, 0);
    constexpr vec2 kRailTop(kRailFoot.x, 0.9F);
    constexpr float kPost = 0.8F;
    const Mesh lid = chamferBox({kHatch.x + 0.1F, kLid, kHatch.z + 0.1F}, 0.02F);
    const std::vector<vec3> rail = {
        {kRailFoot, 1.5F}, {kRailTop, 1.5F}, {kRailTop, -1}, {kRailFoot, -1}};
    const PartList hatch = deck.with(painted(kMachineGrey));
    hatch.add(chamferBox(kHatch, 0.02F)).at({0, kHatch.y / 2, 0});
    hatch.add(lid).at({0, kHatch.y, 0}).finish(kTreadPlate);
    addLouvres(onBack(hatch, {0, kVents, -kHatch.z / 2}), {0.9F, 0.24F}, 4);
    for (const PartList& side : hatch.bothSides()) {
        addLouvres(onRight(side, {kHatch.x / 2, kVents, 0}), {0.7F, 0.24F}, 4);
        addGrabHandle(onTop(side, {0.45F, kHatch.y + kLid / 2, 0}), 0.25F, 0.012F);
        side.add(bentPipe(rail, 0.02F, 0.15F)).finish(kGalvanised);
        side.add(rod({kRailFoot, 0.25F}, {kRailTop, 0.25F}, 0.018F)).finish(kGalvanised);
    }
    const PartList post = deck.at({0, 0, -1.3F}).with(kDarkSteel);
    post.add(cylinder(0.1F, kPost, 10, 0.02F)).at({0, kPost / 2, 0});
    post.add(alongX(cylinder(0.04F, 0.6F, 8))).at({0, 0.62F, 0});
    for (const float turn : {0.3F, 0.36F, 0.42F, 0.48F}) {
        post.add(torus(0.125F, 0.03F, 10)).at({0, turn, 0}).finish(kRope);
    }
}

void addBowRail(const PartList& side, const Hull& hull) {
    constexpr vec3 kStanchion(0, 0.7F, 0);
    std::vector<vec3> rail;
    for (const float station : {0.55F, 0.66F, 0.76F, 0.85F, 0.92F, 0.97F}) {
        const vec3 foot = hull.at(station, 1, 0.92F);
        rail.push_back(foot + kStanchion);
        side.add(rod(foot, rail.back(), 0.018F));
    }
    rail.push_back(hull.at(0.995F, 1, 0) + kStanchion);
    side.add(pipe(rail, 0.02F));
}

void buildBoat(const PartList& parts, const Value& params, Random& random) {
    constexpr float kDeck = 0.86F;
    const Hull hull{.length = params["length"].number(),
                    .beam = 3.9F,
                    .freeboard = 1.7F,
                    .draught = 0.6F,
                    .sheer = 0.7F,
                    .entrance = 0.5F};
    const Mesh rubbingStrake = pipe(sheerLine(hull, kDeck - 0.05F), 0.1F);
    const Mesh fender = alongX(torus(0.26F, 0.11F, 12));
    const Mesh bollard = cylinder(0.08F, 0.45F, 8);
    addHull(parts, hull, livery(painted(0x1B2328)), kDeck);
    const float deckHeight = hull.at(0.3F, kDeck, 0).y;
    addWheelhouse(parts.at({0, deckHeight, -0.2F}));
    for (const PartList& side : parts.with(kDarkSteel).bothSides()) {
        side.add(rubbingStrake).finish(kRubber);
        side.add(pipe(sheerLine(hull, 1), 0.04F));
        for (const float station : {0.12F, 0.28F, 0.44F, 0.6F}) {
            const float drop = random.range(0, 0.15F);
            side.add(fender).at(hull.at(station, 0.72F, 1) + vec3(0.16F, -drop, 0)).finish(kTyre);
        }
        addBowRail(side.with(kGalvanised), hull);
        side.add(bollard).at(hull.at(0.05F, kDeck, 0.7F) + vec3(0, 0.22F, 0));
    }
    addAfterDeck(parts.at({0, deckHeight, -3.7F}));
    parts.collider({0, 0.3F, -hull.length * 0.08F}, {hull.beam, 1.6F, hull.length * 0.8F},
                   SurfaceType::Metal);
}

void buildBuoy(const PartList& parts, const Value& params, Random& /*random*/) {
    constexpr float kHeight = 3.4F;
    constexpr float kLamp = 0.2F;
    const bool red = params["side"].text() == "port";
    const PartList buoy = parts.with(rusting(red ? kSignalRed : Paint(0x1F7A48)));
    buoy.add(cylinder(1.1F, 1.2F, 14, 0.2F));
    for (const float angle : anglesAround(4)) {
        const vec2 leg = onCircle(0.75F, angle);
        buoy.add(rod({leg.x, 0.5F, leg.y}, {leg.x / 3, kHeight, leg.y / 3}, 0.06F));
    }
    const Mesh canOrCone = cone(0.55F, red ? 0.55F : kLamp, 0.9F, 8);
    buoy.add(canOrCone).at({0, kHeight - 0.5F, 0});
    buoy.add(sphere(kLamp, 6))
        .at({0, kHeight + kLamp, 0})
        .finish(glowing(red ? "lamp_red" : "lamp_green"));
}

}  // namespace

std::vector<kinds::mesh::Prop> shippingProps() {
    return {{"ship",
             "A container ship, with its origin on the waterline and its bow toward +Z",
             {param::number("length", 120, 80, 240, "metres"),
              param::integer("tiers", 3, 1, 6, "of containers on deck, at most"),
              param::text("name", "HALCYON TERN", "painted on the bows")},
             buildShip,
             0},
            {"boat",
             "A pilot boat, with its origin on the waterline and its bow toward +Z",
             {param::number("length", 12, 10, 16, "metres")},
             buildBoat,
             0},
            {"buoy",
             "A channel buoy, with its origin on the waterline",
             {param::choice("side", {"port", "starboard"}, "red or green")},
             buildBuoy,
             0}};
}

}  // namespace salt::library::scenery
