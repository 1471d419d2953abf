#pragma once

#include "baker/kit/geometry/part_list.hpp"

// What props are made of: the library's materials, with the paint and wear that suit them.
namespace salt::library::props {

using namespace geometry;

constexpr Paint kSafetyYellow = 0xD9A514;
constexpr Paint kSafetyOrange = 0xD2541A;
constexpr Paint kSignalRed = 0xA8261C;
constexpr Paint kOffWhite = 0xD8D6CE;
constexpr Paint kMachineGrey = 0x7C8387;
constexpr Paint kCharcoal = 0x2E3134;

constexpr Finish painted(Paint paint) {
    return {.material = "painted_steel", .paint = paint, .wear = 0.45F};
}
constexpr Finish enamelled(Paint paint) {
    return {.material = "painted_steel_clean", .paint = paint, .wear = 0.3F};
}
constexpr Finish rusting(Paint paint) {
    return {.material = "painted_steel_rusty", .paint = paint, .wear = 0.3F};
}
constexpr Finish plastic(Paint paint) {
    return {.material = "plastic", .paint = paint};
}
/// A lens or a screen.
constexpr Finish glowing(std::string_view material) {
    return {.material = material, .clean = true, .castsShadow = false};
}
/// The same finish in whatever colour a placement gives.
constexpr Finish livery(Finish finish) {
    finish.paintable = true;
    return finish;
}

constexpr Finish kGalvanised{.material = "galvanised_steel", .wear = 0.2F};
constexpr Finish kSteel{.material = "worn_steel", .wear = 0.6F};
constexpr Finish kDarkSteel{.material = "dark_steel", .wear = 1.2F};
/// Polished by use. A vertex colour above 1 saves it a material of its own.
constexpr Finish kBrightSteel{.material = "dark_steel", .shade = 3.8F, .clean = true};
constexpr Finish kChrome{.material = "chrome", .clean = true};
constexpr Finish kAluminium{.material = "aluminium"};
constexpr Finish kBrass{.material = "brass"};
constexpr Finish kRust{.material = "rusted_steel", .wear = 0.4F};
constexpr Finish kHazard{.material = "hazard_stripes"};
constexpr Finish kTreadPlate{.material = "diamond_plate"};
constexpr Finish kGrating{.material = "steel_grating"};
constexpr Finish kRubber{.material = "rubber"};
constexpr Finish kTyre{.material = "tyre_rubber"};
constexpr Finish kBlackPlastic{.material = "plastic_black", .wear = 0.5F};
constexpr Finish kConcrete{.material = "concrete", .wear = 0.2F};
constexpr Finish kWood{.material = "wood", .wear = 0.15F, .grained = true};
constexpr Finish kOldWood{.material = "wood_weathered", .wear = 0.25F, .grained = true};
constexpr Finish kPlywood{.material = "plywood", .grained = true};
constexpr Finish kRope{.material = "rope"};
constexpr Finish kGlass{.material = "dirty_glass", .clean = true, .castsShadow = false};
/// A dark inset that passes for a hole.
constexpr Finish kHole{.material = "rubber", .shade = 0.12F, .clean = true};

}  // namespace salt::library::props
