#include "common/cache/model/material.hpp"

#include <algorithm>
#include <array>

#include "common/math/exact.hpp"

namespace salt::inline cache {
namespace {

constexpr int kFormat = 1;
constexpr std::array<std::string_view, 2> kTintModes = {"mask", "multiply"};
constexpr std::array<std::string_view, 4> kAlphaModes = {"opaque", "cutout", "blend", "decal"};
constexpr std::array<std::string_view, 4> kDetails = {"none", "scratches", "lathe", "stipple"};
constexpr std::array<std::string_view, 3> kWraps = {"repeat", "clamp", "mirror"};

template <typename Enum, std::size_t Count>
Enum readMode(const Value& name, const std::array<std::string_view, Count>& names) {
    const auto found = std::ranges::find(names, name.text());
    if (found == names.end()) {
        name.fail("unknown mode '" + name.text() + "'");
    }
    return static_cast<Enum>(found - names.begin());
}

Value describe(const ImportedMaterial& imported) {
    return Value::table({{"opacity", imported.opacity},
                         {"alpha_cutoff", imported.alphaCutoff},
                         {"occlusion_strength", imported.occlusionStrength},
                         {"uv_offset", imported.uvTransform.offset},
                         {"uv_rotation", imported.uvTransform.rotation},
                         {"uv_scale", imported.uvTransform.scale},
                         {"nearest", imported.sampler.nearest},
                         {"wrap_u", kWraps.at(static_cast<std::size_t>(imported.sampler.wrapU))},
                         {"wrap_v", kWraps.at(static_cast<std::size_t>(imported.sampler.wrapV))}});
}

std::optional<ImportedMaterial> readImported(const Value& material) {
    if (!material.has("imported")) {
        return std::nullopt;
    }
    const Value& value = material["imported"];
    return ImportedMaterial{
        .opacity = value["opacity"].number(),
        .alphaCutoff = value["alpha_cutoff"].number(),
        .occlusionStrength = value["occlusion_strength"].number(),
        .uvTransform = {value["uv_offset"].vec2(), value["uv_rotation"].number(),
                        value["uv_scale"].vec2()},
        .sampler = {value["nearest"].flag(), readMode<MapWrap>(value["wrap_u"], kWraps),
                    readMode<MapWrap>(value["wrap_v"], kWraps)}};
}

std::optional<Sway> readSway(const Value& material) {
    if (!material.has("sway")) {
        return std::nullopt;
    }
    const Value& value = material["sway"];
    if (!(value["period"].number() > 0)) {
        value["period"].fail("a sway's period must be above 0");
    }
    return Sway{value["period"].number(), value["flutter"].number()};
}

}  // namespace

vec2 UvTransform::operator()(vec2 uv) const {
    const float sine = exact::sin(rotation);
    const float cosine = exact::cos(rotation);
    uv *= scale;
    return offset + vec2(cosine * uv.x + sine * uv.y, cosine * uv.y - sine * uv.x);
}

Value toValue(const Material& material) {
    Value value =
        Value::table({{"format", kFormat},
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
    if (material.imported) {
        value.set("imported", describe(*material.imported));
    }
    if (material.foliage) {
        value.set("foliage", true);
    }
    if (material.translucency > 0) {
        value.set("translucency", material.translucency);
    }
    if (const std::optional<Sway>& sway = material.sway) {
        value.set("sway", Value::table({{"period", sway->period}, {"flutter", sway->flutter}}));
    }
    return value;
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
        .detail = value.has("detail") ? readMode<Detail>(value["detail"], kDetails) : Detail::None,
        .imported = readImported(value),
        .foliage = value.has("foliage") && value["foliage"].flag(),
        .translucency = value.has("translucency") ? value["translucency"].number() : 0,
        .sway = readSway(value)};
}

}  // namespace salt::inline cache
