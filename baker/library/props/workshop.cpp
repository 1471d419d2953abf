#include "baker/library/props/workshop.hpp"

#include <array>
#include <utility>

#include "baker/library/props/loads.hpp"

namespace salt::library::props {
namespace {

using namespace geometry;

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
    steel
        .add(extrude({{0, -1.2F},
                      {1.1F, -0.4F},
                      {0.9F, 1},
                      {0.5F, 1},
                      {0.45F, -0.1F},
                      {-0.45F, -0.1F},
                      {-0.5F, 1},
                      {-0.9F, 1},
                      {-1.1F, -0.4F}},
                     0.4F))
        .scaled(vec3(head))
        .at({0, length / 2, 0});
}

void addHammer(const PartList& parts) {
    parts.add(cone(0.016F, 0.012F, 0.3F, 6)).at({0, 0, 0.018F}).finish(kWood);
    parts.add(chamferBox({0.11F, 0.036F, 0.036F})).at({0, 0.15F, 0.018F}).finish(kDarkSteel);
}

void addScrewdriver(const PartList& parts, Paint grip) {
    parts.add(cylinder(0.014F, 0.1F, 6, 0.004F)).at({0, 0.06F, 0.014F}).finish(plastic(grip));
    parts.add(cylinder(0.0035F, 0.14F, 4)).at({0, -0.06F, 0.014F}).finish(kBrightSteel);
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

void buildToolCart(const PartList& parts, const Value& params, Random& random) {
    constexpr vec3 kBody(0.76F, 0.8F, 0.48F);
    constexpr float kCastor = 0.14F;
    const PartList steel = parts.with(livery(enamelled(0xA51F18)));
    const float top = kCastor + kBody.y;
    steel.add(chamferBox(kBody, 0.012F)).at({0, kCastor + kBody.y / 2, 0});
    for (const vec2 corner : cornersOf({kBody.x - 0.12F, kBody.z - 0.12F})) {
        addCastor(parts.at({corner.x, 0, corner.y}, random.range(0, kTau)), kCastor);
    }
    for (const vec2 corner : cornersOf({kBody.x - 0.02F, kBody.z - 0.02F})) {
        parts.add(chamferBox({0.04F, kBody.y, 0.04F}, 0.012F))
            .at({corner.x, kCastor + kBody.y / 2, corner.y})
            .finish(kBlackPlastic);
    }
    std::array<bool, 6> open = {};
    for (int drawer = 0; drawer < params["open"].integer(); ++drawer) {
        open[drawer] = true;
    }
    for (int last = 5; last > 0; --last) {
        std::swap(open[last], open[random.below(last + 1)]);
    }
    float y = top - 0.03F;
    std::size_t drawer = 0;
    for (const float height : {0.07F, 0.07F, 0.07F, 0.12F, 0.15F, 0.2F}) {
        const float pulled = open[drawer++] ? random.range(0.1F, 0.3F) : 0;
        addDrawer(steel.at({0, y - height / 2, kBody.z / 2}), {kBody.x - 0.08F, height, 0.42F},
                  pulled, random);
        y -= height + 0.01F;
    }
    addTray(parts.at({0, top, 0}).with(kBlackPlastic), {kBody.x + 0.02F, 0.03F, kBody.z + 0.02F},
            0.014F);
    addGrabHandle(
        onRight(parts, {kBody.x / 2, top - 0.08F, 0}).at(vec3(0), 0, 0, kQuarterTurn).with(kChrome),
        0.34F, 0.013F);
    const PartList mat = onTop(parts, {0, top + 0.014F, 0});
    addHammer(mat.at({-0.18F, -0.02F, 0}, 0, 0, random.spread(0.8F)));
    addSpanner(mat.at({0.05F, -0.06F, 0}, 0, 0, random.spread(1)), 0.24F);
    addScrewdriver(mat.at({0.2F, -0.08F, 0}, 0, 0, random.spread(0.6F)), kSafetyYellow);
    addTin(parts.at({0.28F, top + 0.014F, -0.14F}), 0.032F, 0.18F, 0x1D4E89);
    parts.collider({0, (top + 0.03F) / 2, 0}, {kBody.x + 0.04F, top + 0.03F, kBody.z + 0.04F},
                   SurfaceType::Metal);
}

void addVice(const PartList& parts) {
    const PartList iron = parts.with(painted(0x2A5683));
    iron.add(cylinder(0.075F, 0.03F, 12, 0.008F)).at({0, 0.015F, 0});
    iron.add(sideProfile({{-0.11F, 0.03F},
                          {0.05F, 0.03F},
                          {0.05F, 0.17F},
                          {0.01F, 0.17F},
                          {-0.03F, 0.12F},
                          {-0.11F, 0.11F}},
                         0.1F, {.bevel = 0.008F}));
    iron.add(sideProfile(
        {{0.09F, 0.04F}, {0.16F, 0.04F}, {0.16F, 0.11F}, {0.12F, 0.17F}, {0.09F, 0.17F}}, 0.1F,
        {.bevel = 0.008F}));
    parts.add(rod({0, 0.07F, -0.13F}, {0, 0.07F, 0.2F}, 0.018F)).finish(kSteel);
    parts.add(rod({0.04F, 0.12F, 0.19F}, {-0.08F, -0.04F, 0.19F}, 0.007F)).finish(kBrightSteel);
}

void addToolBoard(const PartList& board, Random& random) {
    board.add(chamferBox({1.9F, 0.7F, 0.016F}, 0.003F))
        .at({0, 0, -0.008F})
        .finish(kPlywood)
        .shade(0.8F);
    for (const float along : spreadEvenly(7, 0.5F)) {
        if (random.chance(0.85F)) {
            addSpanner(board.at({along - 0.55F, 0.1F + 0.16F * along, 0}), 0.24F - 0.32F * along);
        }
    }
    addHammer(board.at({-0.1F, 0.05F, 0}));
    for (const float along : spreadEvenly(5, 0.28F)) {
        addScrewdriver(board.at({along + 0.22F, 0.1F, 0}),
                       random.chance(0.5F) ? kSignalRed : kSafetyYellow);
    }
    board.add(box({0.38F, 0.015F, 0.05F})).at({0.22F, 0.1F, 0.02F}).finish(kWood);
    for (const float lean : spreadEvenly(3, 0.35F)) {
        board.add(alongZ(torus(0.11F, 0.007F, 14, 4)))
            .scaled({0.85F, 1.5F, 1})
            .rolled(lean)
            .at({0.7F + 0.15F * lean, 0, 0.02F + 0.06F * lean})
            .finish(plastic(kSafetyOrange));
    }
}

void buildWorkbench(const PartList& parts, const Value& /*params*/, Random& random) {
    constexpr vec3 kSize(2, 0.9F, 0.75F);
    const PartList steel = parts.with(livery(painted(0x3C5A50)));
    for (const float z : spreadEvenly(4, 0.75F * kSize.z)) {
        const float shade = random.range(0.6F, 0.95F);
        parts.add(chamferBox({kSize.x, 0.05F, kSize.z / 4 - 0.002F}))
            .at({0, kSize.y - 0.025F, z})
            .finish(kWood)
            .shade(shade);
    }
    const vec2 legs(kSize.x - 0.14F, kSize.z - 0.1F);
    for (const vec2 corner : cornersOf(legs)) {
        const float height =
            corner.y < 0 ? 1.72F : kSize.y - 0.05F;  // the back legs carry the board
        steel.add(chamferBox({0.05F, height, 0.05F})).at({corner.x, height / 2, corner.y});
    }
    for (const float y : {0.16F, kSize.y - 0.11F}) {
        steel.add(planProfile(rectangle(legs + 0.03F), 0.06F, {.holes = {rectangle(legs - 0.03F)}}))
            .at({0, y, 0});
    }
    parts.add(box({legs.x, 0.016F, legs.y})).at({0, 0.228F, 0}).finish(kPlywood).shade(0.6F);
    steel.add(chamferBox({0.56F, 0.3F, 0.6F})).at({0.6F, 0.64F, 0.03F});
    for (const float y : {0.57F, 0.71F}) {
        const float pulled = random.chance(0.4F) ? 0.16F : 0;
        addDrawer(steel.at({0.6F, y, 0.33F}), {0.5F, 0.125F, 0.45F}, pulled, random);
    }
    addVice(parts.at({-0.72F, kSize.y, 0.26F}));
    addToolBoard(parts.at({0, 1.36F, -0.284F}), random);
    addCarton(parts.at({-0.55F, 0.236F, 0}, 0.15F), {0.45F, 0.3F, 0.35F}, 0.4F, random);
    addTin(parts.at({-0.05F, 0.236F, 0.12F}), 0.11F, 0.24F, kOffWhite);
    addTin(parts.at({0.75F, kSize.y, -0.15F}), 0.07F, 0.15F, kSignalRed);
    addTin(parts.at({0.58F, kSize.y, -0.2F}), 0.032F, 0.19F, kSafetyYellow);
    const PartList top = onTop(parts, {0, kSize.y, 0});
    addSpanner(top.at({0.25F, -0.15F, 0}, 0, 0, random.spread(1.5F)), 0.3F);
    addHammer(top.at({-0.25F, -0.05F, 0}, 0, 0, random.spread(1.5F)));
    parts.collider({0, kSize.y / 2, 0}, kSize, SurfaceType::Wood);
    parts.collider({0, 1.31F, -0.32F}, {1.9F, 0.82F, 0.07F}, SurfaceType::Wood);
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
        const PartList door = unit.at({0, 0, kUnit.z / 2 + kDoorProud});
        for (const float y : {-0.62F, 0.62F}) {
            addLouvres(door.at({0, y, 0}), {0.18F, 0.12F}, 4);
        }
        door.add(box({0.09F, 0.1F, 0.004F})).at({0, 0.38F, 0}).finish(plastic(kOffWhite));
        addLabel(door.at({0, 0.38F, 0.002F}), "numeral", vec2(0.08F));
        if (random.chance(0.5F)) {
            door.add(chamferBox({0.04F, 0.035F, 0.016F}, 0.003F))
                .at({0.115F, -0.1F, 0.02F})
                .finish(kBrass);
            door.add(alongZ(torus(0.013F, 0.003F, 8, 3)))
                .at({0.115F, -0.075F, 0.02F})
                .finish(kSteel);
        }
    }
    parts.collider({0, (kPlinth + kUnit.y) / 2, 0}, {width, kPlinth + kUnit.y, kUnit.z},
                   SurfaceType::Metal);
}

void addCartridges(const PartList& parts, vec2 area) {
    const Mesh round = lathe({{0.0095F, 0}, {0.0085F, 0.04F}, {0.005F, 0.048F}, {0, 0.08F}}, 5);
    for (const float x : spreadEvenly(9, area.x)) {
        for (const float z : spreadEvenly(5, area.y)) {
            parts.add(round).at({x, 0, z}).finish(kBrass);
        }
    }
}

void buildAmmoBox(const PartList& parts, const Value& params, Random& /*random*/) {
    constexpr vec3 kBody(0.62F, 0.28F, 0.34F);
    const bool open = params["open"].flag();
    const PartList steel = parts.with(livery(painted(0x4B5733)));
    const Outline plan = roundedRectangle({kBody.x, kBody.z}, 0.025F);
    const Outline lip = roundedRectangle(vec2(kBody.x, kBody.z) + 0.02F, 0.03F);
    const Outline inside = rectangle(vec2(kBody.x, kBody.z) - 0.02F);
    steel.add(planProfile(plan, kBody.y, {.holes = {inside}})).solid(SurfaceType::Metal);
    steel.add(planProfile(lip, 0.025F, {.bevel = 0.005F}));
    const PartList lid =
        steel.at({0, kBody.y, -kBody.z / 2}, 0, open ? radians(-105) : 0).at({0, 0, kBody.z / 2});
    lid.add(planProfile(lip, 0.04F, {.bevel = 0.009F}));
    for (const PartList& half : steel.bothSides()) {
        for (const float z : spreadEvenly(2, kBody.z)) {
            half.add(chamferBox({0.03F, 0.22F, 0.016F}, 0.005F)).at({0.27F, 0.14F, z});
        }
        half.add(chamferBox({0.045F, 0.08F, 0.022F}, 0.004F))
            .at({0.2F, kBody.y - 0.035F, kBody.z / 2 + 0.008F})
            .finish(kSteel);
        half.add(alongX(cylinder(0.009F, 0.09F, 6)))
            .at({0.18F, kBody.y, -kBody.z / 2 - 0.008F})
            .finish(kSteel);
        addGrabHandle(
            onRight(half, {kBody.x / 2, 0.19F, 0}).at(vec3(0), 0, 0.6F, kQuarterTurn).with(kSteel),
            0.14F);
    }
    for (const float x : spreadEvenly(3, 0.4F)) {
        lid.add(chamferBox({0.05F, 0.016F, 0.28F})).at({x, 0.042F, 0});
    }
    steel.add(sheet({0.5F, 0.03F}))
        .at({0, 0.065F, kBody.z / 2 + 0.0015F})
        .finish(painted(kSafetyYellow));
    addLabel(steel.at({0, 0.16F, kBody.z / 2}), "text:AMMUNITION", {0.42F, 0.08F});
    if (open) {
        parts.add(box({0.6F, 0.02F, 0.32F})).at({0, 0.2F, 0}).finish(kRubber);
        addCartridges(parts.at({-0.15F, 0.21F, 0}), {0.24F, 0.22F});
        for (const float x : spreadEvenly(5, 0.2F)) {
            parts.add(chamferBox({0.034F, 0.08F, 0.22F}))
                .at({x + 0.16F, 0.245F, 0})
                .rolled(0.12F)
                .finish(kBlackPlastic);
            parts.add(alongZ(cylinder(0.006F, 0.06F, 5)))
                .at({x + 0.155F, 0.287F, 0.06F})
                .finish(kBrass);
        }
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
