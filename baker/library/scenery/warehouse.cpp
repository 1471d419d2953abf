#include "baker/library/scenery/warehouse.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "baker/library/scenery/distant_parts.hpp"
#include "common/math/exact.hpp"

namespace salt::library::scenery {
namespace {

using namespace geometry;
using namespace props;

// Metres.
constexpr float kWall = 0.3F;
constexpr float kSkin = kWall / 2 - 0.03F;  // from the middle of a wall to its sheets
constexpr float kPlinth = 1.3F;
constexpr float kWindowHeight = 1.2F;
constexpr float kFascia = 0.5F;  // of wall above the windows
constexpr float kBay = 5;
constexpr float kOverhang = 0.5F;
constexpr float kFloor = 0.02F;
constexpr float kRoofSlope = 0.24F;
constexpr int kSheetsDownSlope = 4;
constexpr vec2 kSideDoor = {4, 3.6F};
constexpr vec2 kBackDoor = {1.6F, 2.4F};

constexpr Finish kCladding{.material = "wall_cladding", .paint = 0x6F8587, .paintable = true};
constexpr Finish kLining{.material = "wall_cladding", .paint = 0xA9A79C};
/// Its ribs are in its normal map: real ones shimmer from across the port.
constexpr Finish kRoofing{.material = "corrugated_sheet", .paint = 0x9A9C98};
constexpr Finish kFrame = rusting(0x7A3B26);
constexpr Finish kTrim = painted(0x30393D);

struct Shed {
    float width;
    float eaves;
    float length;
    vec2 door;

    float rise() const { return width / 2 * kRoofSlope; }
    float sill() const { return eaves - kFascia - kWindowHeight; }
    int bays() const { return std::max(2, static_cast<int>(std::round(length / kBay))); }
};

Mesh ribbed(vec2 size) {
    return corrugated({.size = size, .period = 0.33F, .depth = 0.045F, .rows = 3});
}

/// A piece of wall between two corners in the plane z = 0, whose outside is toward +Z.
void addCladding(const PartList& wall, vec2 low, vec2 high, Random& random) {
    constexpr float kSheetWidth = 2;
    const vec2 size = high - low;
    const vec2 middle = (low + high) / 2.0F;
    const int sheets = std::max(1, static_cast<int>(size.x / kSheetWidth));
    const float width = size.x / static_cast<float>(sheets);
    for (const float x : spreadEvenly(sheets, size.x - width)) {
        const float fade = random.range(0.82F, 1.05F);
        wall.add(ribbed({width, size.y}))
            .at({middle.x + x, middle.y, kSkin})
            .finish(kCladding)
            .shade(fade);
    }
    wall.add(ribbed(size)).yawed(kPi).at({middle, -kSkin}).finish(kLining);
    wall.collider({middle, 0}, {size, kWall}, SurfaceType::Metal);
}

void addSolidStretch(const PartList& wall, float from, float to, const Shed& shed, Random& random) {
    constexpr float kPlinthFace = kWall / 2 + 0.03F;
    constexpr float kGirtSpacing = 1.6F;
    wall.add(block({from, 0, -kPlinthFace}, {to, kPlinth, kPlinthFace}, 0.025F))
        .material("concrete_formed")
        .solid(SurfaceType::Concrete);
    addCladding(wall, {from, kPlinth}, {to, shed.sill()}, random);
    for (float y = kPlinth + 1.5F; y < shed.sill() - 0.5F; y += kGirtSpacing) {
        const Mesh girt = block({from, y, -kWall / 2 - 0.1F}, {to, y + 0.12F, -kWall / 2}, 0);
        wall.add(girt).finish(kFrame);
    }
}

void addWindowBand(const PartList& wall, float length, const Shed& shed, Random& random) {
    constexpr float kPaneWidth = 1.1F;
    const int panes = static_cast<int>(length / kPaneWidth);
    const float width = length / static_cast<float>(panes);
    const float middle = shed.sill() + kWindowHeight / 2;
    const PartList trim = wall.with(kTrim);
    for (const float x : spreadEvenly(panes, length - width)) {
        const bool broken = random.chance(0.2F);
        if (!broken) {
            wall.add(sheet({width, kWindowHeight})).at({x, middle, 0}).finish(kGlass);
        }
        trim.add(box({0.07F, kWindowHeight, 0.1F})).at({x - width / 2, middle, 0});
    }
    trim.add(box({length, 0.04F, 0.06F})).at({0, middle, 0});
    trim.add(box({length, 0.1F, kWall + 0.1F})).at({0, shed.sill(), 0});
    trim.add(box({length, kFascia, kWall}))
        .at({0, shed.eaves - kFascia / 2, 0})
        .solid(SurfaceType::Metal);
    wall.collider({0, middle, 0}, {length, kWindowHeight, 0.1F}, SurfaceType::Glass);
}

void addDoorway(const PartList& wall, vec2 door) {
    constexpr float kJamb = 0.24F;
    constexpr float kGuardHeight = 1.6F;
    for (const PartList& side : wall.bothSides()) {
        const float x = door.x / 2 + kJamb / 2 - 0.02F;
        const Mesh jamb = chamferBox({kJamb, door.y, kWall + 0.14F}, 0.015F);
        const Mesh guard = chamferBox({kJamb + 0.02F, kGuardHeight, kWall + 0.16F}, 0.015F);
        side.add(jamb).at({x, door.y / 2, 0}).finish(kTrim);
        side.add(guard).at({x, kGuardHeight / 2, 0}).finish(kHazard);
    }
    const Mesh lintel = chamferBox({door.x + 2 * kJamb, 0.4F, kWall + 0.3F}, 0.02F);
    wall.add(lintel).at({0, door.y + 0.18F, 0}).finish(kTrim);
}

void addWall(const PartList& wall, float length, vec2 door, const Shed& shed, Random& random) {
    addSolidStretch(wall, -length / 2, -door.x / 2, shed, random);
    addSolidStretch(wall, door.x / 2, length / 2, shed, random);
    addCladding(wall, {-door.x / 2, door.y}, {door.x / 2, shed.sill()}, random);
    addWindowBand(wall, length, shed, random);
    addDoorway(wall, door);
    wall.add(tower({length / 2, 0, 0}, {kWall + 0.12F, shed.eaves, kWall + 0.12F})).finish(kTrim);
}

void addGable(const PartList& wall, const Shed& shed, const std::string& name) {
    Mesh gable = moved(ribbed({shed.width, shed.rise()}), {0, shed.rise() / 2, 0});
    for (const float side : {-1.0F, 1.0F}) {
        const vec3 up = glm::normalize(vec3(side * kRoofSlope, 1, 0));
        gable = clippedAt(gable, up, up.y * shed.rise());
        wall.add(beam({side * (shed.width / 2 + kOverhang), shed.eaves - 0.05F, kOverhang},
                      {0, shed.eaves + shed.rise() + 0.07F, kOverhang}, {0.06F, 0.36F}))
            .finish(kTrim);
    }
    wall.add(gable).at({0, shed.eaves, kSkin}).finish(kCladding);
    wall.add(gable).yawed(kPi).at({0, shed.eaves, -kSkin}).finish(kLining);
    const Outline peak = {{-shed.width / 2, 0}, {shed.width / 2, 0}, {0, shed.rise()}};
    wall.at({0, shed.eaves, 0}).collider(extrude(peak, kWall), SurfaceType::Metal);
    if (!name.empty()) {
        addLabel(wall.at({0, shed.eaves + shed.rise() * 0.33F, kWall / 2}), "text:" + name,
                 {shed.width * 0.4F, shed.rise() * 0.42F}, 0.1F);
    }
}

/// Two braced leaves on an outside track, rolled back.
void addSlidingDoors(const PartList& wall, vec2 door) {
    const vec2 leaf(door.x / 2, door.y - 0.1F);
    for (const PartList& side : wall.bothSides()) {
        const PartList hung =
            side.at({door.x * 0.75F + 0.3F, leaf.y / 2 + 0.08F, kWall / 2 + 0.2F}).with(kTrim);
        hung.add(ribbed(leaf)).finish(rusting(0xB5822A));
        hung.add(extrude(rectangle(leaf), 0.12F, {.holes = {rectangle(leaf - 0.3F)}}))
            .solid(SurfaceType::Metal, Fit::Box);
        hung.add(box({leaf.x, 0.14F, 0.1F}));
        for (const float end : {-1.0F, 1.0F}) {
            hung.add(beam({-leaf.x / 2 + 0.1F, 0, 0.02F},
                          {leaf.x / 2 - 0.1F, end * (leaf.y / 2 - 0.1F), 0.02F}, vec2(0.08F)));
            const Mesh roller = alongZ(cylinder(0.12F, 0.08F));
            hung.add(roller).at({end * leaf.x / 3, leaf.y / 2 + 0.14F, 0.1F});
        }
    }
    const Mesh track = box({door.x * 2 + 1, 0.16F, 0.16F});
    wall.add(track).at({0, door.y + 0.12F, kWall / 2 + 0.16F}).finish(kRust);
}

void addTruss(const PartList& frame, const Shed& shed) {
    constexpr int kPanels = 5;
    constexpr float kEndDepth = 0.45F;
    const float half = shed.width / 2 - kWall;
    const float tie = shed.eaves - kEndDepth - 0.2F;
    const auto lower = [&](int joint) {
        return vec3(half * (1 - static_cast<float>(joint) / kPanels), tie, 0);
    };
    const auto upper = [&](int joint) {
        return lower(joint) + vec3(0, kEndDepth + (half - lower(joint).x) * kRoofSlope, 0);
    };
    for (const PartList& side : frame.with(kFrame).bothSides()) {
        const Mesh column = planProfile(iSection({0.26F, 0.3F}, 0.03F), shed.eaves - 0.1F);
        side.add(column).at({half - 0.06F, 0, 0}).solid(SurfaceType::Metal, Fit::Box);
        side.add(beam(lower(0), lower(kPanels), vec2(0.14F)));
        side.add(beam(upper(0), upper(kPanels), vec2(0.16F)));
        side.add(beam(lower(0) - vec3(0, 1.4F, 0), lower(0) - vec3(1.5F, 0, 0), vec2(0.1F)));
        for (int joint = 1; joint <= kPanels; ++joint) {
            side.add(beam(upper(joint - 1), lower(joint), vec2(0.08F)));
            side.add(tower(lower(joint), {0.07F, upper(joint).y - tie, 0.07F}));
            side.add(box({0.4F, 0.26F, 0.02F})).at(lower(joint) + vec3(0, 0.14F, 0));
        }
    }
}

void addRoof(const PartList& parts, const Shed& shed, int holes, Random& random) {
    const int along = 2 * shed.bays();
    std::set<int> missing;
    while (std::ssize(missing) < std::min(holes, along - 2)) {
        // Not in the first or last row, nor at the eaves, where a hole would be over a wall.
        const int row = 1 + random.below(along - 2);
        const int side = random.below(2);
        missing.insert((side * along + row) * kSheetsDownSlope +
                       random.below(kSheetsDownSlope - 1));
    }
    const vec2 plan((shed.width / 2 + kOverhang) / kSheetsDownSlope,
                    (shed.length + 2 * kOverhang) / static_cast<float>(along));
    const float tilt = exact::atan2(kRoofSlope, 1.0F);
    const vec2 size(plan.y, plan.x / exact::cos(tilt));
    int number = 0;
    for (const float side : {-1.0F, 1.0F}) {
        for (const float z : spreadEvenly(along, plan.y * static_cast<float>(along - 1))) {
            for (int down = 0; down < kSheetsDownSlope; ++down) {
                const float x = plan.x * (static_cast<float>(down) + 0.5F);
                const vec3 middle(side * x, shed.eaves + shed.rise() - x * kRoofSlope + 0.1F, z);
                const PartList slope = parts.at(middle, side * kQuarterTurn, tilt - kQuarterTurn);
                const float fade = random.range(0.7F, 1.05F);
                const Mesh purlin = box({size.x, 0.08F, 0.16F});
                slope.add(purlin).at({0, size.y / 2 - 0.05F, -0.13F}).finish(kFrame);
                if (!missing.contains(number++)) {
                    slope.add(twoSided(sheet(size))).finish(kRoofing).shade(fade);
                    slope.collider(vec3(0), {size, 0.02F}, SurfaceType::Metal);
                    continue;
                }
                const float droop = random.range(0.5F, 1.2F);
                const vec2 flap(size.x / 3, size.y * 0.6F);
                const PartList torn =
                    slope.at({-flap.x, size.y / 2, -0.2F}, 0, droop).with(kRoofing);
                torn.add(twoSided(sheet(flap))).at({0, -flap.y / 2, 0}).shade(0.6F);
                parts.roofHole({{middle.x - plan.x / 2, 0, z - plan.y / 2},
                                middle + vec3(plan.x / 2, 0.5F, plan.y / 2)});
            }
        }
    }
}

void addRoofFittings(const PartList& parts, const Shed& shed) {
    const float ridge = shed.eaves + shed.rise();
    const float length = shed.length + 2 * kOverhang;
    parts.add(box({0.7F, 0.14F, length})).at({0, ridge + 0.1F, 0}).finish(kTrim);
    const Mesh ventilator =
        turned({{0.3F, 0}, {0.3F, 0.6F}, {0.55F, 0.6F}, {0.55F, 1}, {0, 1.25F}}, 10);
    for (const float z : spreadEvenly(shed.bays() / 2 + 1, shed.length - kBay)) {
        parts.add(ventilator).at({0, ridge, z}).finish(kGalvanised);
    }
    for (const PartList& side : parts.with(kTrim).bothSides()) {
        const float gutter = shed.width / 2 + kOverhang;
        const float face = shed.width / 2 + kWall / 2 + 0.12F;
        side.add(box({0.22F, 0.18F, length})).at({gutter, shed.eaves - 0.12F, 0});
        for (const float z : spreadEvenly(4, shed.length - 1.5F)) {
            side.add(bentPipe({{gutter, shed.eaves - 0.1F, z},
                               {gutter, shed.eaves - 0.4F, z},
                               {face, shed.eaves - 0.9F, z},
                               {face, 0.3F, z},
                               {face + 0.2F, 0.12F, z}},
                              0.06F, 0.1F));
        }
    }
}

void buildWarehouse(const PartList& parts, const Value& params, Random& random) {
    const Shed shed{params["width"].number(), params["height"].number(), params["length"].number(),
                    params["door"].vec2()};
    if (shed.door.y > shed.sill() - 0.4F || shed.door.x > shed.width / 2 - 0.5F) {
        params["door"].fail("the door must be under half the width, and 2.1 m below the eaves");
    }
    const PartList front = parts.at({0, 0, shed.length / 2});
    const PartList back = parts.at({0, 0, -shed.length / 2}, kPi);
    addWall(front, shed.width, shed.door, shed, random);
    addWall(back, shed.width, kBackDoor, shed, random);
    addSlidingDoors(front, shed.door);
    addGable(front, shed, params["name"].text());
    addGable(back, shed, params["name"].text());
    for (const float side : {-1.0F, 1.0F}) {
        addWall(parts.at({side * shed.width / 2, 0, 0}, side * kQuarterTurn), shed.length,
                kSideDoor, shed, random);
    }
    // An even number of trusses leaves the side doors between two columns.
    const int trusses = shed.bays() / 2 * 2;
    for (const float z :
         spreadEvenly(trusses, shed.length * (1 - 1 / static_cast<float>(trusses)))) {
        addTruss(parts.at({0, 0, z}), shed);
    }
    parts.add(facingUp(sheet({shed.width, shed.length}, {8, 10})))
        .at({0, kFloor, 0})
        .material("concrete")
        .shade(0.75F)
        .noShadow();
    addRoof(parts, shed, params["holes"].integer(), random);
    addRoofFittings(parts, shed);
    const vec3 half(shed.width / 2, 0, shed.length / 2);
    parts.indoors({-half - vec3(0, 0.1F, 0), half + vec3(0, shed.eaves, 0)});
}

}  // namespace

std::vector<kinds::mesh::Prop> warehouseProps() {
    return {{"warehouse",
             "A steel shed with trusses, a large door at the front and a door in each other wall",
             {param::number("width", 22, 12, 60, "metres along X"),
              param::number("length", 30, 12, 100, "metres along Z"),
              param::number("height", 8, 6, 16, "metres to the eaves"),
              param::vector("door", {7, 5.4}, 2.5, 14, "width and height of the large door"),
              param::integer("holes", 5, 0, 20, "sheets missing from the roof"),
              param::text("name", "SHED 4", "painted on the gables")},
             buildWarehouse}};
}

}  // namespace salt::library::scenery
