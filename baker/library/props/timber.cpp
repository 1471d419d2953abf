#include "baker/library/props/timber.hpp"

#include <cmath>

#include "baker/library/props/loads.hpp"

namespace salt::library::props {
namespace {

using namespace geometry;

void buildPallet(const PartList& parts, const Value& params, Random& random) {
    addPallet(parts, params["wear"].number(), random);
    parts.collider({0, kPalletSize.y / 2, 0}, kPalletSize, SurfaceType::Wood);
}

void buildPalletStack(const PartList& parts, const Value& params, Random& random) {
    const int count = params["count"].integer();
    for (int layer = 0; layer < count; ++layer) {
        const vec3 stray = random.inBox({-0.04F, 0, -0.03F}, {0.04F, 0, 0.03F});
        const float yaw = random.spread(0.06F);
        const PartList pallet =
            parts.at(stray + vec3(0, kPalletSize.y * static_cast<float>(layer), 0), yaw);
        if (layer + 2 < count) {
            addPlainPallet(pallet, random);
        } else {
            addPallet(pallet, random.range(0.2F, 0.8F), random);
        }
    }
    const vec3 size = kPalletSize * vec3(1.05F, count, 1.08F);
    parts.collider({0, size.y / 2, 0}, size, SurfaceType::Wood);
}

void buildCrate(const PartList& parts, const Value& params, Random& random) {
    const vec3 size = params["size"].vec3();
    addCrate(parts, size, params["kind"].text() == "planks", random);
    parts.collider({0, size.y / 2, 0}, size, SurfaceType::Wood);
}

constexpr float kFlangeThickness = 0.07F;  // metres

/// A disc of planks whose outer face is z = 0.
void addFlange(const PartList& flange, float radius, Random& random) {
    const int planks = piecesIn(2 * radius, 0.17F);
    const float pitch = 2 * radius / static_cast<float>(planks);
    for (const float middle : spreadEvenly(planks, 2 * radius - pitch)) {
        Outline outline;
        for (const float side : {1.0F, -1.0F}) {
            for (const float across : spreadEvenly(3, pitch - 0.006F)) {
                const float y = middle + side * across;
                outline.emplace_back(side * std::sqrt(radius * radius - y * y), y);
            }
        }
        const float shade = random.range(0.75F, 1.25F);
        flange.add(extrude(outline, kFlangeThickness))
            .at({0, 0, -kFlangeThickness / 2})
            .finish(kOldWood)
            .shade(shade);
    }
    flange.add(chamferBox({0.34F * radius, 0.34F * radius, 0.016F}, 0.004F)).finish(kRust);
    addHole(flange.at({0, 0, 0.008F}), circle(0.07F * radius));
    addBolts(flange.at({0, 0, 0.008F}).with(kSteel), cornersOf(vec2(0.25F * radius)), 0.014F);
    for (const float angle : anglesAround(6)) {
        const vec2 place = onCircle(0.42F * radius, angle);
        flange.add(disc(0.036F, 8)).at(vec3(place, 0.002F)).finish(kRust);
        addBolts(flange.with(kRust), {place}, 0.02F);
    }
    addLabel(flange.at({0, 0.64F * radius, 0}), "lot_code", vec2(0.9F, 0.24F) * radius);
}

void buildCableReel(const PartList& parts, const Value& params, Random& random) {
    const float radius = params["radius"].number();
    const bool upright = params["upright"].flag();
    const float width = 1.15F * radius;
    const float roll = random.spread(0.6F);
    const PartList reel =
        upright ? parts.at({0, radius, 0}, 0, 0, roll) : onTop(parts, {0, width / 2 + 0.016F, 0});
    addFlange(reel.at({0, 0, width / 2}), radius, random);
    addFlange(onBack(reel, {0, 0, -width / 2}), radius, random);
    const float between = width - 2 * kFlangeThickness;
    const float wound = radius * random.range(0.6F, 0.82F);
    const int turns = piecesIn(between, 0.06F);
    const float pitch = between / static_cast<float>(turns);
    std::vector<vec2> profile = {{wound - pitch / 2, -between / 2}};
    for (const float z : spreadEvenly(turns, between - pitch)) {
        const float crest = wound + random.spread(0.008F);
        profile.insert(
            profile.end(),
            {{crest, z - pitch / 4}, {crest, z + pitch / 4}, {wound - pitch / 2, z + pitch / 2}});
    }
    const PartList cable = reel.with(livery(plastic(0x232426)));
    cable.add(alongZ(lathe(profile, 20))).coarse(0.025F, alongZ(cylinder(wound, between, 12)));
    std::vector<vec3> tail;
    for (const float along : spreadEvenly(9, 1)) {
        tail.emplace_back(onCircle(wound + (along + 0.5F) * 0.14F * radius, 2.6F * along + 0.5F),
                          0.5F * along * between);
    }
    cable.add(tube(tail, 0.45F * pitch));
    if (upright) {
        for (const PartList& side : parts.with(kWood).bothSides()) {
            side.add(
                extrude({{0.3F * radius, 0}, {0.62F * radius, 0}, {0.62F * radius, 0.2F * radius}},
                        width + 0.1F));
        }
    }
    reel.collider(alongZ(cylinder(radius, width)), SurfaceType::Wood);
}

}  // namespace

std::vector<kinds::mesh::Prop> timberProps() {
    return {
        {"pallet",
         "A EUR pallet, long along X",
         {param::number("wear", 0.4, 0, 1, "grey, skewed and broken boards")},
         buildPallet,
         0.3},
        {"pallet_stack",
         "Empty pallets, piled by hand",
         {param::integer("count", 6, 1, 24, "how many")},
         buildPalletStack,
         0.3},
        {"crate",
         "A battened packing case on skids",
         {param::vector("size", {1.2, 0.9, 0.9}, 0.4, 5, "overall"),
          param::choice("kind", {"planks", "plywood"}, "what its sides are made of")},
         buildCrate,
         0.3},
        {"cable_reel",
         "A wooden drum of cable",
         {param::number("radius", 0.8, 0.35, 1.6, "of its flanges"),
          param::flag("upright", true,
                      "chocked on its rims with its axle along Z, or else lying flat")},
         buildCableReel,
         0.3},
    };
}

}  // namespace salt::library::props
