#include "baker/library/scenery/horizon.hpp"

#include <algorithm>
#include <cmath>

#include "baker/library/scenery/distant_parts.hpp"

namespace salt::library::scenery {
namespace {

using namespace geometry;
using namespace props;

constexpr float kSeabed = -4;  // metres: where far land starts, so that no gap shows under it
constexpr Finish kFarWall{.material = "concrete_painted", .clean = true, .castsShadow = false};
constexpr Finish kShedWall{.material = "wall_cladding", .paint = 0x8A9496, .paintable = true};
constexpr Finish kWorksSteel{.material = "crane_paint", .paint = 0x5C4A40};

/// Paler and bluer toward the ground, where the haze lies.
Mesh hazed(Mesh mesh, float tone, float hazeHeight) {
    constexpr vec3 kHaze = {0.42F, 0.5F, 0.58F};
    return recoloured(std::move(mesh), [&](const MeshVertex& vertex) {
        const float clear = glm::clamp(vertex.position.y / hazeHeight, 0.0F, 1.0F);
        return glm::mix(kHaze, vec3(tone, tone * 1.05F, tone * 1.15F), 0.35F + 0.65F * clear);
    });
}

void addBuilding(const PartList& foot, vec3 size, float hazeHeight, Random& random) {
    constexpr vec2 kWindowPitch = {4.5F, 5};
    const float tone = random.range(0.08F, 0.24F);
    Mesh mass = tower(vec3(0), size);
    const vec3 crown = random.inBox({0.3F, 0.06F, 0.3F}, {0.75F, 0.22F, 0.75F}) * size;
    const float shift = random.spread(size.x - crown.x) / 2;
    mass.append(tower({shift, size.y, 0}, crown));
    if (size.y > hazeHeight * 0.7F) {
        const vec3 roof(shift, size.y + crown.y, 0);
        const vec3 mast(0.9F, size.y * 0.2F, 0.9F);
        mass.append(tower(roof, mast));
        addWhole(foot, box(vec3(1.3F))).at(roof + vec3(0, mast.y, 0)).finish(glowing("lamp_red"));
    }
    addWhole(foot, hazed(mass, tone, hazeHeight)).finish(kFarWall);
    const float litShare = random.range(0.02F, 0.22F);
    addWindows(foot.at({0, size.y / 2, size.z / 2 + 0.6F}),
               {.count = glm::max(ivec2(vec2(size) / kWindowPitch), 1),
                .spacing = kWindowPitch,
                .size = {2.2F, 1.5F},
                .litShare = litShare,
                .litOnly = true},
               random.next());
}

void buildSkyline(const PartList& parts, const Value& params, Random& random) {
    constexpr int kRows = 3;
    constexpr float kRowDepth = 45;
    const float length = params["length"].number();
    const float tallest = params["height"].number();
    const Mesh shore = tower({0, kSeabed, -kRowDepth}, {length + 40, 6, kRowDepth * (kRows + 1)});
    addWhole(parts, hazed(shore, 0.1F, 1)).finish(kFarWall);
    for (int row = 0; row < kRows; ++row) {
        const float rowShare = static_cast<float>(row + 1) / kRows;
        for (float x = -length / 2; x < length / 2;) {
            vec3 size = random.inBox({14, 0, 14}, {row == 0 ? 60 : 32, 1, 28});
            const float central = 1 - std::abs(2 * x / length);
            size.y = 7 + tallest * rowShare * central * (0.15F + 0.85F * size.y * size.y);
            const float yaw = random.spread(0.3F);
            addBuilding(parts.at({x, 0, -kRowDepth * static_cast<float>(row)}, yaw), size, tallest,
                        random);
            x += size.x + random.range(0, 16);
        }
    }
}

/// A height field over `size`, from the height at each point of a square from -1 to 1.
template <typename Height>
Mesh relief(vec2 size, ivec2 cells, const Height& heightAt) {
    Mesh land;
    for (int row = 0; row <= cells.y; ++row) {
        for (int column = 0; column <= cells.x; ++column) {
            const vec2 at = vec2(column, row) / vec2(cells) * 2.0F - 1.0F;
            land.addVertex({.position = {at.x * size.x / 2, heightAt(at), -at.y * size.y / 2}});
        }
    }
    land.joinGrid(cells.x + 1, cells.y + 1);
    return boxProjected(weldedNormals(land));
}

void buildHills(const PartList& parts, const Value& params, Random& random) {
    const float length = params["length"].number();
    const float height = params["height"].number();
    const std::uint32_t seed = random.next();
    const Mesh hills = relief({length, height * 6}, {72, 6}, [&](vec2 at) {
        const vec3 point(at.x * length / height / 9, at.y, 0);
        const float rolling = 0.62F + 0.3F * noise(point, seed) +
                              0.12F * noise(point * 2.7F, seed) + 0.04F * noise(point * 8.0F, seed);
        const float ends = glm::smoothstep(0.0F, 0.45F, 1 - std::abs(at.x));
        return height * rolling * ends * (1 - at.y * at.y) + kSeabed;
    });
    addWhole(parts, hazed(hills, 0.05F, height / 2)).finish(kFarWall);
}

/// A belt between two girders on splayed legs, with a lit hood over its head.
void addConveyor(const PartList& steel, vec3 tail, vec3 head) {
    constexpr vec2 kBelt(1.5F, 0.3F);
    constexpr vec3 kHood(2.4F, 3, 2.2F);
    for (const float z : {-0.8F, 0.8F}) {
        addWhole(steel, moved(lattice(tail, head, {0, 1.5F, 0}, 14, 0.22F), {0, 0, z}));
        for (const float share : {0.25F, 0.5F}) {
            const vec3 top = glm::mix(tail, head, share);
            addWhole(steel, beam({top.x + 0.3F, 0, z * 4}, top + vec3(0, 0, z), vec2(0.35F)));
        }
    }
    steel.add(beam(tail, head, kBelt));
    steel.add(box(kHood)).at(head + vec3(0, 0.4F, 0));
    steel.add(box(vec3(0.4F))).at(head + vec3(-1.3F, -0.8F, 1)).finish(glowing("lamp_warm"));
}

void buildSaltHeap(const PartList& parts, const Value& params, Random& random) {
    constexpr float kSpread = 3.1F;  // width over height, at salt's angle of repose
    const float height = params["height"].number();
    const std::uint32_t seed = random.next();
    constexpr float kMargin = 1.1F;
    const Mesh heap = relief(vec2(height * kSpread * kMargin), {28, 28}, [&](vec2 at) {
        const float out = glm::length(at) * kMargin;
        const float gullies = noise(vec3(at / (out + 0.1F) * 5.0F, 0), seed) * 0.06F * out;
        return height * (1.03F - std::sqrt(out * out + 0.004F) + gullies) - 0.3F;
    });
    addWhole(parts, heap).material("concrete_painted").shade(1.25F).solid(SurfaceType::Gravel);
    addConveyor(parts.with(kWorksSteel), {height * 3, 1, 0}, {0, height + 3, 0});
}

void addChimney(const PartList& foot, float height) {
    constexpr int kBands = 10;
    constexpr float kTaper = 0.1F;  // of the radius, in each band
    const float band = height / kBands;
    for (int index = 0; index < kBands; ++index) {
        const float radius = 2.2F - kTaper * static_cast<float>(index);
        const bool red = index > kBands / 2 && index % 2 == 1;
        foot.add(cone(radius, radius - kTaper, band, 14))
            .at({0, band * (static_cast<float>(index) + 0.5F), 0})
            .finish({.material = "concrete_painted", .paint = red ? kSignalRed : kOffWhite})
            .solid(SurfaceType::Concrete);
    }
    foot.add(box(vec3(0.6F))).at({0, band * kBands + 0.3F, 1}).finish(glowing("lamp_red"));
}

/// It feeds silos `height` tall and `span` apart, by a bridge down to their gallery.
void addLiftTower(const PartList& lift, float height, float span, Random& random) {
    constexpr float kSide = 7;
    constexpr float kStorey = 4;
    const ivec2 windows(2, static_cast<int>(height / kStorey));
    lift.add(tower(vec3(0), {kSide, height + 11, kSide})).solid(SurfaceType::Metal, Fit::Box);
    addWindows(lift.at({0, height / 2 + 6, kSide / 2 + 0.05F}),
               {.count = windows, .spacing = {3, kStorey}, .size = {1.1F, 1.4F}}, random.next());
    const vec3 outlet(-span * 0.6F - 8, height + 4.7F, 0);
    const Mesh bridge = lattice({-3, height + 8, 0}, outlet, {0, 1.4F, 0}, 8, 0.25F);
    addWhole(lift, bridge).finish(kWorksSteel);
}

void buildSilos(const PartList& parts, const Value& params, Random& random) {
    constexpr float kRadius = 4.5F;
    constexpr int kSegments = 20;
    const float height = params["height"].number();
    const int count = params["count"].integer();
    const float span = 2 * kRadius * static_cast<float>(count - 1);
    const std::vector<vec2> silo = {
        {kRadius, 0}, {kRadius, height}, {kRadius + 0.2F, height}, {1, height + 2}};
    const Mesh hoop = lathe({{kRadius + 0.08F, 0}, {kRadius + 0.08F, 0.35F}}, kSegments);
    for (const float x : spreadEvenly(count, span)) {
        const float fade = random.range(0.8F, 1.1F);
        parts.add(turned(silo, kSegments))
            .at({x, 0, 0})
            .material("concrete_formed")
            .shade(fade)
            .solid(SurfaceType::Concrete);
        for (const float share : {0.33F, 0.66F}) {
            addWhole(parts, hoop).at({x, height * share, 0}).finish(kWorksSteel);
        }
    }
    const PartList gallery = parts.at({0, height + 1.5F, 0}).with(kShedWall);
    gallery.add(tower(vec3(0), {span + 2 * kRadius, 3.2F, 4})).solid(SurfaceType::Metal, Fit::Box);
    addWindows(
        gallery.at({0, 1.9F, 2.05F}),
        {.count = {count * 3, 1}, .spacing = {2.8F, 1}, .size = {1.4F, 0.9F}, .litShare = 0.5F},
        random.next());
    addLiftTower(parts.at({span / 2 + kRadius + 3, 0, 0}).with(kShedWall), height, span, random);
    addChimney(parts.at({-span / 2 - 3 * kRadius, 0, -kRadius}), height * 1.9F);
}

/// A roller shutter under a canopy with a lamp.
void addShedDoor(const PartList& front) {
    constexpr vec2 kDoor(5, 4.5F);
    const Mesh shutter = corrugated({.size = {kDoor.y, kDoor.x}, .period = 0.4F});
    front.add(shutter).rolled(kQuarterTurn).at({0, kDoor.y / 2, 0}).finish(kShedWall);
    front.add(box({kDoor.x + 1, 0.3F, 1.2F})).at({0, kDoor.y + 0.2F, 0.4F});
    front.add(box({0.5F, 0.16F, 0.3F})).at({0, kDoor.y - 0.05F, 0.7F}).finish(glowing("lamp_warm"));
}

void buildSheds(const PartList& parts, const Value& params, Random& random) {
    constexpr float kSpan = 14;
    constexpr float kRise = 3.2F;
    const int count = params["count"].integer();
    const float height = params["height"].number();
    const float depth = params["depth"].number();
    const Outline gable = {{-kSpan / 2, 0},
                           {kSpan / 2, 0},
                           {kSpan / 2, height},
                           {0, height + kRise},
                           {-kSpan / 2, height}};
    for (const float x : spreadEvenly(count, kSpan * static_cast<float>(count - 1))) {
        const PartList shed = parts.at({x, 0, 0}).with(kWorksSteel);
        const float fade = random.range(0.7F, 1);
        shed.add(extrude(gable, depth))
            .material("brick")
            .paint(0xFFFFFF)
            .shade(fade)
            .solid(SurfaceType::Concrete);
        for (const PartList& side : shed.bothSides()) {
            side.add(beam({kSpan / 2, height + 0.1F, 0}, {0, height + kRise + 0.1F, 0},
                          {depth + 1, 0.3F}));
            side.add(tower({kSpan / 2, 0, depth / 2}, {0.7F, height, 0.5F}))
                .material("concrete_dark")
                .paint(0xFFFFFF);
        }
        const PartList front = shed.at({0, 0, depth / 2 + 0.1F});
        addShedDoor(front);
        addWindows(front.at({0, height - 1.2F, 0}),
                   {.count = {6, 1}, .spacing = {2, 1}, .size = {1.3F, 1.4F}, .litShare = 0.3F},
                   random.next());
        shed.add(cylinder(0.5F, 2, 8)).at({0, height + kRise + 0.8F, depth / 3});
    }
}

void buildContainerBlock(const PartList& parts, const Value& params, Random& random) {
    addContainerPiles(parts, {params["across"].integer(), params["along"].integer()},
                      params["tiers"].integer(), random);
}

void addLighthouse(const PartList& foot) {
    constexpr float kHeight = 12;
    const Mesh band = cone(2.07F, 1.84F, 3, 12);
    const Mesh gallery = cylinder(2.3F, 0.5F, 12);
    const Mesh lantern = cylinder(1, 1.5F, 8);
    const Mesh cap = cone(1.5F, 0.1F, 1.4F, 12);
    foot.add(cone(2.4F, 1.5F, kHeight, 12)).at({0, kHeight / 2, 0}).solid(SurfaceType::Concrete);
    foot.add(band).at({0, kHeight / 2 + 0.5F, 0}).paint(kSignalRed);
    foot.add(gallery).at({0, kHeight + 0.2F, 0}).paint(kCharcoal);
    foot.add(lantern).at({0, kHeight + 1.2F, 0}).finish(glowing("lamp_warm"));
    foot.add(cap).at({0, kHeight + 2.6F, 0}).paint(kSignalRed);
}

void buildBreakwater(const PartList& parts, const Value& params, Random& random) {
    constexpr float kWallHeight = 4;
    const float length = params["length"].number();
    parts.add(tower({-length / 2, -1, 0}, {length, kWallHeight + 1, 5}))
        .material("concrete_dark")
        .solid(SurfaceType::Concrete, Fit::Box);
    for (float x = 4; x > -length; x -= 2.5F) {
        const vec3 size = random.inBox(vec3(2), vec3(4));
        const vec3 tumble = random.inBox(vec3(-1), vec3(1));
        addWhole(parts.at({x, 0.4F, 3.5F + tumble.x}, tumble.x, tumble.y, tumble.z), box(size))
            .material("concrete_dark")
            .solid(SurfaceType::Concrete);
    }
    addLighthouse(parts.at({-1, kWallHeight, 0}).with({.material = "concrete_painted"}));
}

}  // namespace

std::vector<kinds::mesh::Prop> horizonProps() {
    using param::integer;
    using param::number;
    return {
        {"skyline",
         "A far town along X on its own shore, with haze in its colours",
         {number("length", 600, 50, 3000, "metres"),
          number("height", 90, 10, 300, "of its tallest tower, about")},
         buildSkyline,
         0},
        {"hills",
         "A far ridge along X",
         {number("length", 2000, 100, 6000, "metres"), number("height", 120, 10, 600, "metres")},
         buildHills,
         0},
        {"salt_heap",
         "A heap of salt under a conveyor that climbs from +X",
         {number("height", 14, 4, 40, "metres")},
         buildSaltHeap,
         0.2},
        {"silos",
         "A row of silos along X, with a lift tower and a chimney",
         {integer("count", 4, 1, 12, "silos"), number("height", 26, 8, 60, "metres")},
         buildSilos,
         0.4},
        {"sheds",
         "A terrace of closed brick sheds along X, as scenery",
         {integer("count", 4, 1, 20, "gables, each 14 m wide"),
          number("height", 8, 7, 20, "to the eaves"), number("depth", 24, 6, 100, "metres")},
         buildSheds,
         0.4},
        {"container_block",
         "Piles of plain 40 ft containers along Z, as scenery",
         {integer("across", 4, 1, 20, "piles along X"), integer("along", 2, 1, 10, "piles along Z"),
          integer("tiers", 4, 1, 8, "in the tallest pile")},
         buildContainerBlock,
         0.4},
        {"breakwater",
         "A sea wall that runs along -X from its lighthouse; its origin is on the waterline",
         {number("length", 200, 10, 1000, "metres")},
         buildBreakwater,
         0},
    };
}

}  // namespace salt::library::scenery
