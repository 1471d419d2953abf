#include "runtime/engine/render/look.hpp"

#include <array>
#include <utility>

#include "common/cache/model/livery.hpp"

namespace salt::inline engine::render {
namespace {

using enum Technique;

// By AlphaMode.
constexpr std::array kOwnTechniques = {Solid, Cutout, Glass, Decal};
constexpr std::array kImportedTechniques = {Imported, ImportedCutout, ImportedBlend, ImportedBlend};

DrawRecord ownRecord(const Material& material, vec2 tileSize) {
    const bool plain = material.maps.empty();
    const bool hasMask = !plain && material.alphaMode == AlphaMode::Opaque;
    const float tileAspect = tileSize.x / tileSize.y;
    return {
        .tint = plain ? material.colour : material.tint,
        .tintsBase = hasMask && material.tintMode == TintMode::Mask ? 0.0F : 1.0F,
        .repeatsPerMetre = material.uvScale / tileSize.x,
        .surface = {material.variation, material.wetness, material.porosity, hasMask ? 1 : 0},
        .triplanar = material.triplanar ? tileAspect : 0.0F,
        .detail = static_cast<float>(material.detail),
        .tileAspect = tileAspect,
    };
}

DrawRecord importedRecord(const Material& material, const ImportedMaterial& imported) {
    const float cutoff = material.alphaMode == AlphaMode::Cutout ? imported.alphaCutoff : -1;
    return {.tint = material.tint,
            .surface = {imported.opacity, cutoff, imported.occlusionStrength, 0}};
}

}  // namespace

Look::Look(const Material& material, const assets::MaterialMaps& allMaps)
    : doubleSided(material.doubleSided), takesShift(takesTextureShift(material)) {
    const assets::MaterialMaps::Slot& slot = allMaps.slot(material);
    const auto mode = static_cast<std::size_t>(material.alphaMode);
    maps.bank = slot.bank;
    if (material.imported) {
        record = importedRecord(material, *material.imported);
        technique = kImportedTechniques.at(mode);
        maps.sampler = material.imported->sampler;
    } else {
        record = ownRecord(material, slot.tileSize);
        technique = kOwnTechniques.at(mode);
        if (technique <= Cutout && (material.sway || material.foliage)) {
            technique = technique == Cutout ? Foliage : Swaying;
            record.triplanar = material.foliage ? 1 : 0;
            record.detail = material.translucency;
            record.firstWeight = material.sway ? material.sway->period : 0;
            record.weightCount = material.sway ? material.sway->flutter : 0;
        }
    }
    record.layer = static_cast<float>(slot.layer);
    record.roughness = material.roughness;
    record.metalness = material.metalness;
    record.normalStrength = material.normalStrength;
    const bool apart = material.imported ? technique != ImportedBlend : slot.hasEmission;
    (apart ? emissionApart : record.emission) = material.emission;
}

Look Look::inLivery(const Livery& livery, bool paintable) const {
    Look look = *this;
    if (livery.paint && paintable) {
        const auto [red, green, blue] = *livery.paint;
        look.record.paint = vec3(red, green, blue) / 255.0F;
    }
    look.record.textureShift = takesShift ? livery.textureShift : 0;
    return look;
}

Look Look::moving(bool deforms) const {
    Look look = *this;
    if (technique == Solid) {
        look.technique = deforms ? Deformed : Posed;
    } else if (deforms && isPlant()) {
        look.technique = technique == Foliage ? DeformedCutout : Deformed;
        look.record.triplanar = look.record.detail = 0;
    } else if (deforms && !isOptional(technique)) {
        look.technique = technique == Cutout ? DeformedCutout : DeformedGlass;
    }
    return look;
}

std::optional<Technique> Look::caster(bool moves) const {
    switch (technique) {
        case Posed:
        case Solid:
        case Terrain:
        case Swaying:
            return moves ? Posed : Solid;
        case Imported:
        case Deformed:
            return moves ? DeformedCaster : Solid;
        case ImportedCutout:
            return CutoutCaster;
        case Foliage:
            return FoliageCaster;
        default:
            return std::nullopt;
    }
}

void Look::shelter() {
    record.firstWeight = isPlant() ? -std::abs(record.firstWeight) : record.firstWeight;
}

bool Look::keepsRainOff() const {
    return technique <= Ground || technique == Glass || technique == Imported ||
           technique == ImportedBlend || technique == Swaying;
}

DrawRecord Look::emissionRecord() const {
    DrawRecord glowing = record;
    glowing.weightCount = isPlant() ? 0 : record.weightCount;
    glowing.emission = emissionApart;
    if (technique != ImportedCutout) {
        const bool hasHoles = technique == Cutout || technique == DeformedCutout ||
                              technique == Decal || technique == Foliage;
        glowing.surface = {1, hasHoles ? 0.5F : -1, 0, 0};
    }
    return glowing;
}

}  // namespace salt::inline engine::render
