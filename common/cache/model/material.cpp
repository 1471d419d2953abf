#include "common/cache/model/material.hpp"

#include <algorithm>
#include <array>

namespace salt::inline cache {
namespace {

constexpr int kFormat = 1;
constexpr std::array<std::string_view, 2> kTintModes = {"mask", "multiply"};
constexpr std::array<std::string_view, 4> kAlphaModes = {"opaque", "cutout", "blend", "decal"};
constexpr std::array<std::string_view, 4> kDetails = {"none", "scratches", "lathe", "stipple"};

template <typename Enum, std::size_t Count>
Enum readMode(const Value& name, const std::array<std::string_view, Count>& names) {
    const auto found = std::ranges::find(names, name.text());
    if (found == names.end()) {
        name.fail("unknown mode '" + name.text() + "'");
    }
    return static_cast<Enum>(found - names.begin());
}

}  // namespace

Value toValue(const Material& material) {
    return Value::table({{"format", kFormat},
                         {"name", material.name},
                         {"maps", material.maps},
                         {"tint_mode", kTintModes.at(static_cast<std::size_t>(material.tintMode))},
                         {"tint", material.tint},
                         {"colour", material.colour},
                         {"emission", material.emission},
                         {"roughness", material.roughness},
                         {"metalness", material.metalness},
                         {"normal_strength", material.normalStrength},
                         {"uv_scale", material.uvScale},
                         {"wetness", material.wetness},
                         {"porosity", material.porosity},
                         {"variation", material.variation},
                         {"alpha", kAlphaModes.at(static_cast<std::size_t>(material.alphaMode))},
                         {"double_sided", material.doubleSided},
                         {"triplanar", material.triplanar},
                         {"detail", kDetails.at(static_cast<std::size_t>(material.detail))}});
}

Material readMaterial(const Value& value) {
    checkFormat(value, kFormat);
    return {
        .name = value["name"].text(),
        .maps = value["maps"].text(),
        .tintMode = readMode<TintMode>(value["tint_mode"], kTintModes),
        .tint = value["tint"].vec3(),
        .colour = value["colour"].vec3(),
        .emission = value["emission"].vec3(),
        .roughness = value["roughness"].number(),
        .metalness = value["metalness"].number(),
        .normalStrength = value["normal_strength"].number(),
        .uvScale = value["uv_scale"].number(),
        .wetness = value["wetness"].number(),
        .porosity = value["porosity"].number(),
        .variation = value["variation"].number(),
        .alphaMode = readMode<AlphaMode>(value["alpha"], kAlphaModes),
        .doubleSided = value["double_sided"].flag(),
        .triplanar = value["triplanar"].flag(),
        .detail = value.has("detail") ? readMode<Detail>(value["detail"], kDetails) : Detail::None};
}

}  // namespace salt::inline cache
