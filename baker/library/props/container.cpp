#include "baker/library/props/container.hpp"

#include <algorithm>
#include <cmath>

#include "baker/library/props/hardware.hpp"

namespace salt::library::props {
namespace {

using namespace geometry;

// Metres, after ISO 668 and ISO 1161.
constexpr float kWidth = 2.438F;
constexpr vec3 kCasting(0.162F, 0.118F, 0.178F);
constexpr float kFloorHeight = 0.17F;
constexpr float kTopRail = 0.09F;  // from the top of the castings to the underside of the rail
constexpr float kHeader = 0.14F;
constexpr float kPostWidth = 0.075F;  // as seen from the door end
constexpr float kPostDepth = 0.2F;
constexpr float kSkinInset = 0.014F;  // the crests lie this far inside the castings
constexpr float kRibDepth = 0.036F;
constexpr float kDoorThickness = 0.05F;
constexpr float kDoorInset = 0.062F;  // room for the lock rods inside the castings
constexpr Paint kFactoryPaint = 0x9C3522;
constexpr vec3 kRustStain(0.5F, 0.33F, 0.22F);

struct Container {
    vec3 half;  ///< but y is the whole height
    float wear = 0;
    float doorAngle = 0;
    bool reefer = false;
    Finish skin;
    Finish frame;

    bool open() const { return doorAngle > 0; }
    float wallHeight() const { return half.y - kFloorHeight - kTopRail + 0.02F; }
    float wallMiddle() const { return (half.y + kFloorHeight - kTopRail) / 2; }
};

Container containerOf(const Value& params) {
    const std::string& kind = params["kind"].text();
    const bool reefer = kind == "reefer";
    const bool isShort = kind == "20ft" || kind == "10ft";
    const float length = isShort ? (kind == "10ft" ? 2.991F : 6.058F) : 12.192F;
    const float height = kind == "high_cube" || reefer ? 2.896F : 2.591F;
    const float wear = params["wear"].number();
    const Paint paint = reefer ? kOffWhite : kFactoryPaint;
    return {.half = {kWidth / 2, height, length / 2},
            .wear = wear,
            .doorAngle = radians(params["door_angle"].number()),
            .reefer = reefer,
            .skin = {.material = "container_paint", .paint = paint, .paintable = true},
            .frame = livery(wear > 0.6F ? rusting(paint) : painted(paint))};
}

/// Stains each rib by its own amount, from the top rail down and from the bottom rail up.
Mesh streaked(Mesh wall, float height, float wear, std::uint32_t seed) {
    return recoloured(std::move(wall), [&](const MeshVertex& vertex) {
        const float up = vertex.position.y / height + 0.5F;
        const float run = noise({vertex.position.x * 7, up * 0.7F, 0}, seed);
        const float fromTop = glm::smoothstep(0.1F, 0.8F, run) * up * up;
        const float fromBottom = glm::smoothstep(0.75F, 1.0F, 1 - up) * (0.6F + 0.4F * run);
        const float faded = 1 + 0.16F * wear * noise(vertex.position * 0.6F, seed + 1);
        return faded * glm::mix(vec3(1), kRustStain, wear * std::min(fromTop + fromBottom, 1.0F));
    });
}

Mesh ribbedSheet(Corrugation ribs, int rows) {
    ribs.rows = rows;
    return creasedNormals(corrugated(ribs), radians(15));
}

/// For where a rib's face is about a pixel wide, and its full contrast would beat against the
/// pixels. The faces stay flat, as multisampling cannot smooth a glint within one.
Mesh softRibs(Corrugation ribs) {
    ribs.grooveShade = glm::mix(ribs.grooveShade, 1.0F, 0.4F);
    Mesh mesh = ribbedSheet(ribs, 1);
    for (MeshVertex& vertex : mesh.vertices) {
        vertex.normal = glm::normalize(vertex.normal + vec3(0, 0, 0.6F));
    }
    return mesh;
}

/// Forklifts and other boxes strike low, and drag sideways.
std::vector<Dent> wallDents(vec2 size, float wear, Random& random) {
    const Bounds low{{-0.45F * size.x, -0.32F * size.y, 0}, {0.45F * size.x, -0.12F * size.y, 0}};
    const auto count = static_cast<int>(wear * (1.5F + size.x));
    std::vector<Dent> dents = scatterDents(random, count, low, 0.55F, {0, 0, -0.055F});
    if (size.x > 3 && random.chance(wear)) {
        vec3 at = random.inBox(low.min * vec3(0.6F, 1, 1), low.max * vec3(0.2F, 1, 1));
        const vec3 drag(0.2F, random.spread(0.04F), 0);
        for (int step = 0; step < 7; ++step, at += drag) {
            dents.push_back({at, 0.3F, {0, 0, -0.018F}});
        }
    }
    return dents;
}

/// A sheet about the origin with its crests at z = 0, lined if the inside can be seen.
void addWall(const PartList& parts, const Container& unit, const Corrugation& ribs,
             Random& random) {
    const std::uint32_t seed = random.next();
    const std::vector<Dent> dents = wallDents(ribs.size, unit.reefer ? 0 : unit.wear, random);
    const auto sheetOf = [&](int rows) {
        return streaked(ribbedSheet(ribs, rows), ribs.size.y, unit.wear, seed);
    };
    const Mesh flat = moved(sheet(ribs.size), {0, 0, -ribs.depth / 2});
    parts.add(dented(sheetOf(unit.reefer ? 3 : 9), dents))
        .finish(unit.skin)
        .coarse(0.025F, dented(sheetOf(3), dents))
        .coarse(0.08F, streaked(softRibs(ribs), ribs.size.y, unit.wear, seed))
        .coarse(0.25F, recoloured(flat, [](const MeshVertex&) { return vec3(0.85F); }));
    if (unit.open()) {
        parts.add(flipped(ribbedSheet(ribs, 1)))
            .at({0, 0, -0.085F})
            .finish({.material = "container_paint", .paint = 0x8F8D86})
            .coarse(0.08F, flipped(flat));
    }
}

void addCasting(const PartList& corner, const Container& unit, bool top) {
    const PartList casting = corner.with(unit.frame);
    const vec3 half = kCasting / 2.0F;
    casting.add(chamferBox(kCasting, 0.012F))
        .shade(glm::mix(vec3(0.9F), kRustStain, unit.wear / 2));
    addHole(casting.at({half.x, 0, 0}, kQuarterTurn), roundedRectangle({0.085F, 0.052F}, 0.03F));
    addHole(casting.at({0, 0, half.z}), roundedRectangle({0.054F, 0.076F}, 0.03F));
    if (top) {
        addHole(casting.at({0, half.y, 0}, 0, -kQuarterTurn),
                roundedRectangle({0.064F, 0.124F}, 0.035F));
    }
}

/// The frame at one end, whose outer face is z = 0.
void addEndFrame(const PartList& end, const Container& unit) {
    const float outer = unit.half.x - 0.006F;
    for (const PartList& side : end.with(unit.frame).bothSides()) {
        const vec3 low(unit.half.x - kCasting.x / 2, kCasting.y / 2, -kCasting.z / 2);
        addCasting(side.at(low), unit, false);
        addCasting(side.at({low.x, unit.half.y - low.y, low.z}), unit, true);
        side.add(block({outer - kPostWidth, 0.1F, -kPostDepth},
                       {outer, unit.half.y - 0.1F, -0.008F}, 0.012F));
        side.add(block({outer - 0.42F, unit.half.y - 0.03F, -0.4F},
                       {outer - 0.02F, unit.half.y - 0.018F, -0.02F}, 0))
            .shade(0.85F);
    }
    const float span = unit.half.x - 0.07F;
    const PartList frame = end.with(unit.frame);
    frame.add(block({-span, 0.02F, -0.16F}, {span, kFloorHeight, -0.04F}, 0.01F));
    frame.add(
        block({-span, unit.half.y - kHeader, -0.16F}, {span, unit.half.y - 0.02F, -0.04F}, 0.01F));
}

void addBottomRail(const PartList& side, const Container& unit) {
    constexpr float kPocketSpacing = 2.05F;
    constexpr vec2 kPocket(0.36F, 0.105F);
    const float end = unit.half.z - kCasting.z;
    const PartList rail = side.with(unit.frame);
    const Outline section = channelSection({0.05F, kFloorHeight - 0.015F}, 0.014F);
    rail.add(beam({end, 0.095F, -0.03F}, {-end, 0.095F, -0.03F}, section))
        .coarse(0.08F, block({-end, 0.02F, -0.05F}, {end, kFloorHeight, -0.02F}, 0));
    if (unit.half.z < 4) {
        for (const float x : spreadEvenly(2, std::min(kPocketSpacing, unit.half.z * 0.7F))) {
            const PartList pocket = rail.at({x, 0.09F, -0.008F});
            pocket.add(chamferBox({kPocket.x + 0.07F, 0.14F, 0.04F})).at({0, 0, -0.02F});
            addHole(pocket, roundedRectangle(kPocket, 0.015F, 1));
        }
    }
}

void addVent(const PartList& wall, const Container& unit) {
    wall.add(chamferBox({0.068F, 0.2F, 0.03F}, 0.01F)).finish(unit.frame);
    for (const float y : spreadEvenly(3, 0.044F)) {
        addHole(wall.at({0, y - 0.05F, 0.015F}), rectangle({0.04F, 0.01F}));
    }
}

/// A piece of sheet welded over a tear, in paint that never quite matches.
void addPatch(const PartList& wall, const Container& unit, Corrugation ribs, Random& random) {
    const float periods = std::round(ribs.size.x / ribs.period);
    const float left = ribs.size.x / 2;
    ribs.period = ribs.size.x / periods;
    const auto first = static_cast<float>(1 + random.below(2));
    const float height = random.range(0.3F, 0.5F);
    const float shade = random.chance(0.5F) ? 0.62F : 1.3F;
    ribs.size = {2 * ribs.period, height};
    wall.add(ribbedSheet(ribs, 1))
        .at({ribs.period * (first + 1) - left, 0.62F, 0.004F})
        .finish(unit.skin)
        .shade(shade)
        .goneAt(0.25F);
}

/// One long side, whose outer face is z = 0.
void addSide(const PartList& side, const Container& unit, Random& random) {
    const float end = unit.half.z - kPostDepth + 0.01F;
    Corrugation ribs{.size = {2 * end, unit.wallHeight()}, .depth = kRibDepth};
    if (unit.reefer) {
        ribs = {.size = ribs.size,
                .period = 0.56F,
                .depth = 0.012F,
                .slope = 0.04F,
                .grooveShade = 0.95F};
    }
    const PartList wall = side.at({0, unit.wallMiddle(), -kSkinInset});
    addWall(wall, unit, ribs, random);
    addBottomRail(side, unit);
    side.add(block({-end - 0.02F, unit.half.y - kTopRail, -0.07F},
                   {end + 0.02F, unit.half.y - 0.022F, -0.008F}, 0.008F))
        .finish(unit.frame);
    if (!unit.reefer) {
        const float period = ribs.size.x / std::round(ribs.size.x / ribs.period);
        for (const float x : spreadEvenly(2, ribs.size.x - period)) {
            addVent(wall.at({x, ribs.size.y / 2 - 0.2F, -0.022F}), unit);
        }
        if (random.chance(unit.wear * 0.7F)) {
            addPatch(wall, unit, ribs, random);
        }
    }
    const float logo = std::min(0.56F * ribs.size.x, 5.2F);
    constexpr float kLabelDepth = 0.1F;
    addLabel(wall.at({0, 0.22F, 0}), "logo", {logo, logo / 4}, kLabelDepth);
    addLabel(wall.at({end - 1.05F, ribs.size.y / 2 - 0.22F, 0}), "number", {1.4F, 0.2F},
             kLabelDepth);
}

void addRoof(const PartList& parts, const Container& unit, Random& random) {
    const Corrugation ribs{.size = {2 * unit.half.z - 0.3F, kWidth - 0.13F},
                           .period = unit.reefer ? 1.2F : 0.42F,
                           .depth = 0.02F,
                           .slope = unit.reefer ? 0.03F : 0.1F};
    const PartList roof = parts.at({0, unit.half.y - 0.028F, 0}, kQuarterTurn, -kQuarterTurn);
    const Bounds middle{vec3(-0.4F * ribs.size.x, -0.2F, 0), vec3(0.4F * ribs.size.x, 0.2F, 0)};
    const std::vector<Dent> dents =
        scatterDents(random, 3, middle, 0.9F, {0, 0, -0.04F * unit.wear});
    const Mesh flat = moved(sheet(ribs.size), {0, 0, -0.01F});
    roof.add(dented(ribbedSheet(ribs, 4), dents))
        .finish(unit.skin)
        .shade(0.92F)
        .coarse(0.025F, ribbedSheet(ribs, 1))
        .coarse(0.08F, flat);
    roof.add(flipped(flat))
        .at({0, 0, -0.075F})
        .finish({.material = "container_paint", .paint = 0x77756F});
}

void addFloor(const PartList& parts, const Container& unit) {
    const vec3 reach(unit.half.x - 0.05F, 0, unit.half.z - 0.1F);
    parts.add(block(vec3(0, 0.05F, 0) - reach, reach + vec3(0, 0.14F, 0), 0))
        .finish(kRust)
        .shade(0.35F);
    if (!unit.open()) {
        return;
    }
    const int sheets = static_cast<int>(std::round(reach.z / 0.6F));
    const float length = 2 * reach.z / static_cast<float>(sheets);
    for (const float z : spreadEvenly(sheets, 2 * reach.z - length)) {
        parts.add(chamferBox({2 * reach.x, 0.028F, length - 0.004F}, 0.003F))
            .at({0, kFloorHeight - 0.012F, z})
            .finish(kPlywood)
            .shade(0.5F);
    }
}

/// A rod with a cam at each end and a handle that lies toward `handleSide`.
void addLockRod(const PartList& rod, float height, float handleHeight, float handleSide) {
    constexpr float kStandOff = 0.032F;
    const PartList steel = rod.with(kGalvanised);
    const float end = height / 2 + 0.07F;
    steel.add(cylinder(0.017F, 2 * end, 8))
        .at({0, 0, kStandOff})
        .coarse(0.025F, lathe({{0.02F, -end}, {0.02F, end}}, 4))
        .goneAt(0.25F);
    for (const PartList& half : steel.bothSides(1)) {
        half.add(chamferBox({0.1F, 0.05F, 0.04F}, 0.012F)).at({0.012F, end - 0.02F, kStandOff});
        half.add(chamferBox({0.062F, 0.11F, 0.056F}, 0.016F)).at({0, end - 0.19F, 0.027F});
        half.add(box({0.135F, 0.12F, 0.008F})).at({0, end - 0.19F, 0.004F});
        addBolts(half.at({0, end - 0.19F, 0.008F}), cornersOf({0.1F, 0.075F}), 0.009F);
        half.add(chamferBox({0.1F, 0.04F, 0.054F}, 0.018F)).at({0, 0.2F * height, 0.026F});
    }
    const PartList hub = steel.at({0, handleHeight, kStandOff});
    hub.add(chamferBox({0.062F, 0.075F, 0.052F}, 0.012F));
    hub.add(beam({0, 0, 0.014F}, {handleSide * 0.44F, -0.012F, -0.004F}, {0.012F, 0.034F}, 0.004F));
    hub.add(chamferBox({0.05F, 0.1F, 0.04F})).at({handleSide * 0.33F, 0, -0.012F});
}

void addDoorPanel(const PartList& face, const Container& unit, vec2 size, Random& random) {
    constexpr float kStile = 0.075F;
    const vec2 inner = size - vec2(2 * kStile, 0.22F);
    face.add(extrude(rectangle(size), kDoorThickness,
                     {.holes = {rectangle(inner)}, .bevel = 0.006F}))
        .at({0, 0, -kDoorThickness / 2})
        .finish(unit.skin)
        .worn(0.4F);
    const Corrugation ribs{.size = {inner.y, inner.x},
                           .period = 0.52F,
                           .depth = unit.reefer ? 0.004F : 0.034F,
                           .slope = 0.11F};
    const Mesh panel =
        boxProjected(transformed(ribbedSheet(ribs, 3), orientation(0, 0, kQuarterTurn)));
    const std::uint32_t seed = random.next();
    face.add(streaked(panel, inner.y, unit.wear, seed)).at({0, 0, -0.004F}).finish(unit.skin);
    face.add(extrude(rectangle(size + 0.022F), 0.02F, {.holes = {rectangle(size - 0.02F)}}))
        .at({0, 0, -0.006F})
        .finish(kRubber)
        .goneAt(0.08F);
    if (unit.open()) {
        face.add(flipped(sheet(inner))).at({0, 0, -0.044F}).finish(unit.skin).shade(0.7F);
    }
}

void addDoorMarks(const PartList& face, vec2 size, bool right) {
    constexpr float kDepth = 0.04F;
    const PartList panel = face.at({0, 0, -0.02F});
    if (right) {
        addLabel(panel.at({0, 0.39F * size.y, 0}), "number", {0.98F, 0.14F}, kDepth / 2);
        addLabel(panel.at({0.05F, 0.32F * size.y, 0}), "size_code", {0.36F, 0.13F}, kDepth / 2);
        addLabel(panel.at({0, 0.17F * size.y, 0}), "load_plate", {0.8F, 0.5F}, kDepth / 2);
        return;
    }
    addLabel(panel.at({0, 0.36F * size.y, 0}), "logo", {0.96F, 0.24F}, kDepth / 2);
    const PartList plate = face.at({-0.36F, -0.02F * size.y, 0.002F});
    plate.add(box({0.2F, 0.25F, 0.006F})).finish(kAluminium);
    addLabel(plate, "safety_plate", {0.19F, 0.24F});
}

/// `side` is 1 for the right leaf, as seen from outside, and -1 for the left.
void addDoor(const PartList& end, const Container& unit, float side, float angle, Random& random) {
    const float hingeX = unit.half.x - 0.035F;
    const float top = unit.half.y - kHeader;
    const vec2 size(unit.half.x - kPostWidth - 0.024F, top - kFloorHeight - 0.016F);
    const PartList leaf = end.at({side * hingeX, (top + kFloorHeight) / 2, -0.004F}, side * angle);
    const PartList face = leaf.at({side * (size.x / 2 + 0.006F - hingeX), 0, 0.022F - kDoorInset});
    addDoorPanel(face, unit, size, random);
    addDoorMarks(face, size, side > 0);
    addLockRod(face.at({-side * 0.4F, 0, 0}), size.y, -0.2F * size.y, side);
    addLockRod(face.at({side * 0.13F, 0, 0}), size.y, -0.28F * size.y, -side);
    for (const float y : spreadEvenly(4, size.y - 0.36F)) {
        const PartList hinge = leaf.at({0, y, 0}).with(unit.frame);
        hinge.add(cylinder(0.02F, 0.13F, 8)).at({0, 0, -0.012F});
        hinge.add(beam({0, 0, -0.012F}, {-side * 0.2F, 0, -0.036F}, {0.016F, 0.075F}, 0.005F));
    }
    if (unit.open()) {
        face.collider(vec3(0), {size, 0.11F}, SurfaceType::Metal);
    }
}

void addCompressorBay(const PartList& bay) {
    addHole(bay, rectangle({1.25F, 0.72F}));
    bay.add(alongX(cylinder(0.13F, 0.55F, 12, 0.05F)))
        .at({-0.25F, -0.2F, -0.03F})
        .finish(enamelled(kCharcoal));
    bay.add(cylinder(0.07F, 0.42F, 10, 0.03F))
        .at({0.42F, -0.1F, 0.02F})
        .finish(enamelled(0x27405C));
    const PartList copper = bay.with({.material = "copper"});
    copper.add(bentPipe(
        {{-0.3F, -0.1F, 0.05F}, {-0.3F, 0.22F, 0.05F}, {0.42F, 0.22F, 0.05F}, {0.42F, 0.1F, 0.03F}},
        0.012F, 0.07F));
    copper.add(
        bentPipe({{0, -0.2F, 0.05F}, {0.2F, -0.2F, 0.05F}, {0.2F, 0.35F, 0.03F}}, 0.016F, 0.07F));
    for (const float lean : spreadEvenly(3, 0.3F)) {
        bay.add(alongZ(torus(0.17F, 0.013F, 14, 4)))
            .scaled({0.75F, 1.25F, 1})
            .rolled(lean)
            .at({0.86F + lean * 0.1F, -0.06F, 0.05F + lean * 0.1F})
            .finish(plastic(kSafetyYellow));
    }
}

/// The refrigeration unit that makes a reefer's front wall.
void addMachinery(const PartList& end, const Container& unit) {
    const PartList face = end.at({0, unit.wallMiddle(), -0.11F}).with(enamelled(kOffWhite));
    face.add(chamferBox({kWidth - 0.16F, unit.wallHeight(), 0.06F})).at({0, 0, -0.03F});
    for (const float x : spreadEvenly(2, 1.06F)) {
        face.add(chamferBox({0.92F, 0.6F, 0.04F}, 0.012F)).at({x, 0.88F, 0.01F});
        addBolts(face.at({x, 0.88F, 0.03F}).with(kSteel), cornersOf({0.84F, 0.52F}));
        addGrabHandle(face.at({x, 0.72F, 0.03F}, 0, 0, kQuarterTurn).with(kSteel), 0.14F);
    }
    const PartList fan = face.at({-0.1F, 0.08F, 0});
    addHole(fan, circle(0.35F, 20));
    fan.add(alongZ(hollowCylinder(0.38F, 0.35F, 0.06F, 20))).at({0, 0, 0.03F});
    addFanBlades(fan.at({0, 0, 0.025F}).with(painted(kMachineGrey)), 0.3F, 5);
    addFanGuard(fan.at({0, 0, 0.055F}).with(kDarkSteel), 0.36F, 6);
    addLouvres(face.at({-0.8F, 0.08F, 0}), {0.4F, 0.66F}, 9);
    const PartList controls = face.at({0.72F, 0.08F, 0.08F});
    controls.add(chamferBox({0.52F, 0.68F, 0.1F}, 0.015F)).at({0, 0, -0.05F}).paint(kMachineGrey);
    controls.add(box({0.16F, 0.05F, 0.006F})).at({-0.08F, 0.2F, 0}).finish(glowing("screen"));
    controls.add(alongZ(cylinder(0.014F, 0.02F, 8)))
        .at({0.14F, 0.2F, 0})
        .finish(glowing("lamp_green"));
    addLabel(controls.at({0, -0.1F, 0}), "safety_plate", {0.24F, 0.24F});
    addCompressorBay(face.at({-0.1F, -0.82F, 0}));
}

void addColliders(const PartList& parts, const Container& unit) {
    constexpr float kWall = 0.12F;
    const vec3 size(kWidth, unit.half.y, 2 * unit.half.z);
    const float middle = size.y / 2;
    if (!unit.open()) {
        parts.collider({0, middle, 0}, size, SurfaceType::Metal);
        return;
    }
    parts.collider({0, kFloorHeight / 2, 0}, {size.x, kFloorHeight, size.z}, SurfaceType::Wood);
    parts.collider({0, size.y - kHeader / 2, 0}, {size.x, kHeader, size.z}, SurfaceType::Metal);
    parts.collider({0, middle, 0.1F - unit.half.z}, {size.x, size.y, 0.2F}, SurfaceType::Metal);
    for (const float x : spreadEvenly(2, kWidth - kWall)) {
        parts.collider({x, middle, 0}, {kWall, size.y, size.z}, SurfaceType::Metal);
    }
}

void buildContainer(const PartList& parts, const Value& params, Random& random) {
    const Container unit = containerOf(params);
    const PartList doorEnd = parts.at({0, 0, unit.half.z});
    const PartList blindEnd = parts.at({0, 0, -unit.half.z}, kPi);
    addEndFrame(doorEnd, unit);
    addEndFrame(blindEnd, unit);
    addSide(parts.at({unit.half.x, 0, 0}, kQuarterTurn), unit, random);
    addSide(parts.at({-unit.half.x, 0, 0}, -kQuarterTurn), unit, random);
    addRoof(parts, unit, random);
    addFloor(parts, unit);
    if (unit.reefer) {
        addMachinery(blindEnd, unit);
    } else {
        const PartList wall = blindEnd.at({0, unit.wallMiddle(), -0.045F});
        addWall(wall, unit,
                {.size = {kWidth - 0.15F, unit.wallHeight()},
                 .period = 0.25F,
                 .depth = 0.045F,
                 .slope = 0.14F},
                random);
        addLabel(wall.at({0.35F, unit.wallHeight() / 2 - 0.3F, 0}), "number", {1.2F, 0.17F}, 0.1F);
    }
    // The right leaf overlaps the left, so it is opened first and farther.
    const float lag = random.range(0.55F, 0.9F);
    addDoor(doorEnd, unit, 1, unit.doorAngle, random);
    addDoor(doorEnd, unit, -1, unit.doorAngle * (unit.doorAngle > kQuarterTurn ? 0.97F : lag),
            random);
    if (!unit.open()) {
        addHole(doorEnd.at({0, unit.half.y / 2, -0.1F}),
                rectangle({kWidth - 0.1F, unit.half.y - 0.2F}));
    }
    addColliders(parts, unit);
}

}  // namespace

std::vector<kinds::mesh::Prop> containerProps() {
    return {{"container",
             "A shipping container, long along Z, with its doors at +Z",
             {param::choice("kind", {"20ft", "40ft", "high_cube", "reefer", "10ft"},
                            "its size and type"),
              param::number("wear", 0.5, 0, 1, "dents, patches and rust"),
              param::number("door_angle", 0, 0, 260,
                            "how far the doors stand open; above 0 it can be entered")},
             buildContainer}};
}

}  // namespace salt::library::props
