#include "runtime/engine/render/technique.hpp"

#include <fmt/core.h>

#include <array>

namespace salt::inline engine::render {
namespace {

struct Sources {
    Technique technique;
    const char* vertex;
    const char* fragment;
    const char* define = nullptr;
};

constexpr auto kSources = std::to_array<Sources>({
    {Technique::Imported, "imported", "imported_solid"},
    {Technique::ImportedCutout, "imported", "imported_solid", "CUTOUT"},
    {Technique::ImportedBlend, "imported", "imported_blend"},
    {Technique::Deformed, "mesh", "posed", "LEAN"},
    {Technique::DeformedCutout, "mesh", "cutout"},
    {Technique::DeformedGlass, "mesh", "glass"},
    {Technique::Emission, "imported", "emission"},
    {Technique::DeformedCaster, "depth", "depth"},
    {Technique::CutoutCaster, "imported", "imported_caster"},
});

}  // namespace

void OptionalPrograms::build(Gpu& gpu, const std::set<Technique>& techniques) {
    constexpr const char* kVertex = "shaders/render/mesh.vert.glsl";
    constexpr const char* kPlant = "shaders/render/plant.frag.glsl";
    const auto isNew = [&](Technique technique) {
        return techniques.contains(technique) && find(technique) == nullptr;
    };
    if (isNew(Technique::Swaying)) {
        programs_[Technique::Swaying] = gpu.build(kVertex, kPlant, {"POSED", "PLANT"});
    }
    if (isNew(Technique::Foliage)) {
        foliage_ = &gpu.buildVariants(kVertex, kPlant, {"POSED", "PLANT", "CUTOUT"});
    }
    if (isNew(Technique::FoliageCaster)) {
        programs_[Technique::FoliageCaster] =
            gpu.build(kVertex, kPlant, {"POSED", "PLANT", "CUTOUT", "CASTER"});
    }
    for (const auto& [technique, vertex, fragment, define] : kSources) {
        if (!techniques.contains(technique) || programs_.contains(technique)) {
            continue;
        }
        device::Defines defines = {"POSED", "DEFORMED"};
        if (define != nullptr) {
            defines.emplace_back(define);
        }
        programs_[technique] =
            gpu.build(fmt::format("shaders/render/{}.vert.glsl", vertex),
                      fmt::format("shaders/render/{}.frag.glsl", fragment), defines);
    }
}

const Program* OptionalPrograms::find(Technique technique) const {
    if (technique == Technique::Foliage && foliage_ != nullptr) {
        return lean_ || !foliage_->full ? &foliage_->lean : &foliage_->full;
    }
    const auto found = programs_.find(technique);
    return found == programs_.end() ? nullptr : &found->second;
}

}  // namespace salt::inline engine::render
