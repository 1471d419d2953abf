#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "runtime/engine/render/gpu.hpp"

namespace salt::inline engine::render {

/// Which program draws a part, and when.
enum class Technique : std::uint8_t {
    Posed,
    Solid,
    Terrain,
    Ground,
    Cutout,
    Decal,
    Glass,
    // The rest are optional: their programs can all skin and morph.
    Imported,
    ImportedCutout,
    ImportedBlend,
    Deformed,  ///< this and the next two: a recipe's material on a model with skins, morphs or
               ///< clips
    DeformedCutout,
    DeformedGlass,
    Emission,  ///< draws a part a second time
    DeformedCaster,
    CutoutCaster,
    // These three neither skin nor morph.
    Swaying,
    Foliage,  ///< and any other cut-out that sways
    FoliageCaster,
};

constexpr bool isOptional(Technique technique) {
    return technique >= Technique::Imported;
}

/// The programs of the optional techniques, each built only if something is drawn with it.
class OptionalPrograms {
  public:
    /// Builds those that are new.
    void build(Gpu& gpu, const std::set<Technique>& techniques);
    /// Null if it was not built.
    const Program* find(Technique technique) const;
    /// For those that have both variants.
    void setLean(bool lean) { lean_ = lean; }

  private:
    std::map<Technique, Program> programs_;
    const Variants* foliage_ = nullptr;
    bool lean_ = false;
};

}  // namespace salt::inline engine::render
