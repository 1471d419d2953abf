#include "baker/library/props/perimeter.hpp"

#include <algorithm>
#include <cmath>

#include "baker/library/props/hardware.hpp"

namespace salt::library::props {
namespace {

using namespace geometry;

constexpr float kBarrierHeight = 0.85F;  // metres
constexpr float kBarrierFoot = 0.3F;     // half its width
constexpr float kBarrierKnee = 0.33F;    // where its flank steepens
constexpr float kDrainHeight = 0.06F;
constexpr float kDrainWidth = 0.34F;

/// The New Jersey section at `x`, with its underside at `base`.
std::vector<vec3> barrierRing(float x, float base) {
    const std::vector<vec2> flank = {{kBarrierFoot, base},  {kBarrierFoot, 0.085F},
                                     {0.14F, kBarrierKnee}, {0.103F, 0.72F},
                                     {0.093F, 0.83F},       {0.073F, kBarrierHeight}};
    std::vector<vec3> ring;
    for (const vec2 point : flank) {
        ring.emplace_back(x, point.y, point.x);
    }
    for (std::size_t index = flank.size(); index-- > 0;) {
        ring.emplace_back(x, flank[index].y, -flank[index].x);
    }
    return ring;
}

/// With two slots for rain and forks, and corners that lorries have chipped.
Mesh barrierBody(float length, std::uint32_t seed) {
    const auto baseAt = [&](float x) {
        return std::abs(std::abs(x) - length / 4) < kDrainWidth / 2 ? kDrainHeight : 0;
    };
    const int count = piecesIn(length, 0.13F);
    const float step = length / static_cast<float>(count);
    std::vector<std::vector<vec3>> rings;
    for (const float x : spreadEvenly(count + 1, length)) {
        const float before = baseAt(x - step / 2);
        const float after = baseAt(x + step / 2);
        if (before != after) {
            rings.push_back(barrierRing(x - 0.01F, before));
        }
        rings.push_back(barrierRing(x, after));
    }
    for (std::vector<vec3>& ring : rings) {
        for (vec3& point : ring) {
            const float chip = std::max(noise(point * 7.0F, seed) - 0.4F, 0.0F);
            if (point.y > 0.8F) {
                point -= chip * vec3(0, 0.06F, 0.3F * point.z);
            } else if (point.y > 0.08F && point.y < 0.1F) {
                point.z *= 1 - 0.2F * chip;
            }
        }
    }
    return boxProjected(loft(rings, {.creaseAngle = radians(22)}));
}

void buildBarrier(const PartList& parts, const Value& params, Random& random) {
    const float length = params["length"].number() - 0.06F;  // the couplings make up the rest
    const Mesh body = barrierBody(length, random.next());
    const Mesh plain = boxProjected(loft({barrierRing(-length / 2, 0), barrierRing(length / 2, 0)},
                                         {.creaseAngle = radians(22)}));
    if (params["striped"].flag()) {
        constexpr float kStripe = 0.42F;
        const vec3 across = glm::normalize(vec3(1, -0.6F, 0));
        const int reach = piecesIn(length / 2, kStripe) + 2;
        for (int stripe = -reach; stripe < reach; ++stripe) {
            const float from = static_cast<float>(stripe) * kStripe;
            const auto bandOf = [&](const Mesh& mesh) {
                return clippedAt(clippedAt(mesh, across, from + kStripe), -across, -from);
            };
            const bool coloured = stripe % 2 == 0;
            parts.add(bandOf(body))
                .finish({.material = "concrete_painted",
                         .paint = coloured ? kSignalRed : kOffWhite,
                         .paintable = coloured})
                .keepUv()
                .coarse(0.008F, bandOf(body))
                .coarse(0.025F, bandOf(plain));
        }
    } else {
        parts.add(body).finish(kConcrete).coarse(0.025F, plain);
    }
    for (const PartList& end : parts.with(kRust).bothSides()) {
        for (const float y : {0.25F, 0.62F}) {
            end.add(torus(0.035F, 0.01F, 8, 4)).at({length / 2, y, 0});
        }
        end.add(alongZ(torus(0.045F, 0.008F, 10, 4)))
            .at({0.3F * length, kBarrierHeight - 0.012F, 0});
    }
    for (const float yaw : {0.0F, kPi}) {
        const PartList flank = parts.at(vec3(0), yaw).at({0, 0.6F, 0.114F}, 0, -0.095F);
        const Mesh reflector = chamferBox({0.11F, 0.05F, 0.016F}, 0.005F);
        flank.add(reflector).at({0.4F * length, 0.06F, 0}).finish(plastic(kSafetyOrange));
        addLabel(flank.at({-0.25F * length, -0.04F, 0}), "lot_code", {0.5F, 0.14F}, 0.03F);
    }
    parts.collider(plain, SurfaceType::Concrete);
}

void addRazorCoil(const PartList& top, float length, Random& random) {
    constexpr int kPointsATurn = 10;
    const std::uint32_t seed = random.next();
    const int points = piecesIn(length, 0.3F) * kPointsATurn;
    std::vector<vec3> path;
    float angle = 0;
    for (const float x : spreadEvenly(points + 1, length - 0.1F)) {
        const vec2 round = onCircle(0.2F + 0.03F * noise({x * 2, 0, 0}, seed), angle);
        path.emplace_back(x + 0.25F * round.x * noise({x * 3, 5, 0}, seed), round);
        angle += kTau / kPointsATurn;
    }
    const Mesh coil = pipe(path, 0.005F, 3);
    top.add(coil).coarse(0.008F, coil).goneAt(0.08F);
}

void addFencePost(const PartList& post, float height, bool barbed) {
    post.add(cylinder(0.032F, height, 8)).at({0, height / 2, 0});
    post.add(sphere(0.04F, 8)).at({0, height, 0});
    post.add(chamferBox({0.1F, 0.09F, 0.3F}, 0.02F)).at({0, 0.045F, 0}).finish(kConcrete);
    for (const float y : spreadEvenly(4, height - 0.5F)) {
        post.add(cylinder(0.038F, 0.024F, 8)).at({0, height / 2 + y, 0.002F}).goneAt(0.008F);
    }
    if (barbed) {
        for (const PartList& side : post.bothSides(2)) {
            side.add(beam({0, height, 0}, {0, height + 0.3F, 0.26F}, {0.012F, 0.035F}, 0));
        }
    }
}

void buildFence(const PartList& parts, const Value& params, Random& random) {
    constexpr float kBay = 3;
    constexpr float kBottomRail = 0.12F;
    const float length = params["length"].number();
    const float height = params["height"].number();
    const float wire = height + 0.29F;
    const bool barbed = params["barbed"].flag();
    const PartList steel = parts.with(kGalvanised);
    const int bays = piecesIn(length, kBay);
    const float span = length - 0.104F;  // the end posts of two runs stand side by side
    const float bay = span / static_cast<float>(bays);
    for (const float x : spreadEvenly(bays + 1, span)) {
        addFencePost(steel.at({x, 0, 0}), height, barbed);
    }
    for (const float y : {kBottomRail, height - 0.06F}) {
        steel.add(rod({-span / 2, y, 0}, {span / 2, y, 0}, y > 1 ? 0.021F : 0.012F));
    }
    const vec3 braceFoot(-span / 2 + std::min(bay, 1.3F), kBottomRail, 0);
    steel.add(rod({-span / 2, 0.6F * height, 0}, braceFoot, 0.017F));
    const vec2 panel(bay, height - 0.14F);
    for (const float x : spreadEvenly(bays, span - bay)) {
        const Bounds middle{vec3(-0.15F * panel, 0), vec3(0.15F * panel.x, 0, 0)};
        steel.add(dented(sheet(panel, {6, 5}), scatterDents(random, 2, middle, 1, {0, 0, 0.09F})))
            .at({x, height / 2 + 0.02F, 0.03F})
            .finish({.material = "chain_link"})
            .keepUv();
        for (const float z : barbed ? spreadEvenly(2, 0.5F) : std::vector<float>()) {
            const float sag = random.range(0.01F, 0.05F);
            steel.add(cable({x - bay / 2, wire, z}, {x + bay / 2, wire, z}, sag, 0.004F, 3));
        }
    }
    if (barbed) {
        addRazorCoil(steel.at({0, wire, 0}), length, random);
    }
    parts.collider({0, height / 2, 0}, {length, height, 0.1F}, SurfaceType::ChainLink);
}

void addBoom(const PartList& boom, float length) {
    constexpr vec2 kSection(0.05F, 0.1F);
    constexpr vec3 kLamp(0.07F, 0.024F, 0.03F);
    constexpr vec3 kEndCap(0.03F, 0.11F, 0.06F);
    constexpr vec3 kClamp(0.35F, 0.07F, 0.035F);  // a corner of its outer end
    constexpr vec3 kCounterweight(0.26F, 0.24F, 0.11F);
    const int bands = piecesIn(length, 0.5F);
    const float band = length / static_cast<float>(bands);
    for (int index = 0; index < bands; ++index) {
        const float from = band * static_cast<float>(index);
        const float middle = from + band / 2;
        const PartList piece = boom.with(enamelled(index % 2 == 0 ? kOffWhite : kSignalRed));
        piece.add(beam({from, 0, 0}, {from + band, 0, 0}, roundedRectangle(kSection, 0.018F, 1)));
        if (index % 3 == 2) {
            piece.add(chamferBox(kLamp)).at({middle, 0.058F, 0}).finish(glowing("lamp_red"));
        }
    }
    boom.collider({length / 2, 0, 0}, {length, kSection.y, kEndCap.z}, SurfaceType::Metal);
    boom.add(block({0.3F, -0.066F, -0.012F}, {length, -kSection.y / 2, 0.012F}, 0)).finish(kRubber);
    boom.add(chamferBox(kEndCap)).at({length, 0, 0}).finish(kBlackPlastic);
    boom.add(block({-0.5F, -kClamp.y, -kClamp.z}, kClamp)).finish(kGalvanised);
    boom.add(chamferBox(kCounterweight, 0.015F)).at({-0.45F, 0, 0}).finish(painted(kCharcoal));
    addBolts(boom.at({0.08F, 0, kClamp.z}).with(kSteel), cornersOf({0.36F, 0.08F}));
}

/// A post with a rubber fork, for the tip of a boom that lies at `height`.
void addBoomRest(const PartList& rest, float height) {
    const float crotch = height - 0.08F;
    const float tips = height + 0.06F;
    const std::vector<vec3> fork = {
        {0, tips, -0.09F}, {0, crotch, -0.05F}, {0, crotch, 0.05F}, {0, tips, 0.09F}};
    addBasePlate(rest, vec2(0.2F));
    rest.add(block({-0.03F, 0, -0.03F}, {0.03F, crotch, 0.03F})).solid(SurfaceType::Metal);
    rest.add(bentPipe(fork, 0.012F, 0.03F)).finish(kRubber);
}

void buildGateArm(const PartList& parts, const Value& params, Random& /*random*/) {
    constexpr vec3 kHousing(0.38F, 1, 0.32F);
    constexpr vec3 kPlinth(0.6F, 0.1F, 0.55F);
    constexpr vec3 kCap(0.42F, 0.1F, 0.36F);
    constexpr vec3 kPivot(0, 0.95F, 0.26F);
    const float length = params["length"].number();
    const PartList housing = parts.with(livery(painted(kSafetyYellow)));
    parts.add(chamferBox(kPlinth, 0.02F)).at({0, kPlinth.y / 2, 0}).finish(kConcrete);
    housing.add(chamferBox(kHousing, 0.02F))
        .at({0, kPlinth.y + kHousing.y / 2, 0})
        .solid(SurfaceType::Metal);
    housing.add(roundedBox(kCap, 0.035F)).at({0, 1.12F, 0}).finish(painted(kCharcoal));
    housing.add(cylinder(0.045F, 0.1F, 10, 0.02F)).at({0, 1.21F, 0}).finish(glowing("lamp_amber"));
    addCabinetDoor(onBack(housing, {0, 0.58F, -kHousing.z / 2}), {0.28F, 0.75F});
    addWarningPlate(housing.at({0, 0.6F, kHousing.z / 2}), 0.18F, "warning_danger");
    addLouvres(housing.at({0, 0.3F, kHousing.z / 2}), {0.2F, 0.14F}, 4);
    housing.add(alongZ(cylinder(0.08F, 0.1F, 12, 0.01F))).at({0, kPivot.y, 0.19F}).finish(kSteel);
    addBoom(parts.at(kPivot, 0, 0, radians(params["angle"].number())), length);
    addBoomRest(housing.at({length - 0.2F, 0, kPivot.z}), kPivot.y);
}

constexpr float kBoothWidth = 2.2F;
constexpr float kBoothFloor = 0.16F;
constexpr float kBoothEaves = 2.5F;
constexpr float kBoothWall = 0.06F;

void addWindow(const PartList& window, vec2 size) {
    const vec2 pane(size.x / 2 - 0.06F, size.y - 0.08F);
    const std::vector<Outline> panes = {rectangle(pane, {-size.x / 4 + 0.01F, 0}),
                                        rectangle(pane, {size.x / 4 - 0.01F, 0})};
    window.add(extrude(rectangle(size + 0.03F), 0.09F, {.holes = panes, .bevel = 0.005F}))
        .finish(kAluminium);
    window.add(sheet(size)).finish(kGlass);
    window.add(chamferBox({size.x + 0.1F, 0.025F, 0.1F}))
        .at({0, -size.y / 2 - 0.025F, 0.05F})
        .finish(kAluminium);
    addLabel(window.at({0.3F * size.x, -size.y / 2 - 0.4F, 0.04F}), "rust_run", {0.4F, 0.7F},
             0.04F);
}

/// One wall, whose middle plane is z = 0, with a window in it and ribbed cladding below.
void addBoothWall(const PartList& wall, vec2 window, float windowX) {
    constexpr float kSill = 1.12F;
    const float width = kBoothWidth - 0.1F;
    const vec2 centre(windowX, kSill + window.y / 2);
    const Outline outline =
        rectangle({width, kBoothEaves - kBoothFloor}, {0, (kBoothEaves + kBoothFloor) / 2});
    wall.add(extrude(outline, kBoothWall, {.holes = {rectangle(window, centre)}}))
        .finish(painted(kOffWhite));
    addWindow(wall.at(vec3(centre, 0)), window);
    const vec2 skirt(width, kSill - kBoothFloor - 0.06F);
    wall.add(corrugated({.size = skirt, .period = 0.15F, .depth = 0.015F}))
        .at({0, kBoothFloor + skirt.y / 2, kBoothWall / 2 + 0.018F})
        .coarse(0.025F, sheet(skirt));
    wall.add(chamferBox({0.12F, kBoothEaves - kBoothFloor, 0.12F}, 0.015F))
        .at({kBoothWidth / 2 - 0.03F, (kBoothEaves + kBoothFloor) / 2, 0});
}

void addMonitor(const PartList& monitor) {
    monitor.add(chamferBox({0.46F, 0.3F, 0.04F}, 0.01F));
    monitor.add(sheet({0.42F, 0.26F})).at({0, 0, 0.022F}).finish(glowing("screen"));
    monitor.add(cone(0.09F, 0.02F, 0.2F, 8)).at({0, -0.2F, -0.03F});
}

void addChair(const PartList& chair) {
    constexpr float kPedestal = 0.5F;
    constexpr vec3 kSeat(0.46F, 0.09F, 0.44F);
    constexpr vec3 kBack(0.42F, 0.55F, 0.08F);
    chair.add(cone(0.25F, 0.03F, kPedestal, 8)).at({0, kPedestal / 2, 0});
    chair.add(roundedBox(kSeat, 0.04F)).at({0, kPedestal + 0.05F, 0});
    chair.add(roundedBox(kBack, 0.04F)).at({0, 0.92F, -0.24F}).pitched(-0.12F);
}

void addBoothInterior(const PartList& room) {
    const Mesh desk = block({-1, 0.98F, 0.5F}, {1, 1.02F, 1.03F});
    const Mesh mug = cylinder(0.04F, 0.1F, 10);
    room.add(desk).finish(kPlywood);
    for (const float x : {-0.55F, 0.5F}) {
        addMonitor(room.at({x, 1.32F, 0.78F}, kPi + x).with(kBlackPlastic));
    }
    room.add(mug).at({0.05F, 1.07F, 0.85F}).finish(plastic(kSignalRed));
    addChair(room.at({0.1F, kBoothFloor, -0.1F}, 0.6F).with(kRubber));
    room.add(chamferBox({0.9F, 0.05F, 0.12F}))
        .at({0, kBoothEaves - 0.04F, 0})
        .finish(glowing("lamp_warm"));
    room.lamp({.position = {0, 2.2F, 0}, .colour = {1, 0.72F, 0.42F}, .intensity = 4, .range = 5});
}

void addBoothDoor(const PartList& wall) {
    const PartList door = wall.at({-0.52F, kBoothFloor + 1.02F, 0.05F}).with(painted(kMachineGrey));
    door.add(chamferBox({0.9F, 2.06F, 0.04F})).at({0, 0, -0.02F}).shade(0.6F);
    addCabinetDoor(door, {0.8F, 1.96F});
    door.add(box({0.74F, 0.22F, 0.004F})).at({0, -0.84F, kDoorProud}).finish(kTreadPlate);
    addWarningPlate(door.at({0, 0.42F, kDoorProud}), 0.3F, "warning_danger");
}

void addBoothRoof(const PartList& shell) {
    constexpr float kTop = 2.62F;
    constexpr float kEdge = 1.32F;
    constexpr float kPorch = 1.5F;
    constexpr vec2 kMiddle(0, 0.09F);
    const Mesh aerial = cone(0.012F, 0.003F, 1.2F, 5);
    const Mesh coping = planProfile(rectangle({2.7F, 2.88F}, kMiddle), 0.06F,
                                    {.holes = {rectangle({2.56F, 2.74F}, kMiddle)}});
    const std::vector<vec3> downpipe = {
        {1.25F, 2.52F, -1.25F}, {1.18F, 2.25F, -1}, {1.18F, 0.3F, -1}, {1.3F, 0.2F, -1}};
    const Mesh vent = turned({{0.09F, 0}, {0.09F, 0.16F}, {0.17F, 0.16F}, {0, 0.25F}}, 10);
    shell.add(block({-kEdge, kBoothEaves, -kEdge}, {kEdge, kTop, kPorch}, 0.01F))
        .solid(SurfaceType::Metal);
    const PartList zinc = shell.with(kGalvanised);
    zinc.add(coping).at({0, kTop, 0});
    zinc.add(bentPipe(downpipe, 0.03F, 0.08F, 8));
    zinc.add(vent).at({-0.6F, kTop, -0.5F});
    shell.add(aerial).at({1, 3.22F, -1}).finish(kDarkSteel);
}

void addCamera(const PartList& camera) {
    constexpr vec3 kBody(0.09F, 0.08F, 0.24F);
    camera.add(chamferBox(kBody, 0.015F));
    camera.add(rod(vec3(0), {0, 0.16F, -0.05F}, 0.014F));
    addHole(camera.at({0, 0, kBody.z / 2}), circle(0.028F, 8));
}

void buildBooth(const PartList& parts, const Value& /*params*/, Random& /*random*/) {
    constexpr float kSlab = 1.2F;  // from its middle
    constexpr float kWindowHeight = 0.95F;
    const PartList shell = parts.with(livery(painted(0x27506E)));
    parts.add(block({-kSlab, 0, -kSlab}, {kSlab, kBoothFloor, kSlab}, 0.025F))
        .finish(kConcrete)
        .solid(SurfaceType::Concrete);
    for (int side = 0; side < 4; ++side) {
        const PartList wall = shell.at(vec3(0), kQuarterTurn * static_cast<float>(side))
                                  .at({0, 0, (kBoothWidth - kBoothWall) / 2});
        if (side == 2) {
            addBoothWall(wall, {0.8F, kWindowHeight}, 0.5F);
            addBoothDoor(wall);
        } else {
            addBoothWall(wall, {1.8F, kWindowHeight}, 0);
            addLabel(wall.at({0, 2.29F, kBoothWall / 2}), "text:SECURITY", {1.1F, 0.2F});
        }
    }
    addBoothRoof(shell);
    addCamera(parts.at({-1.15F, 2.36F, 1.32F}, -0.5F, 0.3F).with(enamelled(kOffWhite)));
    addBoothInterior(parts);
    parts.collider({0, kBoothEaves / 2, 0}, {kBoothWidth + 0.06F, kBoothEaves, kBoothWidth + 0.06F},
                   SurfaceType::Metal);
}

void buildCone(const PartList& parts, const Value& params, Random& random) {
    constexpr float kHeight = 0.72F;
    constexpr float kBase = 0.39F;
    constexpr float kRestingTilt = radians(103);  // on the tip and one edge of the base
    constexpr vec2 kLowBand(0.27F, 0.37F);        // the heights of its edges
    constexpr vec2 kHighBand(0.46F, 0.58F);
    constexpr float kBore = 0.12F;
    const bool fallen = params["fallen"].flag();
    const PartList body = fallen ? parts.at({0, 0.192F, -0.3F}, 0, kRestingTilt) : parts;
    const auto wall = [](float y) { return vec2(glm::mix(0.135F, 0.028F, y / kHeight), y); };
    const PartList orange = body.with(livery(plastic(0xE8520F)));
    const float faded = random.range(0.8F, 1.1F);
    body.add(planProfile(roundedRectangle(vec2(kBase), 0.07F), 0.035F,
                         {.holes = {circle(kBore, 12)}, .bevel = 0.008F}))
        .finish(kRubber);
    orange.add(lathe({{0.165F, 0.034F}, {0.14F, 0.048F}, wall(0.07F), wall(kLowBand.x)}))
        .shade(faded);
    orange.add(lathe({wall(kLowBand.y), wall(kHighBand.x)})).shade(faded);
    orange
        .add(
            lathe({wall(kHighBand.y), wall(0.705F), {0.022F, kHeight}, {0.014F, 0.7F}, {0, 0.66F}}))
        .shade(faded);
    for (const vec2 band : {kLowBand, kHighBand}) {
        body.add(lathe({wall(band.x), wall(band.y)})).finish(plastic(0xECECE6));
    }
    body.add(lathe({{0, 0.6F}, {kBore, 0.01F}}, 12)).finish(kHole);
    body.at({0, kHeight / 2, 0})
        .collider(cone(wall(0).x, wall(kHeight).x, kHeight, 6), SurfaceType::Soft);
}

void buildSign(const PartList& parts, const Value& params, Random& random) {
    constexpr float kSheet = 0.006F;
    const vec2 size = params["size"].vec2();
    const float height = params["height"].number();
    const bool standing = height > 0;
    const float middle = standing ? std::max(height, size.y / 2 + 0.1F) : 0;
    const float lean = random.spread(0.02F);
    const PartList face = parts.at({0, middle, standing ? 0.055F : 0.012F}, 0, 0, lean);
    const float corner = 0.06F * std::min(size.x, size.y);
    face.add(extrude(roundedRectangle(size, corner), kSheet))
        .finish(livery(painted(kOffWhite)))
        .solid(SurfaceType::Metal, Fit::Box);
    face.add(extrude(roundedRectangle(size + 0.012F, corner), 0.022F,
                     {.holes = {roundedRectangle(size - 0.014F, corner)}}))
        .finish(kGalvanised);
    addBolts(face.at({0, 0, kSheet / 2}).with(kRust), cornersOf(size - 0.06F), 0.008F);
    addLabel(face.at({0, 0, kSheet / 2}), params["label"].text(), 0.88F * size);
    if (!standing) {
        keepOffGround(parts, params);
        return;
    }
    const PartList steel = parts.with(kGalvanised);
    const std::vector<float> rails = spreadEvenly(2, 0.6F * size.y);
    const float top = middle + size.y / 2 + 0.04F;
    for (const float x : size.x > 1 ? spreadEvenly(2, 0.7F * size.x) : std::vector<float>{0}) {
        steel.add(cylinder(0.032F, top, 8, 0.006F)).at({x, top / 2, 0}).solid(SurfaceType::Metal);
        addBasePlate(steel.at({x, 0, 0}), vec2(0.2F));
        for (const float y : rails) {
            steel.add(chamferBox({0.09F, 0.035F, 0.085F}, 0.015F)).at({x, middle + y, 0.004F});
        }
    }
    for (const float y : rails) {
        steel.add(box({0.9F * size.x, 0.03F, 0.018F})).at({0, middle + y, 0.041F});
    }
}

}  // namespace

std::vector<kinds::mesh::Prop> perimeterProps() {
    return {
        {"jersey_barrier",
         "A concrete road barrier, long along X",
         {param::number("length", 3, 1, 8, "along X"),
          param::flag("striped", false, "painted in bands")},
         buildBarrier},
        {"fence",
         "A run of chain link along X",
         {param::number("length", 6, 1, 60, "along X"),
          param::number("height", 2.4, 1.2, 5, "to the top rail"),
          param::flag("barbed", true, "razor wire on top")},
         buildFence},
        {"gate_arm",
         "A boom barrier that reaches toward +X from its housing at the origin",
         {param::number("length", 4.5, 2, 9, "of the boom"),
          param::number("angle", 0, 0, 88, "how far it is raised")},
         buildGateArm},
        {"guard_booth", "A lit gatehouse with its door at the back", {}, buildBooth},
        {"cone", "A traffic cone", {param::flag("fallen", false, "lying on its side")}, buildCone},
        {"sign",
         "A signboard on posts, or on a wall at z = 0",
         {param::text("label", "warning", "a kind of label, a decal's name, or text:WORDS"),
          param::vector("size", {0.6, 0.6}, 0.15, 8, "of the board"),
          param::number("height", 2, 0, 8, "of the board's middle; 0 for no posts")},
         buildSign},
    };
}

}  // namespace salt::library::props
