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
constexpr float kGirderX = 2.6F;
constexpr float kApexHeight = 38;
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
        addGirders(parts_.at({0, kGirderHeight, -kBackreach}), kBackreach + kLegZ + 1);
        addGirders(parts_.within(boomFrame()), kBoomLength);
        addMachineryHouse(parts_.at({0, kGirderHeight + 1, -kLegZ - 5}));
        addTrolley(parts_.at({0, kGirderHeight - 1.2F, params_["trolley"].number()}));
        if (!far_) {
            addStairs(parts_.at({kLegX + kLeg / 2 + 0.6F, 0, -kLegZ}));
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
            list.add(mesh).finish(kStructure).shade(shade).coarse(0.008F, mesh);
        }
    }

    void addThin(const PartList& list, const Mesh& mesh, const Finish& finish) const {
        if (!far_) {
            list.add(mesh).finish(finish).coarse(0.008F, mesh).goneAt(0.25F);
        }
    }

    Mesh girder(vec3 from, vec3 to, vec2 section) const {
        return beam(from, to, section, far_ ? 0 : 0.04F);
    }

    mat4 boomFrame() const {
        return translation({0, kGirderHeight, kLegZ + 1}) *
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
            add(section, moved(box({kLeg + 0.16F, 0.12F, kLeg + 0.16F}), {0, kSection / 2, 0}));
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
        addLeg(side.at({kLegX, 0, -kLegZ}));
        addLeg(side.at({kLegX, 0, kLegZ}));
        add(side, girder({kLegX, kPortalHeight, -kLegZ}, {kLegX, kPortalHeight, kLegZ}, {1, 1.4F}));
        add(side, rod({kLegX, kPortalHeight, -kLegZ}, {kLegX, kGirderHeight + 1, kLegZ}, 0.36F, 8));
        add(side, rod({kLegX, kGirderHeight + 1.8F, -kLegZ}, {kLegX, kGirderHeight + 1.8F, kLegZ},
                      0.32F, 8));
        const float deck = kPortalHeight + 0.7F;
        addThin(side, handrail({kLegX + 0.45F, deck, -kLegZ}, {kLegX + 0.45F, deck, kLegZ}),
                kWalkway);
    }

    /// Four wheels in two trucks under a rocker.
    void addBogie(const PartList& bogie) const {
        const Outline rocker = {{-1.7F, 1.25F}, {1.7F, 1.25F},  {1.7F, 1.6F},
                                {0.6F, 2.55F},  {-0.6F, 2.55F}, {-1.7F, 1.6F}};
        add(bogie, extrude(rocker, 0.8F, {.bevel = far_ ? 0 : 0.03F}));
        addThin(bogie, moved(alongZ(cylinder(0.2F, 1, 12, 0.02F)), {0, 2.05F, 0}), kDarkSteel);
        for (const PartList& end : bogie.bothSides()) {
            add(end, block({0.15F, 0.35F, -0.46F}, {2.2F, 1.15F, 0.46F}, 0.04F), kMachinery);
            add(end, block({2.2F, 0.12F, -0.5F}, {2.3F, 1.2F, 0.5F}, 0.02F), kHazard);
            add(end, moved(alongX(cylinder(0.16F, 0.4F, 12, 0.03F)), {2.45F, 0.8F, 0}), kRubber);
            add(end, moved(alongZ(cylinder(0.16F, 1.04F, 10, 0.02F)), {1.2F, 1.25F, 0}),
                kDarkSteel);
            for (const float x : {0.65F, 1.7F}) {
                add(end, moved(alongZ(cylinder(0.4F, 0.3F, 18, 0.03F)), {x, 0.4F, 0}), kSteel);
                add(end, moved(alongZ(cylinder(0.15F, 1.02F, 10, 0.02F)), {x, 0.5F, 0}), kSteel);
            }
            add(end, moved(cylinder(0.2F, 0.8F, 10, 0.03F), {1.98F, 1.55F, 0}), painted(0x2F5D7C));
        }
        bogie.collider({0, 0.7F, 0}, {4.7F, 1.4F, 1}, SurfaceType::Metal);
        bogie.collider({0, 2.25F, 0}, {2.2F, 1.7F, 0.8F}, SurfaceType::Metal);
    }

    /// What joins the two legs on one rail. There is no sill beam, so that trucks can drive
    /// through.
    void addRailFrame(const PartList& frame) const {
        const float top = kGirderHeight + 1.8F;
        add(frame, girder({-kLegX, kPortalHeight, 0}, {kLegX, kPortalHeight, 0}, {1, 1.5F}));
        add(frame, girder({-kLegX, top, 0}, {kLegX, top, 0}, {1.1F, 1.5F}));
        const float deck = kPortalHeight + 0.75F;
        addThin(frame, handrail({-kLegX, deck, 0.45F}, {kLegX, deck, 0.45F}), kWalkway);
        for (const PartList& side : frame.bothSides()) {
            addBogie(side.at({kLegX, 0, 0}));
            add(side,
                rod({kLegX, kPortalHeight + 0.5F, 0}, {kGirderX + 1, top - 0.5F, 0}, 0.28F, 8));
            add(side, girder({kLegX, kPortalHeight - 3, 0}, {kLegX - 2.6F, kPortalHeight - 0.4F, 0},
                             vec2(0.5F)));
        }
    }

    void addGirders(const PartList& frame, float length) const {
        for (const PartList& side : frame.bothSides()) {
            add(side, girder({kGirderX, 0, 0}, {kGirderX, 0, length}, {0.9F, 1.9F}));
            const float edge = kGirderX + 1.3F;
            addThin(side, block({kGirderX, 0.3F, 0}, {edge, 0.38F, length}, 0), kMachinery);
            addThin(side, handrail({edge, 0.38F, 0}, {edge, 0.38F, length}, 0.06F), kWalkway);
        }
        for (const float z : spreadEvenly(6, length - 0.8F)) {
            add(frame, girder({-kGirderX, 0.6F, length / 2 + z}, {kGirderX, 0.6F, length / 2 + z},
                              vec2(0.6F)));
        }
    }

    void addStays(const PartList& side) const {
        const vec3 apex(1.6F, kApexHeight, kLegZ - 1.5F);
        const float top = kGirderHeight + 2.2F;
        add(side, girder({kLegX - 2, top, kLegZ}, apex, vec2(0.8F)));
        add(side, rod({kGirderX + 1, top, -kLegZ}, apex, 0.3F, 8));
        add(side, girder(apex * vec3(0, 1, 1), apex + vec3(1.2F, 0, 0), {1.6F, 0.9F}));
        add(side, rod({0, (top + kApexHeight) / 2, kLegZ - 0.75F},
                      glm::mix(vec3(kLegX - 2, top, kLegZ), apex, 0.5F), 0.22F));
        add(side, rod(apex, {kGirderX, kGirderHeight + 1, 1 - kBackreach}, 0.16F));
        for (const float share : {0.45F, 0.9F}) {
            add(side,
                rod(apex, transformPoint(boomFrame(), {kGirderX, 1, kBoomLength * share}), 0.16F));
        }
        addThin(
            side,
            handrail(apex * vec3(0, 1, 1) + vec3(0, 0.45F, -0.8F), apex + vec3(1.2F, 0.45F, -0.8F)),
            kWalkway);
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
        add(cab, box({2, 2.6F, 2.4F}), kHousing);
        if (far_) {
            return;
        }
        for (const float yaw : anglesAround(4)) {
            addWindows(cab.at({0, 0.1F, 0}, yaw).at({0, 0, yaw == 0 || yaw == kPi ? 1.22F : 1.02F}),
                       {.count = {2, 1}, .spacing = {0.9F, 1}, .size = {0.8F, 1.2F}, .litShare = 1},
                       1);
        }
        const Value sway = Value::table(
            {{"motion", "sway"}, {"axis", vec3(0.6F, 0, 0.8F)}, {"angle", 0.014}, {"period", 7.5}});
        addSpreader(trolley.node("spreader", sway),
                    kGirderHeight - 1.2F - params_["hoist"].number());
    }

    void addSpreader(const PartList& pivot, float drop) const {
        const PartList spreader = pivot.at({0, -drop, 0}).with(kWalkway);
        const vec3 load = kTwentyFootBox;
        spreader.add(block({-2.3F, 0.15F, -0.7F}, {2.3F, 0.75F, 0.7F}, 0.04F));
        spreader.add(block({-2.5F, 0.85F, -0.5F}, {2.5F, 1.2F, 0.5F}, 0.04F)).finish(kMachinery);
        for (const PartList& end : spreader.bothSides()) {
            end.add(block({load.z / 2 - 0.4F, 0.02F, -load.x / 2}, {load.z / 2, 0.55F, load.x / 2},
                          0.03F))
                .finish(kHazard);
            for (const PartList& corner : end.bothSides(2)) {
                corner.add(block({2.3F, 0.25F, 0.25F}, {load.z / 2 - 0.4F, 0.55F, 0.55F}, 0.02F));
                corner.add(box({0.3F, 0.8F, 0.08F}))
                    .pitched(0.5F)
                    .at({load.z / 2 - 0.2F, 0.7F, load.x / 2 + 0.15F});
                corner.add(alongZ(cylinder(0.5F, 0.14F, 14)))
                    .at({1.8F, 1.55F, 0.35F})
                    .finish(kMachinery);
                for (const float x : {1.32F, 2.28F}) {
                    addThin(corner, rod({x, 1.55F, 0.35F}, {x + 0.5F, drop, 1.4F}, 0.035F, 4),
                            kDarkSteel);
                }
            }
        }
        if (params_["loaded"].flag()) {
            const PartList hung = spreader.at({0, -load.y, 0}, kQuarterTurn);
            addPlainContainer(hung, load, 0x27666E, true);
        }
    }

    /// Flights that zigzag up the outside of a landward leg.
    void addStairs(const PartList& foot) const {
        constexpr float kFlight = 2.5F;
        float reach = 1.8F;
        for (float y = kSillHeight; y + kFlight < kGirderHeight + 1; y += kFlight) {
            const vec3 from(0.6F - reach, y, -1.7F);
            const vec3 to(0.6F + reach, y + kFlight, -1.7F);
            const PartList flight = foot.at({-kLeg - 0.6F, 0, reach > 0 ? 0.6F : -0.2F});
            addThin(flight, beam(from, to, {0.75F, 0.14F}), kMachinery);
            addThin(flight, handrail(from - vec3(0, 0, 0.38F), to - vec3(0, 0, 0.38F)), kWalkway);
            const PartList landing = foot.at({-kLeg + reach * 1.22F, y + kFlight, -1.5F});
            addThin(landing, box({0.85F, 0.08F, 1.6F}), kMachinery);
            addThin(landing, handrail({reach * 0.22F, 0, -0.8F}, {reach * 0.22F, 0, 0.8F}),
                    kWalkway);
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
        parts_.add(beacon).at({0, kApexHeight + 0.7F, kLegZ - 1.5F}).finish(glowing("lamp_red"));
        for (const vec2 corner : cornersOf({2 * kLegX - kLeg - 0.3F, 2 * kLegZ})) {
            parts_.add(cylinder(0.09F, 0.2F, 8))
                .at({corner.x, 2.7F, corner.y})
                .finish(glowing("lamp_amber"));
        }
    }

    void addName() const {
        for (const float yaw : {0.0F, kPi}) {
            const PartList face = parts_.at(vec3(0), yaw).at({0, 0, kLegZ});
            addLabel(face.at({0, kPortalHeight, 0.5F}), "text:" + params_["name"].text(), {10, 1},
                     0.05F);
            for (const float x : {-kLegX, kLegX}) {
                addLabel(face.at({x, 3.6F, kLeg / 2}), "warning_overhead_load", {0.8F, 0.8F},
                         0.05F);
                addLabel(face.at({x * 0.75F, kPortalHeight, 0.5F}), "grime", {3.4F, 1.4F}, 0.05F);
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
