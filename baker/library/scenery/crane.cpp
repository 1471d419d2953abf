#include "baker/library/scenery/crane.hpp"

#include <algorithm>

#include "baker/library/scenery/distant_parts.hpp"

namespace salt::library::scenery {
namespace {

using namespace geometry;
using namespace props;

// Metres. The rails run along X, and the boom reaches toward +Z.
constexpr float kLegX = 9;
constexpr float kLegZ = 6.5F;
constexpr float kLeg = 1.2F;
constexpr float kSillHeight = 3.1F;
constexpr float kPortalHeight = 14;
constexpr float kGirderHeight = 23;
constexpr float kTopBeamHeight = kGirderHeight + 1.8F;
constexpr float kTrolleyHeight = kGirderHeight - 1.2F;
constexpr float kGirderX = 2.6F;
constexpr float kHingeZ = kLegZ + 1;  // of the boom
constexpr vec3 kApex(1.6F, 38, kLegZ - 1.5F);
constexpr vec2 kPortalBeam(1, 1.5F);
constexpr float kRailOffset = 0.45F;  // from the middle of a portal beam to its handrail
constexpr float kStairOffset = 0.6F;
constexpr float kBackreach = 19;
constexpr float kBoomLength = 34;
constexpr float kSmallestFarPart = 2.6F;

constexpr Finish kStructure{.material = "crane_paint", .paint = 0xAA522A, .paintable = true};
constexpr Finish kHousing{.material = "crane_paint", .paint = kOffWhite};
constexpr Finish kWalkway{.material = "crane_paint", .paint = kSafetyYellow};
constexpr Finish kMachinery{.material = "crane_paint", .paint = kCharcoal};

/// A far crane is the near one in a single material, less every small or thin part.
class CraneBuilder {
  public:
    CraneBuilder(const PartList& parts, const Value& params, Random& random)
        : parts_(parts), params_(params), random_(random), far_(params["far"].flag()) {}

    void build() const {
        for (const PartList& side : parts_.bothSides()) {
            addSideFrame(side);
            addStays(side);
        }
        for (const PartList& side : parts_.bothSides(2)) {
            addRailFrame(side.at({0, 0, kLegZ}));
        }
        addGirders(parts_.at({0, kGirderHeight, -kBackreach}), kBackreach + kHingeZ);
        addGirders(parts_.within(boomFrame()), kBoomLength);
        addMachineryHouse(parts_.at({0, kGirderHeight + 1, -kLegZ - 5}));
        addTrolley(parts_.at({0, kTrolleyHeight, params_["trolley"].number()}));
        if (!far_) {
            addStairs(parts_.at({kLegX + kLeg / 2 + kStairOffset, 0, -kLegZ}));
            addLamps();
            addName();
        }
    }

  private:
    void add(const PartList& list, const Mesh& mesh, const Finish& finish = kStructure) const {
        const vec3 size = mesh.bounds().size();
        // Each member was repainted in its own year, and has dulled and chalked since.
        const vec3 fade = glm::mix(vec3(0.55F, 0.7F, 0.8F), vec3(1, 1.2F, 1.3F), random_.unit());
        const vec3 shade = finish.paintable ? fade : vec3(1);
        if (!far_) {
            list.add(mesh).finish(finish).shade(shade);
        } else if (std::max({size.x, size.y, size.z}) >= kSmallestFarPart) {
            addWhole(list, mesh).finish(kStructure).shade(shade);
        }
    }

    void addThin(const PartList& list, const Mesh& mesh, const Finish& finish) const {
        if (!far_) {
            addWhole(list, mesh).finish(finish).goneAt(kLodErrors.back());
        }
    }

    Mesh girder(vec3 from, vec3 to, vec2 section) const {
        return beam(from, to, section, far_ ? 0 : 0.04F);
    }

    mat4 boomFrame() const {
        return translation({0, kGirderHeight, kHingeZ}) *
               orientation(0, -radians(params_["boom"].number()));
    }

    void addLeg(const PartList& foot) const {
        constexpr float kFoot = kSillHeight - 0.6F;
        constexpr float kLength = kGirderHeight + 2.4F - kFoot;
        constexpr int kSections = 6;
        constexpr float kSection = kLength / kSections;
        for (const float offset : spreadEvenly(kSections, kLength - kSection)) {
            const PartList section = foot.at({0, kFoot + kLength / 2 + offset, 0});
            const vec3 size(kLeg, kSection, kLeg);
            add(section, far_ ? box(size) : chamferBox(size, 0.04F));
            const Mesh flange = box({kLeg + 0.16F, 0.12F, kLeg + 0.16F});
            add(section, moved(flange, {0, kSection / 2, 0}));
            for (const float yaw : anglesAround(4)) {
                if (!far_ && random_.chance(0.55F)) {
                    addLabel(section.at(vec3(0), yaw).at({0, kSection / 2 - 1.4F, kLeg / 2}),
                             "rust_run", {kLeg - 0.1F, 2.6F}, 0.05F);
                }
            }
        }
        foot.collider({0, (kSillHeight + kGirderHeight) / 2, 0},
                      {kLeg, kGirderHeight - kSillHeight, kLeg}, SurfaceType::Metal);
    }

    void addSideFrame(const PartList& side) const {
        constexpr float kDepth = 1.4F;
        addLeg(side.at({kLegX, 0, -kLegZ}));
        addLeg(side.at({kLegX, 0, kLegZ}));
        const auto landward = [](float y) { return vec3(kLegX, y, -kLegZ); };
        const auto seaward = [](float y) { return vec3(kLegX, y, kLegZ); };
        add(side, girder(landward(kPortalHeight), seaward(kPortalHeight), {kPortalBeam.x, kDepth}));
        add(side, rod(landward(kPortalHeight), seaward(kGirderHeight + 1), 0.36F, 8));
        add(side, rod(landward(kTopBeamHeight), seaward(kTopBeamHeight), 0.32F, 8));
        const vec2 rail(kLegX + kRailOffset, kPortalHeight + kDepth / 2);
        addThin(side, handrail({rail, -kLegZ}, {rail, kLegZ}), kWalkway);
    }

    /// Two wheels and their motor, with a buffer at the end.
    void addTruck(const PartList& end, float pivotHeight) const {
        constexpr float kEnd = 2.2F;
        constexpr float kWheel = 0.4F;
        const Mesh buffer = alongX(cylinder(0.16F, 0.4F, 12, 0.03F));
        const Mesh pivot = alongZ(cylinder(0.16F, 1.04F, 10, 0.02F));
        const Mesh axle = alongZ(cylinder(0.15F, 1.02F, 10, 0.02F));
        const Mesh motor = cylinder(0.2F, 0.8F, 10, 0.03F);
        add(end, block({0.15F, 0.35F, -0.46F}, {kEnd, 1.15F, 0.46F}, 0.04F), kMachinery);
        add(end, block({kEnd, 0.12F, -0.5F}, {kEnd + 0.1F, 1.2F, 0.5F}, 0.02F), kHazard);
        add(end, moved(buffer, {kEnd + 0.25F, 0.8F, 0}), kRubber);
        add(end, moved(pivot, {1.2F, pivotHeight, 0}), kDarkSteel);
        for (const float x : {0.65F, 1.7F}) {
            add(end, moved(alongZ(cylinder(kWheel, 0.3F, 18, 0.03F)), {x, kWheel, 0}), kSteel);
            add(end, moved(axle, {x, kWheel + 0.1F, 0}), kSteel);
        }
        add(end, moved(motor, {1.98F, 1.55F, 0}), painted(0x2F5D7C));
    }

    /// Two trucks under a rocker.
    void addBogie(const PartList& bogie) const {
        constexpr vec2 kFoot(1.7F, 1.25F);
        constexpr vec2 kTop(0.6F, 2.55F);
        constexpr float kWidth = 0.8F;
        const Outline rocker = {{-kFoot.x, kFoot.y}, kFoot,           {kFoot.x, 1.6F}, kTop,
                                {-kTop.x, kTop.y},   {-kFoot.x, 1.6F}};
        add(bogie, extrude(rocker, kWidth, {.bevel = far_ ? 0 : 0.03F}));
        addThin(bogie, moved(alongZ(cylinder(0.2F, 1, 12, 0.02F)), {0, kTop.y - 0.5F, 0}),
                kDarkSteel);
        for (const PartList& end : bogie.bothSides()) {
            addTruck(end, kFoot.y);
        }
        bogie.collider({0, 0.7F, 0}, {4.7F, 1.4F, 1}, SurfaceType::Metal);
        bogie.collider({0, 2.25F, 0}, {2.2F, 1.7F, kWidth}, SurfaceType::Metal);
    }

    /// What joins the two legs on one rail. There is no sill beam, so that trucks can drive
    /// through.
    void addRailFrame(const PartList& frame) const {
        add(frame, girder({-kLegX, kPortalHeight, 0}, {kLegX, kPortalHeight, 0}, kPortalBeam));
        add(frame, girder({-kLegX, kTopBeamHeight, 0}, {kLegX, kTopBeamHeight, 0}, {1.1F, 1.5F}));
        const vec2 rail(kPortalHeight + kPortalBeam.y / 2, kRailOffset);
        addThin(frame, handrail({-kLegX, rail}, {kLegX, rail}), kWalkway);
        const Mesh brace = rod({kLegX, kPortalHeight + 0.5F, 0},
                               {kGirderX + 1, kTopBeamHeight - 0.5F, 0}, 0.28F, 8);
        const Mesh knee = girder({kLegX, kPortalHeight - 3, 0},
                                 {kLegX - 2.6F, kPortalHeight - 0.4F, 0}, vec2(0.5F));
        for (const PartList& side : frame.bothSides()) {
            addBogie(side.at({kLegX, 0, 0}));
            add(side, brace);
            add(side, knee);
        }
    }

    void addGirders(const PartList& frame, float length) const {
        constexpr vec2 kWalkEdge(kGirderX + 1.3F, 0.38F);
        constexpr float kTie = 0.6F;
        for (const PartList& side : frame.bothSides()) {
            add(side, girder({kGirderX, 0, 0}, {kGirderX, 0, length}, {0.9F, 1.9F}));
            addThin(side, block({kGirderX, 0.3F, 0}, {kWalkEdge, length}, 0), kMachinery);
            addThin(side, handrail({kWalkEdge, 0}, {kWalkEdge, length}, 0.06F), kWalkway);
        }
        for (const float offset : spreadEvenly(6, length - 0.8F)) {
            const float z = length / 2 + offset;
            add(frame, girder({-kGirderX, kTie, z}, {kGirderX, kTie, z}, vec2(kTie)));
        }
    }

    /// Half of the A-frame, and the stays that run from it to the backreach and the boom.
    void addStays(const PartList& side) const {
        constexpr float kStay = 0.16F;
        constexpr vec3 kFoot(kLegX - 2, kGirderHeight + 2.2F, kLegZ);
        constexpr vec2 kHead(1.6F, 0.9F);
        const vec3 headMiddle(0, kApex.y, kApex.z);
        const vec3 headEnd = kApex + vec3(1.2F, 0, 0);
        add(side, girder(kFoot, kApex, vec2(0.8F)));
        add(side, rod({kGirderX + 1, kFoot.y, -kLegZ}, kApex, 0.3F, 8));
        add(side, girder(headMiddle, headEnd, kHead));
        add(side, rod({0, (kFoot.y + kApex.y) / 2, (kFoot.z + kApex.z) / 2},
                      glm::mix(kFoot, kApex, 0.5F), 0.22F));
        add(side, rod(kApex, {kGirderX, kGirderHeight + 1, 1 - kBackreach}, kStay));
        for (const float share : {0.45F, 0.9F}) {
            const vec3 onBoom = transformPoint(boomFrame(), {kGirderX, 1, kBoomLength * share});
            add(side, rod(kApex, onBoom, kStay));
        }
        const vec3 toEdge(0, kHead.y / 2, -kHead.x / 2);
        addThin(side, handrail(headMiddle + toEdge, headEnd + toEdge), kWalkway);
    }

    void addMachineryHouse(const PartList& floor) const {
        constexpr vec3 kHouse = {8.4F, 4.2F, 8};
        add(floor, moved(box(kHouse), {0, kHouse.y / 2, 0}), kHousing);
        add(floor, moved(box({kHouse.x + 0.4F, 0.25F, kHouse.z + 0.4F}), {0, kHouse.y, 0}));
        if (far_) {
            return;
        }
        for (const float x : {-2.4F, 0.0F, 2.4F}) {
            add(floor, tower({x, kHouse.y, 0}, {1.2F, 0.9F, 1.6F}), kMachinery);
        }
        for (const float yaw : {kQuarterTurn, kPi, -kQuarterTurn}) {
            const float reach = (yaw == kPi ? kHouse.z : kHouse.x) / 2 + 0.03F;
            addWindows(floor.at({0, 2.6F, 0}, yaw).at({0, 0, reach}),
                       {.count = {4, 1}, .spacing = {1.8F, 1}, .size = {1, 0.7F}, .litShare = 0.6F},
                       3);
        }
    }

    void addTrolley(const PartList& trolley) const {
        add(trolley, box({2 * kGirderX + 1.4F, 0.6F, 4.4F}), kMachinery);
        const PartList cab = trolley.at({kGirderX - 0.4F, -1.6F, -3.2F});
        constexpr vec3 kCab(2, 2.6F, 2.4F);
        add(cab, box(kCab), kHousing);
        if (far_) {
            return;
        }
        for (const float yaw : anglesAround(4)) {
            const float reach = (yaw == 0 || yaw == kPi ? kCab.z : kCab.x) / 2 + 0.02F;
            addWindows(cab.at({0, 0.1F, 0}, yaw).at({0, 0, reach}),
                       {.count = {2, 1}, .spacing = {0.9F, 1}, .size = {0.8F, 1.2F}, .litShare = 1},
                       1);
        }
        const Value sway = Value::table(
            {{"motion", "sway"}, {"axis", vec3(0.6F, 0, 0.8F)}, {"angle", 0.014}, {"period", 7.5}});
        addSpreader(trolley.node("spreader", sway), kTrolleyHeight - params_["hoist"].number());
    }

    /// A quarter of the spreader: an arm, a flipper that finds the container's corner, and a
    /// sheave.
    void addSpreaderCorner(const PartList& corner, vec2 armEnds, float drop) const {
        constexpr vec3 kSheave(1.8F, 1.55F, 0.35F);
        const vec3 flipper(kTwentyFootBox.z / 2 - 0.2F, 0.7F, kTwentyFootBox.x / 2 + 0.15F);
        corner.add(block({armEnds.x, 0.25F, 0.25F}, {armEnds.y, 0.55F, 0.55F}, 0.02F));
        corner.add(box({0.3F, 0.8F, 0.08F})).pitched(0.5F).at(flipper);
        corner.add(alongZ(cylinder(0.5F, 0.14F, 14))).at(kSheave).finish(kMachinery);
        for (const float x : {1.32F, kSheave.x + 0.48F}) {
            const Mesh rope = rod({x, kSheave.y, kSheave.z}, {x + 0.5F, drop, 1.4F}, 0.035F, 4);
            addThin(corner, rope, kDarkSteel);
        }
    }

    void addSpreader(const PartList& pivot, float drop) const {
        constexpr vec3 kLoad = kTwentyFootBox;
        constexpr float kBodyEnd = 2.3F;
        constexpr float kEndBeam = kLoad.z / 2 - 0.4F;  // where it starts
        const Mesh headBlock = block({-2.5F, 0.85F, -0.5F}, {2.5F, 1.2F, 0.5F}, 0.04F);
        const PartList spreader = pivot.at({0, -drop, 0}).with(kWalkway);
        spreader.add(block({-kBodyEnd, 0.15F, -0.7F}, {kBodyEnd, 0.75F, 0.7F}, 0.04F));
        spreader.add(headBlock).finish(kMachinery);
        for (const PartList& end : spreader.bothSides()) {
            end.add(
                   block({kEndBeam, 0.02F, -kLoad.x / 2}, {kLoad.z / 2, 0.55F, kLoad.x / 2}, 0.03F))
                .finish(kHazard);
            for (const PartList& corner : end.bothSides(2)) {
                addSpreaderCorner(corner, {kBodyEnd, kEndBeam}, drop);
            }
        }
        if (params_["loaded"].flag()) {
            addPlainContainer(spreader.at({0, -kLoad.y, 0}, kQuarterTurn), kLoad, 0x27666E, true);
        }
    }

    /// Flights that zigzag up the outside of a landward leg.
    void addStairs(const PartList& foot) const {
        constexpr float kFlight = 2.5F;
        constexpr vec3 kLanding(0.85F, 0.08F, 1.6F);
        constexpr vec3 kToRail(0, 0, 0.38F);
        float reach = 1.8F;
        for (float y = kSillHeight; y + kFlight < kGirderHeight + 1; y += kFlight) {
            const vec3 from(kStairOffset - reach, y, -1.7F);
            const vec3 to(kStairOffset + reach, y + kFlight, from.z);
            const PartList flight = foot.at({-kLeg - kStairOffset, 0, reach > 0 ? 0.6F : -0.2F});
            addThin(flight, beam(from, to, {0.75F, 0.14F}), kMachinery);
            addThin(flight, handrail(from - kToRail, to - kToRail), kWalkway);
            const PartList landing = foot.at({-kLeg + reach * 1.22F, to.y, -1.5F});
            const vec2 edge(reach * 0.22F, 0);
            addThin(landing, box(kLanding), kMachinery);
            addThin(landing, handrail({edge, -kLanding.z / 2}, {edge, kLanding.z / 2}), kWalkway);
            reach = -reach;
        }
    }

    void addLamps() const {
        for (const vec2 corner : cornersOf({9, 2 * kLegZ})) {
            const PartList lamp = parts_.at({corner.x, kPortalHeight - 0.95F, corner.y});
            lamp.add(chamferBox({0.8F, 0.4F, 0.6F}, 0.04F)).finish(kMachinery);
            lamp.add(box({0.66F, 0.14F, 0.48F})).at({0, -0.24F, 0}).finish(glowing("lamp_warm"));
            if (corner.x * corner.y > 0) {
                lamp.lamp({.position = {0, -0.5F, 0},
                           .colour = kSodiumLight,
                           .intensity = 260,
                           .range = 24,
                           .cone = radians(48)});
            }
        }
        const Mesh beacon = sphere(0.22F, 6);
        parts_.add(beacon).at({0, kApex.y + 0.7F, kApex.z}).finish(glowing("lamp_red"));
        for (const vec2 corner : cornersOf({2 * kLegX - kLeg - 0.3F, 2 * kLegZ})) {
            parts_.add(cylinder(0.09F, 0.2F, 8))
                .at({corner.x, 2.7F, corner.y})
                .finish(glowing("lamp_amber"));
        }
    }

    void addName() const {
        constexpr float kDepth = 0.05F;
        constexpr vec2 kOnBeam(kPortalHeight, kPortalBeam.x / 2);
        for (const float yaw : {0.0F, kPi}) {
            const PartList face = parts_.at(vec3(0), yaw).at({0, 0, kLegZ});
            addLabel(face.at({0, kOnBeam}), "text:" + params_["name"].text(), {10, 1}, kDepth);
            for (const float x : {-kLegX, kLegX}) {
                addLabel(face.at({x, 3.6F, kLeg / 2}), "warning_overhead_load", vec2(0.8F), kDepth);
                addLabel(face.at({x * 0.75F, kOnBeam}), "grime", {3.4F, 1.4F}, kDepth);
            }
        }
    }

    const PartList& parts_;
    const Value& params_;
    Random& random_;
    bool far_;
};

void buildCrane(const PartList& parts, const Value& params, Random& random) {
    CraneBuilder(parts, params, random).build();
}

}  // namespace

std::vector<kinds::mesh::Prop> craneProps() {
    return {{"gantry_crane",
             "A ship-to-shore crane on rails 13 m apart, with its boom toward +Z",
             {param::number("boom", 0, 0, 80, "degrees by which the boom is raised"),
              param::number("trolley", 2, -16, 6, "metres along Z"),
              param::number("hoist", 9, 5, 18, "the spreader's height"),
              param::flag("loaded", true, "whether a container hangs from the spreader"),
              param::flag("far", false, "one material, and no part under 2.6 m"),
              param::text("name", "SALTWORKS 07", "painted on the portal")},
             buildCrane,
             0.35}};
}

}  // namespace salt::library::scenery
