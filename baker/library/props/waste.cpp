#include "baker/library/props/waste.hpp"

#include <cmath>

#include "baker/kit/geometry/soft_shapes.hpp"
#include "baker/library/props/loads.hpp"

namespace salt::library::props {
namespace {

using namespace geometry;

/// Lumpy, and standing on y = 0.
Mesh lump(vec3 size, float roughness, int segments, std::uint32_t seed) {
    return boxProjected(softened(sphere(0.5F, segments), [&](vec3 point) {
        const float swell = noise(point * 2.5F, seed) + 0.5F * noise(point * 7.0F, seed + 1);
        const vec3 swollen = point * (1 + roughness * swell);
        return size * vec3(swollen.x, glm::max(swollen.y + 0.35F, 0.0F), swollen.z);
    }));
}

void addBinBag(const PartList& parts, Random& random) {
    const vec3 size = random.inBox({0.45F, 0.4F, 0.45F}, {0.65F, 0.55F, 0.6F});
    const PartList bag = parts.with({.material = "plastic_black"});
    bag.add(lump(size, 0.22F, 14, random.next()));
    bag.add(cone(0.015F, 0.06F, 0.16F, 5)).at({0, 0.85F * size.y + 0.03F, 0}).rolled(0.3F);
}

/// One piece of litter, lying about the origin.
void addScrap(const PartList& parts, Random& random) {
    const int kind = random.below(6);
    const float scale = random.range(0.5F, 1);
    const std::uint32_t seed = random.next();
    if (kind == 0) {
        const Outline splintered = {{-0.5F, -0.05F}, {0.42F, -0.05F}, {0.36F, -0.01F},
                                    {0.5F, 0.01F},   {0.4F, 0.05F},   {-0.5F, 0.05F}};
        parts.add(planProfile(splintered, 0.022F)).scaled({scale, 1, 1}).finish(kOldWood);
    } else if (kind == 1) {
        const Mesh card = facingUp(sheet(vec2(0.5F, 0.36F) * scale, {4, 3}));
        const auto buckled = [&](vec3 point) {
            return point + vec3(0, 0.03F + 0.025F * noise(point * 8.0F, seed), 0);
        };
        parts.add(softened(card, buckled)).finish({.material = "cardboard", .shade = 0.7F});
    } else if (kind == 2) {
        constexpr float kCanRadius = 0.033F;
        parts.add(alongX(cylinder(kCanRadius, 0.12F, 8, 0.006F)))
            .at({0, kCanRadius, 0})
            .finish(enamelled(seed % 2 == 0 ? kSignalRed : kOffWhite));
    } else if (kind == 3) {
        const std::vector<vec3> rebar = {
            {-0.4F, 0.01F, 0}, {0, 0.02F, 0.05F}, {0.2F, 0.05F, 0.2F * scale}, {0.4F, 0.01F, 0.1F}};
        parts.add(tube(rebar, 0.007F, 4)).finish(kRust);
    } else {
        const Mesh rubble = lump(vec3(0.24F, 0.13F, 0.18F) * scale, 0.45F, 6, seed);
        parts.add(creasedNormals(rubble, radians(15))).finish(kConcrete);
    }
}

void buildDebris(const PartList& parts, const Value& params, Random& random) {
    const float radius = params["radius"].number();
    for (int piece = 0; piece < piecesIn(radius * radius, 0.06F); ++piece) {
        const float distance = radius * random.unit();
        const vec2 place = onCircle(distance, random.range(0, kTau));
        const float yaw = random.range(0, kTau);
        addScrap(parts.at({place.x, 0, place.y}, yaw), random);
    }
}

// An 8 cubic yard skip, in metres.
constexpr float kSkipHalfWidth = 0.8F;
constexpr float kSkipTop = 1.22F;
constexpr float kSkipLip = 0.92F;  // at the ends
constexpr float kSkipReach = 1.66F;
constexpr float kSkipBase = 0.95F;
constexpr float kSkipShoulder = 0.95F;

void addSkipQuarter(const PartList& quarter) {
    const vec3 foot(kSkipBase, 0.06F, kSkipHalfWidth);
    const vec3 lip(kSkipReach, kSkipLip, kSkipHalfWidth);
    const vec3 shoulder(kSkipShoulder, kSkipTop, kSkipHalfWidth);
    const vec3 out(0, 0, 0.035F);
    const auto rim = [&](vec3 from, vec3 to) {
        quarter.add(beam(from, to, vec2(0.085F), 0.012F)).worn(0.8F);
    };
    rim(vec3(0, kSkipTop, kSkipHalfWidth) + out, shoulder + out + vec3(0.015F, 0, 0));
    rim(shoulder + 0.9F * out, lip + 0.9F * out);
    rim(lip + 2.3F * out, lip * vec3(1, 1, 0));
    rim(foot + 0.5F * out, lip + 0.5F * out);
    constexpr float kSide = kSkipHalfWidth;
    const Mesh sill = block({0, 0, kSide - 0.1F}, {kSkipBase, 0.1F, kSide + 0.05F}, 0.01F);
    const Mesh post = block({0.62F, 0.1F, kSide}, {0.74F, kSkipTop, kSide + 0.06F}, 0.012F);
    const Mesh runner = beam({kSkipBase + 0.03F, 0.05F, 0.35F},
                             {kSkipReach + 0.01F, kSkipLip - 0.04F, 0.35F}, {0.09F, 0.06F}, 0.01F);
    const Mesh liftingLug = alongZ(
        turned({{0.028F, 0}, {0.028F, 0.06F}, {0.055F, 0.06F}, {0.055F, 0.075F}, {0, 0.075F}}, 10));
    quarter.add(sill);
    quarter.add(post);
    quarter.add(runner);
    quarter.add(liftingLug).at({0.68F, 0.95F, kSide + 0.05F}).finish(kRust);
    quarter.add(box({0.26F, 0.12F, 0.01F})).at({1.24F, 0.84F, kSide + 0.016F}).finish(kHazard);
}

/// A heap of rubble, strewn with bags and scraps, and a pallet thrown on top.
void addSkipLoad(const PartList& parts, Random& random) {
    constexpr float kReach = 1.5F;
    constexpr float kEdge = 0.76F;
    constexpr float kRise = 0.26F;
    constexpr vec3 kStrewn(1.15F, 0, 0.45F);
    constexpr float kTilt = 0.4F;  // radians
    constexpr int kPieces = 34;
    constexpr int kBags = 5;
    const std::uint32_t seed = random.next();
    const auto heap = [&](vec3 point) {
        const float crown =
            (1 - point.x * point.x / (kReach * kReach)) * (1 - point.z * point.z / 0.7F);
        return vec3(point.x, kEdge + crown * (kRise + 0.14F * noise(point * 3.5F, seed)), point.z);
    };
    parts.add(softened(facingUp(sheet({2 * kReach, 2 * kSkipHalfWidth}, {16, 8})), heap))
        .finish({.material = "gravel", .shade = 0.6F})
        .solid(SurfaceType::Gravel);
    for (int piece = 0; piece < kPieces; ++piece) {
        const vec3 place = heap(random.inBox({-kStrewn.x, 0, -kStrewn.z}, kStrewn));
        const vec3 turn = random.inBox({0, -kTilt, -kTilt}, {kTau, kTilt, kTilt});
        (piece < kBags ? addBinBag : addScrap)(parts.at(place, turn.x, turn.y, turn.z), random);
    }
    addPlainPallet(parts.at({-0.55F, 1.05F, 0}, 0.2F, 0.1F, -kTilt), random);
}

void buildSkip(const PartList& parts, const Value& params, Random& random) {
    constexpr float kPlate = 0.024F;
    const PartList steel = parts.with(livery(rusting(0xC98F14)));
    const Outline side = {{-kSkipBase, 0.04F},        {kSkipBase, 0.04F},
                          {kSkipReach, kSkipLip},     {kSkipShoulder, kSkipTop},
                          {-kSkipShoulder, kSkipTop}, {-kSkipReach, kSkipLip}};
    for (const PartList& half : steel.bothSides(2)) {
        half.add(extrude(side, kPlate)).at({0, 0, kSkipHalfWidth}).solid(SurfaceType::Metal);
        for (const PartList& quarter : half.bothSides()) {
            addSkipQuarter(quarter);
        }
    }
    for (const PartList& half : steel.bothSides()) {
        half.add(beam({kSkipBase, 0.05F, 0}, {kSkipReach, kSkipLip, 0},
                      {2 * kSkipHalfWidth, kPlate}, 0))
            .solid(SurfaceType::Metal);
    }
    steel.add(box({2 * kSkipBase, 0.04F, 2 * kSkipHalfWidth}))
        .at({0, 0.06F, 0})
        .finish(kRust)
        .solid(SurfaceType::Metal);
    for (const float yaw : {0.0F, kPi}) {
        const PartList face = parts.at(vec3(0), yaw).at({0, 0, kSkipHalfWidth + kPlate / 2});
        addLabel(face.at({0, 0.82F, 0}), "text:NO FIRES", {1, 0.2F});
        addLabel(face.at({0, 0.5F, 0}), "lot_code", {0.7F, 0.16F});
    }
    if (params["full"].flag()) {
        addSkipLoad(parts, random);
    }
}

void addBinLid(const PartList& lid, float width) {
    constexpr vec3 kRib(0.07F, 0.03F, 0.5F);
    const Outline dome = {{-0.48F, 0},    {0.5F, 0},     {0.49F, 0.04F},
                          {0.25F, 0.09F}, {-0.2F, 0.1F}, {-0.47F, 0.05F}};
    lid.add(sideProfile(dome, width, {.bevel = 0.012F}));
    for (const float x : spreadEvenly(5, 0.9F)) {
        lid.add(chamferBox(kRib, 0.01F)).at({x, 0.097F, 0.02F});
    }
    addGrabHandle(lid.at({0, 0.025F, 0.49F}, 0, 0, kQuarterTurn), 0.4F, 0.011F);
}

void buildWheelieBin(const PartList& parts, const Value& /*params*/, Random& random) {
    constexpr vec2 kMouth(1.2F, 0.92F);
    constexpr float kCastor = 0.2F;
    constexpr float kRim = 1.15F;
    constexpr float kCorner = 0.08F;
    constexpr float kLip = 0.04F;
    const PartList tub = parts.with(livery(plastic(0x2C573B)));
    const auto ringAt = [&](float y, float scale) {
        std::vector<vec3> ring;
        for (const vec2 point : roundedRectangle(kMouth * scale, kCorner)) {
            ring.emplace_back(point.x, y, point.y);
        }
        return ring;
    };
    tub.add(boxProjected(loft({ringAt(kCastor, 0.84F), ringAt(kRim, 0.97F)})))
        .solid(SurfaceType::Soft);
    tub.add(planProfile(roundedRectangle(kMouth + kLip, kCorner), 0.07F, {.bevel = 0.012F}))
        .at({0, kRim - 0.06F, 0});
    addHole(onTop(tub, {0, kRim + 0.01F, 0}), roundedRectangle(kMouth - 0.08F, 0.06F));
    for (const PartList& face : tub.bothSides(2)) {
        for (const float x : {-0.42F, -0.3F, 0.3F, 0.42F}) {
            face.add(beam({0.88F * x, kCastor + 0.03F, 0.385F}, {x, kRim - 0.05F, 0.45F},
                          {0.04F, 0.05F}, 0.012F));
        }
    }
    for (const PartList& half : tub.bothSides()) {
        const Mesh trunnion = alongX(cylinder(0.022F, 0.14F, 8));
        half.add(trunnion).at({0.62F, 0.98F, 0}).finish(kGalvanised);
        for (const float z : spreadEvenly(2, 0.56F)) {
            addGrabHandle(onRight(half, {0.56F, 0.9F, z}), 0.2F, 0.012F);
            addCastor(half.at({0.4F, 0, z}, random.range(0, kTau)), kCastor);
        }
    }
    const float ajar = random.range(0.02F, 0.16F);
    const PartList hinge = parts.at({0, kRim + 0.02F, -kMouth.y / 2}, 0, -ajar);
    addBinLid(hinge.at({0, 0, kMouth.y / 2}).with(kBlackPlastic), kMouth.x + kLip);
    addLabel(tub.at({0, 0.8F, 0.425F}, 0, 0.06F), "text:WASTE", {0.46F, 0.13F}, 0.03F);
}

}  // namespace

std::vector<kinds::mesh::Prop> wasteProps() {
    return {
        {"skip",
         "A builder's skip, long along X",
         {param::flag("full", true, "heaped with rubble and bags")},
         buildSkip},
        {"wheelie_bin", "A 1,100 litre bin on castors", {}, buildWheelieBin},
        {"debris",
         "Rubble, splinters and litter that can be walked over",
         {param::number("radius", 1, 0.3, 4, "of the patch")},
         buildDebris,
         0.3},
    };
}

}  // namespace salt::library::props
