#include "baker/library/props/hardware.hpp"

#include <algorithm>
#include <cmath>

#include "common/math/exact.hpp"

namespace salt::library::props {
namespace {

using namespace geometry;

constexpr mat4 kYToX(0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
constexpr mat4 kYToZ(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1);
constexpr mat4 kZToY(1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1);
constexpr mat4 kSwapXz(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1);
/// How far an inset stands off its surface, so that the two do not fight for depth.
constexpr float kInsetLift = 0.0015F;

}  // namespace

Mesh block(vec3 corner, vec3 opposite, float bevel) {
    const vec3 size = glm::abs(opposite - corner);
    return moved(bevel > 0 ? chamferBox(size, bevel) : box(size), (corner + opposite) / 2.0F);
}

Mesh alongX(Mesh mesh) {
    return transformed(std::move(mesh), kYToX);
}

Mesh alongZ(Mesh mesh) {
    return transformed(std::move(mesh), kYToZ);
}

Mesh facingUp(Mesh mesh) {
    return transformed(std::move(mesh), kZToY);
}

Mesh sideProfile(const Outline& outline, float width, const Extrusion& options) {
    return boxProjected(transformed(extrude(outline, width, options), kSwapXz));
}

Mesh planProfile(const Outline& outline, float height, const Extrusion& options) {
    return boxProjected(moved(alongZ(extrude(outline, height, options)), {0, height / 2, 0}));
}

vec2 onCircle(float radius, float angle) {
    return radius * vec2(exact::cos(angle), exact::sin(angle));
}

std::vector<float> anglesAround(int count) {
    std::vector<float> angles;
    for (int step = 0; step < count; ++step) {
        angles.push_back(kTau * static_cast<float>(step) / static_cast<float>(count));
    }
    return angles;
}

std::vector<vec2> cornersOf(vec2 size) {
    return rectangle(size);
}

PartList onTop(const PartList& parts, vec3 origin) {
    return parts.at(origin, 0, -kQuarterTurn);
}

PartList onRight(const PartList& parts, vec3 origin) {
    return parts.at(origin, kQuarterTurn);
}

PartList onLeft(const PartList& parts, vec3 origin) {
    return parts.at(origin, -kQuarterTurn);
}

PartList onBack(const PartList& parts, vec3 origin) {
    return parts.at(origin, kPi);
}

void keepOffGround(const PartList& parts, const Value& params) {
    const float grime = params["grime"].number();
    parts.weather({.dirt = grime, .occlusion = grime});
}

int piecesIn(float span, float step) {
    return std::max(1, static_cast<int>(std::round(span / step)));
}

void addBolts(const PartList& parts, const std::vector<vec2>& places, float radius) {
    const float height = 0.8F * radius;
    Mesh head = alongZ(lathe({{radius, 0}, {0.92F * radius, height}}, 6));
    head.append(transformed(disc(0.92F * radius, 6),
                            translation({0, 0, height}) * orientation(0, 0, kQuarterTurn)));
    for (const vec2 place : places) {
        parts.add(head).at(vec3(place, 0)).rolled(97 * (place.x + place.y)).goneAt(0.6F * radius);
    }
}

void addHole(const PartList& parts, const Outline& outline) {
    parts.add(polygon(outline)).at({0, 0, kInsetLift}).finish(kHole);
}

void addLouvres(const PartList& parts, vec2 size, int slats) {
    constexpr float kRim = 0.018F;
    constexpr float kDepth = 0.016F;
    const float pitch = size.y / static_cast<float>(slats);
    addHole(parts, rectangle(size));
    parts.add(extrude(rectangle(size + 2 * kRim), kDepth, {.holes = {rectangle(size)}}))
        .at({0, 0, kDepth / 2});
    for (const float y : spreadEvenly(slats, size.y - pitch)) {
        Mesh slat;
        slat.addFace({{-size.x / 2, y - 0.2F * pitch, kDepth},
                      {size.x / 2, y - 0.2F * pitch, kDepth},
                      {size.x / 2, y + 0.42F * pitch, 2 * kInsetLift},
                      {-size.x / 2, y + 0.42F * pitch, 2 * kInsetLift}});
        parts.add(twoSided(slat));
    }
}

void addGrabHandle(const PartList& parts, float length, float radius) {
    const float reach = 0.022F + 2.5F * radius;
    const float end = length / 2;
    parts.add(bentPipe({{0, -end, 0}, {0, -end, reach}, {0, end, reach}, {0, end, 0}}, radius,
                       reach / 2, 5));
}

void addHinge(const PartList& parts, float height) {
    const float radius = 0.11F * height;
    parts.add(cylinder(radius, height, 6)).at({0, 0, radius});
    parts.add(box({0.7F * height, 0.8F * height, 0.006F})).at({0, 0, 0.003F});
}

void addFanGuard(const PartList& parts, float radius, int rings) {
    const float wire = 0.002F + 0.005F * radius;
    const float dome = 0.16F * radius;
    for (int ring = 1; ring <= rings; ++ring) {
        const float share = static_cast<float>(ring) / static_cast<float>(rings);
        parts.add(alongZ(torus(radius * share, wire, 10 + 10 * ring / rings, 3)))
            .at({0, 0, dome * (1 - share * share)});
    }
    for (const float angle : anglesAround(6)) {
        parts.add(pipe({{0, 0, dome},
                        vec3(onCircle(0.55F * radius, angle), 0.72F * dome),
                        vec3(onCircle(1.05F * radius, angle), 0)},
                       1.4F * wire, 3));
    }
    parts.add(alongZ(cylinder(0.14F * radius, 3 * wire, 10))).at({0, 0, dome});
}

void addFanBlades(const PartList& parts, float radius, int blades) {
    const Outline blade = roundedCorners(
        {{0.1F, -0.07F}, {0.94F, -0.3F}, {1, 0.05F}, {0.9F, 0.3F}, {0.1F, 0.07F}}, 0.15F);
    for (const float angle : anglesAround(blades)) {
        parts.add(boxProjected(transformed(twoSided(polygon(blade)), scaling(vec3(radius)))))
            .pitched(radians(24))
            .rolled(angle);
    }
    parts.add(alongZ(cylinder(0.2F * radius, 0.24F * radius, 10, 0.05F * radius)));
}

void addIndicator(const PartList& parts, std::string_view material, float radius) {
    parts.add(alongZ(cylinder(1.35F * radius, 0.01F, 10))).at({0, 0, 0.005F}).finish(kBlackPlastic);
    parts.add(sphere(radius, 8)).at({0, 0, 0.008F}).finish(glowing(material));
}

void addGauge(const PartList& parts, float radius, float reading) {
    constexpr float kScaleSweep = radians(250);
    const auto angleOf = [](float share) { return kScaleSweep * (0.5F - share); };
    parts.add(alongZ(hollowCylinder(1.15F * radius, radius, 0.02F, 14)))
        .at({0, 0, 0.01F})
        .finish(kBlackPlastic);
    parts.add(disc(radius, 14)).at({0, 0, 0.008F}).finish(plastic(kOffWhite));
    for (const float share : spreadEvenly(9, 1)) {
        addHole(parts.at({0, 0, 0.008F}, 0, 0, angleOf(share + 0.5F)),
                rectangle(vec2(0.06F, 0.2F) * radius, {0, 0.78F * radius}));
    }
    parts.add(polygon({{-0.06F * radius, 0}, {0.06F * radius, 0}, {0, 0.85F * radius}}))
        .at({0, 0, 0.012F})
        .rolled(angleOf(reading))
        .finish(plastic(kSignalRed));
}

void addRotarySwitch(const PartList& parts, float angle) {
    const PartList knob = parts.at(vec3(0), 0, 0, angle).with(kBlackPlastic);
    knob.add(alongZ(cylinder(0.019F, 0.014F, 10))).at({0, 0, 0.007F});
    knob.add(box({0.009F, 0.044F, 0.016F})).at({0, 0, 0.02F});
}

void addCabinetDoor(const PartList& parts, vec2 size) {
    addHole(parts, rectangle(size + 0.014F));
    parts.add(chamferBox(vec3(size, 2 * kDoorProud), 0.005F));
    for (const float y : spreadEvenly(size.y > 1.2F ? 3 : 2, 0.7F * size.y)) {
        addHinge(parts.at({-size.x / 2, y, kDoorProud - 0.004F}).with(kSteel), 0.07F);
    }
    const PartList latch = parts.at({size.x / 2 - 0.045F, 0, kDoorProud}).with(kBlackPlastic);
    latch.add(chamferBox({0.034F, 0.13F, 0.012F}, 0.004F));
    latch.add(chamferBox({0.018F, 0.09F, 0.014F}, 0.004F)).at({0, -0.012F, 0.014F}).finish(kSteel);
}

void addWarningPlate(const PartList& parts, float side, std::string kind) {
    parts.add(extrude(roundedRectangle(vec2(side), 0.08F * side), 0.004F))
        .at({0, 0, 0.002F})
        .finish(enamelled(kSafetyYellow));
    addLabel(parts.at({0, 0, 0.004F}), std::move(kind), vec2(0.92F * side));
}

void addTyre(const PartList& parts, float radius, float width) {
    constexpr int kLugs = 22;
    const float lug = 0.04F * radius;
    const float crown = radius - lug;
    const float bead = 0.56F * radius;
    const float half = width / 2;
    std::vector<vec2> section = {{0.86F * crown, -0.6F * half},  {bead, -0.62F * half},
                                 {bead, -0.8F * half},           {0.74F * radius, -half},
                                 {0.93F * crown, -0.97F * half}, {crown, -0.72F * half}};
    for (std::size_t index = section.size(); index-- > 0;) {
        section.emplace_back(section[index].x, -section[index].y);
    }
    section.push_back(section.front());
    const auto plain = [&](int segments) {
        return alongZ(hollowCylinder(radius, bead, width, segments));
    };
    const PartList rubber = parts.with(kRubber);  // the tread is geometry, not a texture
    rubber.add(alongZ(lathe(section, kLugs))).coarse(0.025F, plain(12)).coarse(0.08F, plain(7));
    for (const float angle : anglesAround(kLugs)) {
        for (const float side : {-1.0F, 1.0F}) {
            rubber.at(vec3(0), 0, 0, angle + side * kPi / (2 * kLugs))
                .add(box({0.14F * radius, 2.6F * lug, 0.36F * width}))
                .yawed(0.55F * side)
                .pitched(0.12F * side)
                .at({0, radius - 1.55F * lug, side * 0.19F * width})
                .shade(1.2F)
                .goneAt(0.025F);
        }
    }
}

void addWheel(const PartList& parts, float radius, float width) {
    const float rim = 0.59F * radius;
    const float dish = 0.16F * width;
    addTyre(parts, radius, width);
    parts.add(alongZ(turned({{0, -0.3F * width},
                             {rim, -0.3F * width},
                             {rim, 0.44F * width},
                             {0.9F * rim, 0.44F * width},
                             {0.78F * rim, dish},
                             {0.34F * rim, dish},
                             {0.28F * rim, 0.42F * width},
                             {0, 0.45F * width}},
                            16)));
    std::vector<vec2> nuts;
    for (const float angle : anglesAround(6)) {
        nuts.push_back(onCircle(0.54F * rim, angle));
    }
    addBolts(parts.at({0, 0, dish}).with(kSteel), nuts, 0.09F * rim);
}

void addCastor(const PartList& parts, float height) {
    const float radius = 0.4F * height;
    const float trail = 0.5F * radius;
    parts.add(alongX(cylinder(radius, 0.6F * radius, 12, 0.12F * radius)))
        .at({0, radius, -trail})
        .finish(kRubber);
    const Outline cheek = {{-trail - 0.3F * radius, 0.75F * radius},
                           {-trail + 0.3F * radius, 0.75F * radius},
                           {0.6F * radius, height},
                           {-0.7F * radius, height}};
    for (const PartList& side : parts.with(kGalvanised).bothSides()) {
        side.add(sideProfile(cheek, 0.004F)).at({0.38F * radius, 0, 0});
    }
    parts.add(box({1.5F * radius, 0.008F, 1.7F * radius}))
        .at({0, height - 0.004F, 0})
        .finish(kGalvanised);
}

void addChain(const PartList& parts, const std::vector<vec3>& through, float linkLength) {
    const std::vector<vec3> path = smoothPath(through, 0.72F * linkLength);
    const Outline oval =
        roundedRectangle({0.45F * linkLength, 0.88F * linkLength}, 0.18F * linkLength, 1);
    std::vector<vec3> ring;
    for (const vec2 point : oval) {
        ring.emplace_back(point, 0);
    }
    ring.push_back(ring.front());
    const Mesh link = pipe(ring, 0.1F * linkLength, 3);
    for (std::size_t index = 1; index < path.size(); ++index) {
        parts.add(link)
            .yawed(index % 2 == 0 ? 0.3F : 0.3F + kQuarterTurn)
            .along(path[index] - path[index - 1])
            .at((path[index] + path[index - 1]) / 2.0F);
    }
}

void addLabel(const PartList& parts, std::string kind, vec2 size, float depth) {
    parts.label({.kind = std::move(kind), .size = size, .depth = depth});
}

void addBasePlate(const PartList& parts, vec2 size) {
    constexpr float kThickness = 0.016F;
    const float bolt = 0.008F + 0.022F * size.x;
    parts.add(chamferBox({size.x, kThickness, size.y}, 0.004F)).at({0, kThickness / 2, 0});
    addBolts(parts.at({0, kThickness, 0}, 0, -kQuarterTurn).with(kSteel),
             cornersOf(size - 4 * bolt), bolt);
}

}  // namespace salt::library::props
