#include "baker/library/props/quayside.hpp"

#include <algorithm>

#include "baker/library/props/hardware.hpp"

namespace salt::library::props {
namespace {

using namespace geometry;

// Lengths are metres.

/// A rope wound about Y; `place` gives its radius and height after a share of its length.
Mesh wound(float turns, float thickness, const std::function<vec2(float)>& place) {
    std::vector<vec3> path;
    for (const float centred : spreadEvenly(piecesIn(turns, 1.0F / 16) + 1, 1)) {
        const float share = centred + 0.5F;
        const vec2 at = place(share);
        const vec2 round = onCircle(at.x, kTau * turns * share);
        path.emplace_back(round.x, at.y, round.y);
    }
    return pipe(path, thickness, 6);
}

void addGuardPost(const PartList& parts, Random& random) {
    constexpr float kRadius = 0.085F;
    constexpr float kHeight = 1.05F;
    const float lean = random.spread(0.035F);
    const PartList post = parts.at(vec3(0), 0, 0, lean).with(livery(painted(kSafetyYellow)));
    addBasePlate(parts.with(rusting(kSafetyYellow)), vec2(0.28F));
    const std::vector<vec2> profile = {
        {kRadius, 0}, {kRadius, kHeight - 0.05F}, {0.07F, kHeight - 0.018F}, {0, kHeight}};
    post.add(lathe(profile, 14)).solid(SurfaceType::Metal, Fit::Box);
    post.add(torus(kRadius, 0.008F, 14, 4)).at({0, 0.018F, 0}).finish(kRust);  // the weld
    for (const float band : {0.58F, 0.84F}) {
        post.add(lathe({{kRadius + 0.002F, band - 0.06F}, {kRadius + 0.002F, band + 0.06F}}, 14))
            .finish(painted(kCharcoal));
    }
}

/// Three turns up a bollard's waist, and a tail on the ground.
void addMooringLine(const PartList& rope) {
    constexpr float kRadius = 0.03F;
    constexpr vec2 kStart(0.22F, 0.12F);
    const auto place = [=](float share) { return kStart + vec2(-0.04F, 0.19F) * share; };
    const std::vector<vec3> tail = {
        {kStart, 0}, {0.25F, 0.09F, -0.2F}, {0.45F, kRadius, -0.4F}, {0.8F, kRadius, -0.3F}};
    rope.add(wound(3, kRadius, place));
    rope.add(tube(tail, kRadius, 6, 0.07F));
}

void addMooringBollard(const PartList& parts, Random& random) {
    constexpr vec3 kBase(0.72F, 0.06F, 0.62F);
    const std::vector<vec2> waist = {
        {0.25F, 0.055F}, {0.19F, 0.1F}, {0.16F, 0.2F}, {0.155F, 0.36F}, {0.19F, 0.45F}};
    const std::vector<vec2> head = {{0, 0.42F},     {0.19F, 0.43F}, {0.245F, 0.47F},
                                    {0.25F, 0.53F}, {0.2F, 0.585F}, {0, 0.61F}};
    const PartList iron = parts.with(rusting(kCharcoal));
    iron.add(
        planProfile(roundedRectangle({kBase.x, kBase.z}, 0.14F, 3), kBase.y, {.bevel = 0.014F}));
    addBolts(onTop(parts, {0, kBase.y, 0}).with(kRust), cornersOf({0.52F, 0.42F}), 0.036F);
    iron.add(lathe(waist, 18));
    parts.add(lathe(head, 18)).scaled({1.45F, 1, 0.95F}).finish(livery(rusting(kSafetyYellow)));
    if (random.chance(0.6F)) {
        addMooringLine(parts.with(kRope));
    }
    parts.collider({0, 0.3F, 0}, {0.64F, 0.6F, 0.5F}, SurfaceType::Metal);
}

void addCleat(const PartList& parts) {
    constexpr vec2 kBase(0.44F, 0.18F);
    constexpr float kHornY = 0.16F;
    constexpr float kRadius = 0.04F;
    constexpr float kTip = 0.33F;
    const std::vector<vec2> horns = {{0, -kTip},      {0.022F, -0.315F}, {kRadius, -0.1F},
                                     {kRadius, 0.1F}, {0.022F, 0.315F},  {0, kTip}};
    const PartList iron = parts.with(livery(rusting(kCharcoal)));
    addBasePlate(iron, kBase);
    for (const float x : spreadEvenly(2, 0.17F)) {
        iron.add(cone(0.05F, 0.032F, 0.14F, 10)).at({x, kHornY / 2, 0});
    }
    iron.add(alongX(lathe(horns, 10))).at({0, kHornY, 0});
    parts.collider({0, 0.1F, 0}, {0.64F, 0.2F, kBase.y}, SurfaceType::Metal);
}

void buildBollard(const PartList& parts, const Value& params, Random& random) {
    const std::string& kind = params["kind"].text();
    if (kind == "cleat") {
        addCleat(parts);
    } else {
        (kind == "post" ? addGuardPost : addMooringBollard)(parts, random);
    }
}

void buildFender(const PartList& parts, const Value& params, Random& random) {
    constexpr float kRadius = 0.62F;
    constexpr float kWidth = 0.42F;
    constexpr vec3 kEye(0.42F, 0.04F, -0.25F);
    const float drop = random.range(0.85F, 1.05F);
    keepOffGround(parts, params);
    const PartList tyre = parts.at({0, -drop, kWidth / 2});
    addTyre(tyre, kRadius, kWidth);
    tyre.collider(alongZ(cylinder(kRadius, kWidth)), SurfaceType::Soft);
    for (const PartList& side : parts.with(kRust).bothSides()) {
        addBasePlate(side.at({kEye.x, 0, kEye.z}), vec2(0.16F));
        side.add(alongX(torus(0.045F, 0.013F, 10, 4))).at(kEye);
        addChain(side,
                 {{kEye.x, kEye.y, kEye.z + 0.03F},
                  {0.4F, 0.02F, 0.02F},  // over the edge
                  {0.3F, 0.55F - drop, kWidth - 0.02F},
                  {0.19F, 0.28F - drop, kWidth},  // in through the tyre
                  {0.18F, 0.26F - drop, 0.2F}},
                 0.11F);
    }
}

/// With four white bands, and a grab line that hangs from one to the next.
void addRingBuoy(const PartList& buoy) {
    constexpr float kRadius = 0.29F;
    constexpr float kLine = 0.36F;
    const std::vector<vec3> line = {{kLine, 0, 0},
                                    {0.35F, 0.17F, 0.01F},
                                    {0.275F, 0.275F, 0.02F},
                                    {0.17F, 0.35F, 0.01F},
                                    {0, kLine, 0}};
    buoy.add(alongZ(torus(kRadius, 0.065F, 24, 8))).scaled({1, 1, 0.8F}).finish(plastic(0xF0600F));
    for (const float angle : anglesAround(4)) {
        const PartList quarter = buoy.at(vec3(0), 0, 0, angle + kPi / 4);
        quarter.add(cylinder(0.07F, 0.09F, 10))
            .scaled({1, 1, 0.82F})
            .at({kRadius - 0.002F, 0, 0})
            .finish(plastic(kOffWhite));
        quarter.add(tube(line, 0.007F, 4, 0.06F)).finish(kRope);
    }
}

void buildLifebuoy(const PartList& parts, const Value& /*params*/, Random& /*random*/) {
    constexpr vec3 kPost(0.03F, 1.7F, 0.03F);  // a top corner
    constexpr vec2 kBoard(0.84F, 0.9F);
    constexpr vec3 kHood(0.9F, 0.015F, 0.24F);
    constexpr float kMiddle = 1.25F;
    constexpr vec3 kHook(0, 1.44F, 0.04F);
    const PartList steel = parts.with(kGalvanised);
    addBasePlate(steel, vec2(0.22F));
    steel.add(block({-kPost.x, 0, -kPost.z}, kPost)).solid(SurfaceType::Metal);
    const PartList board = parts.at({0, kMiddle, kHook.z}).with(painted(kSignalRed));
    board.add(extrude(roundedRectangle(kBoard, 0.06F), 0.02F)).solid(SurfaceType::Metal);
    board.add(chamferBox(kHood, 0.004F)).at({0, kBoard.y / 2, 0.09F}).pitched(0.2F);
    const PartList buoy = board.at({0, -0.02F, 0.07F});
    addRingBuoy(buoy);
    steel.add(bentPipe({kHook, {0, kHook.y, 0.18F}, {0, 1.52F, 0.19F}}, 0.01F, 0.03F));
    // The throwing line hangs in a hank.
    for (const float lean : spreadEvenly(4, 0.3F)) {
        buoy.add(alongZ(torus(0.1F, 0.007F, 12, 4)))
            .scaled({0.7F, 1.8F, 1})
            .rolled(lean)
            .at({0.17F * lean, 0.03F, 0.1F * lean})
            .finish(kRope);
    }
}

void buildRopeCoil(const PartList& parts, const Value& params, Random& random) {
    constexpr float kThickness = 0.026F;
    constexpr float kTurnPitch = 2.1F;  // these three are in thicknesses
    constexpr float kLayerInset = 1.3F;
    constexpr float kLayerRise = 1.7F;
    const float radius = params["radius"].number();
    const std::uint32_t seed = random.next();
    const PartList rope = parts.with(kRope);
    for (int layer = 0; layer < 3; ++layer) {
        const auto above = static_cast<float>(layer);
        const float turns = 4 - above;
        const auto place = [&](float share) {
            const float slack = noise({share * turns * 4, above * 3, 0}, seed);
            const float inward =
                kThickness * (kTurnPitch * turns * share + kLayerInset * above + 0.6F * slack);
            return vec2(radius - inward, kThickness * (1 + above * (kLayerRise + 0.3F * slack)));
        };
        const float shade = random.range(0.8F, 1.1F);
        rope.add(wound(turns, kThickness, place))
            .yawed(2 * above)
            .shade(shade)
            .coarse(
                0.08F,
                lathe({{radius - kLayerInset * above * kThickness, kLayerRise * above * kThickness},
                       {radius - kTurnPitch * turns * kThickness,
                        (2 + kLayerRise * above) * kThickness}},
                      10));
    }
    rope.add(tube({{radius, kThickness, 0},
                   {radius + 0.04F, kThickness, -0.3F},
                   {radius + 0.3F, kThickness, -0.5F},
                   {radius + 0.45F, kThickness, -0.2F}},
                  kThickness, 6, 0.06F));
    parts.at({0, 0.07F, 0}).collider(cylinder(radius, 0.14F, 8), SurfaceType::Soft);
}

void buildManhole(const PartList& parts, const Value& params, Random& /*random*/) {
    constexpr float kRadius = 0.33F;
    constexpr float kProud = 0.012F;
    constexpr float kFrame = kProud + 0.006F;
    constexpr vec3 kStud(0.05F, 0.012F, 0.05F);
    constexpr float kStudPitch = 0.075F;
    keepOffGround(parts, params);
    const PartList iron =
        parts.with({.material = "worn_steel", .shade = 0.5F, .castsShadow = false});
    parts.add(planProfile(rectangle(vec2(0.95F)), 0.006F))
        .finish({.material = "concrete_dark"})
        .noShadow();
    iron.add(turned({{kRadius + 0.06F, 0},
                     {kRadius + 0.05F, kFrame},
                     {kRadius + 0.012F, kFrame},
                     {kRadius + 0.01F, 0}},
                    24));
    iron.add(cylinder(kRadius, kProud, 24))
        .at({0, kProud / 2, 0})
        .shade(0.7F)
        .solid(SurfaceType::Metal, Fit::Box);
    for (const float ring : {0.12F, 0.2F, 0.28F}) {
        for (const float angle : anglesAround(piecesIn(kTau * ring, kStudPitch))) {
            iron.at(vec3(0), angle).add(box(kStud)).at({0, kProud, ring}).finish(kDarkSteel);
        }
    }
    iron.add(cylinder(0.065F, kStud.y, 12)).at({0, kProud, 0}).finish(kDarkSteel);
}

}  // namespace

std::vector<kinds::mesh::Prop> quaysideProps() {
    return {
        {"bollard",
         "A guard post, a mooring bollard or a cleat",
         {param::choice("kind", {"post", "mooring", "cleat"}, "which")},
         buildBollard},
        {"fender",
         "A tyre on chains, hung toward +Z over a quay's edge at the origin",
         {},
         buildFender},
        {"lifebuoy", "A ring buoy on a post", {}, buildLifebuoy},
        {"rope_coil",
         "A coiled mooring line",
         {param::number("radius", 0.45, 0.35, 1, "of the outer turn")},
         buildRopeCoil,
         0.3},
        {"manhole", "A studded iron cover", {}, buildManhole},
    };
}

}  // namespace salt::library::props
