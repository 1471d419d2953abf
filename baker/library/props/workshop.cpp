#include "baker/library/props/workshop.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "baker/library/props/loads.hpp"

namespace salt::library::props {
namespace {

using namespace geometry;

// Lengths are metres.

/// An open box that stands on y = 0.
void addTray(const PartList& parts, vec3 size, float wall) {
    const vec2 plan(size.x, size.z);
    parts.add(planProfile(rectangle(plan), size.y, {.holes = {rectangle(plan - 2 * wall)}}));
    parts.add(box({size.x - wall, wall, size.z - wall})).at({0, wall / 2, 0}).shade(0.5F);
}

/// Tools lie on the plane z = 0, along Y.
void addSpanner(const PartList& parts, float length) {
    const float head = 0.085F * length;
    const PartList steel = parts.at({0, 0, 0.004F}).with(kBrightSteel);
    steel.add(box({head, length - 1.6F * head, 0.005F}));
    steel.add(alongZ(hollowCylinder(head, 0.6F * head, 0.008F, 8))).at({0, -length / 2, 0});
    const Outline jaws = {{0, -1.2F},      {1.1F, -0.4F}, {0.9F, 1},  {0.5F, 1},     {0.45F, -0.1F},
                          {-0.45F, -0.1F}, {-0.5F, 1},    {-0.9F, 1}, {-1.1F, -0.4F}};  // in heads
    steel.add(extrude(jaws, 0.4F)).scaled(vec3(head)).at({0, length / 2, 0});
}

void addHammer(const PartList& parts) {
    constexpr float kShaft = 0.3F;
    constexpr vec3 kHead(0.11F, 0.036F, 0.036F);
    parts.add(cone(0.016F, 0.012F, kShaft, 6)).at({0, 0, kHead.z / 2}).finish(kWood);
    parts.add(chamferBox(kHead)).at({0, kShaft / 2, kHead.z / 2}).finish(kDarkSteel);
}

void addScrewdriver(const PartList& parts, Paint grip) {
    constexpr float kRadius = 0.014F;
    parts.add(cylinder(kRadius, 0.1F, 6, 0.004F)).at({0, 0.06F, kRadius}).finish(plastic(grip));
    parts.add(cylinder(0.0035F, 0.14F, 4)).at({0, -0.06F, kRadius}).finish(kBrightSteel);
}

void addTin(const PartList& parts, float radius, float height, Paint band) {
    parts.add(cylinder(radius, height, 12, 0.003F)).at({0, height / 2, 0}).finish(kGalvanised);
    parts.add(lathe({{radius + 0.001F, 0.12F * height}, {radius + 0.001F, 0.85F * height}}, 12))
        .finish(enamelled(band));
}

/// `front` is the middle of its face when shut.
void addDrawer(const PartList& front, vec3 size, float pulled, Random& random) {
    addHole(front, rectangle(vec2(size) + 0.008F));
    const PartList face = front.at({0, 0, pulled});
    face.add(chamferBox({size.x, size.y, 0.024F}, 0.004F));
    face.add(chamferBox({0.86F * size.x, 0.016F, 0.022F}, 0.004F))
        .at({0, size.y / 2 - 0.018F, 0.02F})
        .finish(kAluminium);
    if (pulled > 0) {
        const PartList tray = face.at({0, -size.y / 2 + 0.004F, -size.z / 2});
        addTray(tray, {size.x - 0.02F, size.y - 0.014F, size.z}, 0.005F);
        for (const float x : spreadEvenly(6, size.x - 0.16F)) {
            const float skew = random.spread(0.2F);
            addSpanner(onTop(tray, {x, 0.006F, 0.22F * size.z}).at(vec3(0), 0, 0, skew),
                       0.17F + 0.12F * x);
        }
    }
}

/// A column of drawers that hangs from `y`, of which `openCount` are pulled out.
void addCartDrawers(const PartList& steel, vec3 body, float y, int openCount, Random& random) {
    constexpr std::array kHeights = {0.07F, 0.07F, 0.07F, 0.12F, 0.15F, 0.2F};
    constexpr float kGap = 0.01F;
    std::array<bool, kHeights.size()> open = {};
    std::fill_n(open.begin(), openCount, true);
    for (int last = open.size() - 1; last > 0; --last) {
        std::swap(open[last], open[random.below(last + 1)]);
    }
    for (std::size_t drawer = 0; drawer < open.size(); ++drawer) {
        const vec3 size(body.x - 0.08F, kHeights[drawer], 0.42F);
        const float pulled = open[drawer] ? random.range(0.1F, 0.3F) : 0;
        addDrawer(steel.at({0, y - size.y / 2, body.z / 2}), size, pulled, random);
        y -= size.y + kGap;
    }
}

void buildToolCart(const PartList& parts, const Value& params, Random& random) {
    constexpr vec3 kBody(0.76F, 0.8F, 0.48F);
    constexpr vec2 kPlan(kBody.x, kBody.z);
    constexpr float kCastor = 0.14F;
    constexpr float kTop = kCastor + kBody.y;
    constexpr float kBumper = 0.04F;  // up each corner
    constexpr float kLip = 0.03F;     // of the tray on top
    constexpr float kMat = 0.014F;
    const PartList steel = parts.with(livery(enamelled(0xA51F18)));
    const PartList trim = parts.with(kBlackPlastic);
    steel.add(chamferBox(kBody, 0.012F)).at({0, kCastor + kBody.y / 2, 0});
    for (const vec2 corner : cornersOf(kPlan - 0.12F)) {
        addCastor(parts.at({corner.x, 0, corner.y}, random.range(0, kTau)), kCastor);
    }
    for (const vec2 corner : cornersOf(kPlan - kBumper / 2)) {
        trim.add(chamferBox({kBumper, kBody.y, kBumper}, 0.012F))
            .at({corner.x, kCastor + kBody.y / 2, corner.y});
    }
    addCartDrawers(steel, kBody, kTop - 0.03F, params["open"].integer(), random);
    addTray(trim.at({0, kTop, 0}), {kBody.x + kBumper / 2, kLip, kBody.z + kBumper / 2}, kMat);
    const PartList end = onRight(parts, {kBody.x / 2, kTop - 0.08F, 0}).with(kChrome);
    addGrabHandle(end.at(vec3(0), 0, 0, kQuarterTurn), 0.34F, 0.013F);
    const PartList mat = onTop(parts, {0, kTop + kMat, 0});
    addHammer(mat.at({-0.18F, -0.02F, 0}, 0, 0, random.spread(0.8F)));
    addSpanner(mat.at({0.05F, -0.06F, 0}, 0, 0, random.spread(1)), 0.24F);
    addScrewdriver(mat.at({0.2F, -0.08F, 0}, 0, 0, random.spread(0.6F)), kSafetyYellow);
    addTin(parts.at({0.28F, kTop + kMat, -0.14F}), 0.032F, 0.18F, 0x1D4E89);
    parts.collider({0, (kTop + kLip) / 2, 0}, {kBody.x + kBumper, kTop + kLip, kBody.z + kBumper},
                   SurfaceType::Metal);
}

void addVice(const PartList& parts) {
    constexpr float kBase = 0.03F;
    constexpr float kScrew = 0.07F;
    constexpr float kTop = 0.17F;
    const Outline fixedJaw = {{-0.11F, kBase}, {0.05F, kBase},  {0.05F, kTop},
                              {0.01F, kTop},   {-0.03F, 0.12F}, {-0.11F, 0.11F}};
    const Outline slidingJaw = {
        {0.09F, 0.04F}, {0.16F, 0.04F}, {0.16F, 0.11F}, {0.12F, kTop}, {0.09F, kTop}};
    const Mesh handle = rod({0.04F, 0.12F, 0.19F}, {-0.08F, -0.04F, 0.19F}, 0.007F);
    const PartList iron = parts.with(painted(0x2A5683));
    iron.add(cylinder(0.075F, kBase, 12, 0.008F)).at({0, kBase / 2, 0});
    for (const Outline& jaw : {fixedJaw, slidingJaw}) {
        iron.add(sideProfile(jaw, 0.1F, {.bevel = 0.008F}));
    }
    parts.add(rod({0, kScrew, -0.13F}, {0, kScrew, 0.2F}, 0.018F)).finish(kSteel);
    parts.add(handle).finish(kBrightSteel);
}

constexpr vec3 kToolBoard(1.9F, 0.7F, 0.016F);

/// Spanners by size, a hammer, a rack of screwdrivers and a coiled lead.
void addToolBoard(const PartList& board, Random& random) {
    constexpr vec2 kRack(0.22F, 0.1F);
    board.add(chamferBox(kToolBoard, 0.003F))
        .at({0, 0, -kToolBoard.z / 2})
        .finish(kPlywood)
        .shade(0.8F);
    for (const float along : spreadEvenly(7, 0.5F)) {
        if (random.chance(0.85F)) {
            addSpanner(board.at({along - 0.55F, 0.1F + 0.16F * along, 0}), 0.24F - 0.32F * along);
        }
    }
    addHammer(board.at({-0.1F, 0.05F, 0}));
    for (const float along : spreadEvenly(5, 0.28F)) {
        addScrewdriver(board.at({along + kRack.x, kRack.y, 0}),
                       random.chance(0.5F) ? kSignalRed : kSafetyYellow);
    }
    board.add(box({0.38F, 0.015F, 0.05F})).at({kRack, 0.02F}).finish(kWood);
    for (const float lean : spreadEvenly(3, 0.35F)) {
        board.add(alongZ(torus(0.11F, 0.007F, 14, 4)))
            .scaled({0.85F, 1.5F, 1})
            .rolled(lean)
            .at({0.7F + 0.15F * lean, 0, 0.02F + 0.06F * lean})
            .finish(plastic(kSafetyOrange));
    }
}

constexpr vec3 kBench(2, 0.9F, 0.75F);
constexpr float kBenchShelf = 0.236F;

void addBenchFrame(const PartList& steel, Random& random) {
    constexpr float kPlank = 0.05F;
    constexpr float kLeg = 0.05F;
    constexpr float kBackLeg = 1.72F;  // tall enough to carry the board
    constexpr vec2 kLegs(kBench.x - 0.14F, kBench.z - 0.1F);
    constexpr vec3 kShelf(kLegs.x, 0.016F, kLegs.y);
    for (const float z : spreadEvenly(4, 0.75F * kBench.z)) {
        const float shade = random.range(0.6F, 0.95F);
        steel.add(chamferBox({kBench.x, kPlank, kBench.z / 4 - 0.002F}))
            .at({0, kBench.y - kPlank / 2, z})
            .finish(kWood)
            .shade(shade);
    }
    for (const vec2 corner : cornersOf(kLegs)) {
        const float height = corner.y < 0 ? kBackLeg : kBench.y - kPlank;
        steel.add(chamferBox({kLeg, height, kLeg})).at({corner.x, height / 2, corner.y});
    }
    const Mesh rails =
        planProfile(rectangle(kLegs + 0.03F), 0.06F, {.holes = {rectangle(kLegs - 0.03F)}});
    for (const float y : {0.16F, kBench.y - 0.11F}) {
        steel.add(rails).at({0, y, 0});
    }
    steel.add(box(kShelf)).at({0, kBenchShelf - kShelf.y / 2, 0}).finish(kPlywood).shade(0.6F);
}

void buildWorkbench(const PartList& parts, const Value& /*params*/, Random& random) {
    constexpr vec3 kChest(0.56F, 0.3F, 0.6F);
    constexpr vec3 kDrawer(0.5F, 0.125F, 0.45F);
    constexpr float kChestX = 0.6F;
    const PartList steel = parts.with(livery(painted(0x3C5A50)));
    addBenchFrame(steel, random);
    steel.add(chamferBox(kChest)).at({kChestX, 0.64F, 0.03F});
    for (const float y : {0.57F, 0.71F}) {
        const float pulled = random.chance(0.4F) ? 0.16F : 0;
        addDrawer(steel.at({kChestX, y, 0.03F + kChest.z / 2}), kDrawer, pulled, random);
    }
    addVice(parts.at({-0.72F, kBench.y, 0.26F}));
    addToolBoard(parts.at({0, 1.36F, -0.284F}), random);
    addCarton(parts.at({-0.55F, kBenchShelf, 0}, 0.15F), {0.45F, 0.3F, 0.35F}, 0.4F, random);
    addTin(parts.at({-0.05F, kBenchShelf, 0.12F}), 0.11F, 0.24F, kOffWhite);
    addTin(parts.at({0.75F, kBench.y, -0.15F}), 0.07F, 0.15F, kSignalRed);
    addTin(parts.at({0.58F, kBench.y, -0.2F}), 0.032F, 0.19F, kSafetyYellow);
    const PartList top = onTop(parts, {0, kBench.y, 0});
    addSpanner(top.at({0.25F, -0.15F, 0}, 0, 0, random.spread(1.5F)), 0.3F);
    addHammer(top.at({-0.25F, -0.05F, 0}, 0, 0, random.spread(1.5F)));
    parts.collider({0, kBench.y / 2, 0}, kBench, SurfaceType::Wood);
    parts.collider({0, 1.31F, -0.32F}, {kToolBoard.x, 0.82F, 0.07F}, SurfaceType::Wood);
}

void addLockerFittings(const PartList& door, bool padlocked) {
    constexpr vec3 kCard(0.09F, 0.1F, 0.004F);
    constexpr float kCardY = 0.38F;
    constexpr vec3 kLock(0.115F, -0.1F, 0.02F);
    for (const float y : {-0.62F, 0.62F}) {
        addLouvres(door.at({0, y, 0}), {0.18F, 0.12F}, 4);
    }
    door.add(box(kCard)).at({0, kCardY, 0}).finish(plastic(kOffWhite));
    addLabel(door.at({0, kCardY, kCard.z / 2}), "numeral", vec2(0.08F));
    if (padlocked) {
        door.add(chamferBox({0.04F, 0.035F, 0.016F}, 0.003F)).at(kLock).finish(kBrass);
        door.add(alongZ(torus(0.013F, 0.003F, 8, 3)))
            .at({kLock.x, -0.075F, kLock.z})
            .finish(kSteel);
    }
}

void buildLocker(const PartList& parts, const Value& params, Random& random) {
    constexpr vec3 kUnit(0.38F, 1.75F, 0.48F);
    constexpr float kPlinth = 0.1F;
    const int count = params["count"].integer();
    const float width = kUnit.x * static_cast<float>(count);
    const PartList steel = parts.with(livery(painted(0x56707E)));
    parts.add(box({width - 0.03F, kPlinth, kUnit.z - 0.04F}))
        .at({0, kPlinth / 2, 0})
        .finish(rusting(kCharcoal));
    for (const float x : spreadEvenly(count, width - kUnit.x)) {
        const PartList unit = steel.at({x, kPlinth + kUnit.y / 2, 0});
        const float shade = random.range(0.82F, 1.1F);
        unit.add(chamferBox(kUnit)).shade(shade);
        addCabinetDoor(unit.at({0, 0, kUnit.z / 2}), {0.32F, 1.66F});
        addLockerFittings(unit.at({0, 0, kUnit.z / 2 + kDoorProud}), random.chance(0.5F));
    }
    parts.collider({0, (kPlinth + kUnit.y) / 2, 0}, {width, kPlinth + kUnit.y, kUnit.z},
                   SurfaceType::Metal);
}

/// Loose cartridges on the left and magazines on the right, on a bed of foam.
void addAmmunition(const PartList& parts) {
    constexpr vec3 kFoam(0.6F, 0.02F, 0.32F);
    constexpr vec3 kMagazine(0.034F, 0.08F, 0.22F);
    constexpr float kBed = 0.21F;
    const Mesh round = lathe({{0.0095F, 0}, {0.0085F, 0.04F}, {0.005F, 0.048F}, {0, 0.08F}}, 5);
    const Mesh topRound = alongZ(cylinder(0.006F, 0.06F, 5));
    parts.add(box(kFoam)).at({0, 0.2F, 0}).finish(kRubber);
    for (const float x : spreadEvenly(9, 0.24F)) {
        for (const float z : spreadEvenly(5, 0.22F)) {
            parts.at({-0.15F, kBed, 0}).add(round).at({x, 0, z}).finish(kBrass);
        }
    }
    for (const float x : spreadEvenly(5, 0.2F)) {
        parts.add(chamferBox(kMagazine))
            .at({x + 0.16F, 0.245F, 0})
            .rolled(0.12F)
            .finish(kBlackPlastic);
        parts.add(topRound).at({x + 0.155F, 0.287F, 0.06F}).finish(kBrass);
    }
}

void addChestFittings(const PartList& half, vec3 body) {
    const Mesh rib = chamferBox({0.03F, 0.22F, 0.016F}, 0.005F);
    const Mesh latch = chamferBox({0.045F, 0.08F, 0.022F}, 0.004F);
    const Mesh hinge = alongX(cylinder(0.009F, 0.09F, 6));
    const float proud = body.z / 2 + 0.008F;
    for (const float z : spreadEvenly(2, body.z)) {
        half.add(rib).at({0.27F, body.y / 2, z});
    }
    const PartList bare = half.with(kSteel);
    bare.add(latch).at({0.2F, body.y - 0.035F, proud});
    bare.add(hinge).at({0.18F, body.y, -proud});
    addGrabHandle(onRight(bare, {body.x / 2, 0.19F, 0}).at(vec3(0), 0, 0.6F, kQuarterTurn), 0.14F);
}

void buildAmmoBox(const PartList& parts, const Value& params, Random& /*random*/) {
    constexpr vec3 kBody(0.62F, 0.28F, 0.34F);
    constexpr vec2 kPlan(kBody.x, kBody.z);
    const bool open = params["open"].flag();
    const PartList steel = parts.with(livery(painted(0x4B5733)));
    const Outline lip = roundedRectangle(kPlan + 0.02F, 0.03F);
    const Outline inside = rectangle(kPlan - 0.02F);
    steel.add(planProfile(roundedRectangle(kPlan, 0.025F), kBody.y, {.holes = {inside}}))
        .solid(SurfaceType::Metal, Fit::Box);
    steel.add(planProfile(lip, 0.025F, {.bevel = 0.005F}));
    const PartList lid =
        steel.at({0, kBody.y, -kBody.z / 2}, 0, open ? radians(-105) : 0).at({0, 0, kBody.z / 2});
    lid.add(planProfile(lip, 0.04F, {.bevel = 0.009F}));
    for (const PartList& half : steel.bothSides()) {
        addChestFittings(half, kBody);
    }
    for (const float x : spreadEvenly(3, 0.4F)) {
        lid.add(chamferBox({0.05F, 0.016F, 0.28F})).at({x, 0.042F, 0});
    }
    const Mesh stripe = sheet({0.5F, 0.03F});
    steel.add(stripe).at({0, 0.065F, kBody.z / 2 + 0.0015F}).finish(painted(kSafetyYellow));
    addLabel(steel.at({0, 0.16F, kBody.z / 2}), "text:AMMUNITION", {0.42F, 0.08F});
    if (open) {
        addAmmunition(parts);
    }
}

}  // namespace

std::vector<kinds::mesh::Prop> workshopProps() {
    return {
        {"tool_cart",
         "A roller cabinet of drawers",
         {param::integer("open", 2, 0, 6, "how many drawers stand open; the seed picks which")},
         buildToolCart,
         0.3},
        {"workbench", "A bench with a vice and a board of tools", {}, buildWorkbench, 0.4},
        {"locker",
         "A row of steel lockers along X",
         {param::integer("count", 3, 1, 12, "how many")},
         buildLocker},
        {"ammo_box",
         "A steel ammunition chest",
         {param::flag("open", false, "with its lid up")},
         buildAmmoBox,
         0.2},
    };
}

}  // namespace salt::library::props
