#pragma once

#include <optional>

#include "runtime/engine/render/draw_list.hpp"

namespace salt::inline cache {
struct Livery;
}

namespace salt::inline engine::render {

/// How a material is drawn.
struct Look {
    Look(const Material& material, const assets::MaterialMaps& allMaps);

    /// For one copy of a mesh.
    Look inLivery(const Livery& livery, bool paintable) const;
    /// For a part that moves: rigidly, or as one of a model with skins, morphs or clips.
    Look moving(bool deforms) const;
    /// What draws it into the sun's depth map, if anything.
    std::optional<Technique> caster(bool moves) const;
    bool keepsRainOff() const;
    /// Whether it is foliage or sways, so that only its vertex shader knows where it is.
    bool isPlant() const {
        return technique == Technique::Swaying || technique == Technique::Foliage;
    }
    /// Keeps the wind off it.
    void shelter();
    /// For Technique::Emission.
    DrawRecord emissionRecord() const;

    DrawRecord record;
    Technique technique = Technique::Solid;
    assets::MaterialMaps::Binding maps;
    bool doubleSided = false;
    bool takesShift = false;
    /// Whether the sun's baked map has it, if it is opaque and stands still.
    bool isBaked = true;
    /// What Technique::Emission adds: an emission that has a map, or a colour beside the albedo.
    vec3 emissionApart{0};
};

}  // namespace salt::inline engine::render
