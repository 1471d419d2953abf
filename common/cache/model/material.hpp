#pragma once

#include <optional>
#include <string>

#include "common/core/value.hpp"
#include "common/math/vectors.hpp"

namespace salt::inline cache {

enum class TintMode {
    Mask,      ///< colour = albedo.rgb + tint * albedo.a
    Multiply,  ///< colour = (albedo.rgb + albedo.a) * tint
};

/// In all but Opaque, the albedo's alpha is coverage instead of a tint mask, and the tint
/// multiplies.
enum class AlphaMode {
    Opaque,
    Cutout,  ///< wires and grilles
    Blend,   ///< glass
    Decal,   ///< blended onto the surface behind it
};

/// Marks too fine for a texture, on what is held close to the eye. They follow the model's Z axis.
enum class Detail {
    None,
    Scratches,  ///< along the axis
    Lathe,      ///< rings round it
    Stipple,
};

enum class MapWrap { Repeat, Clamp, Mirror };

struct MapSampler {
    /// Texels show as squares when magnified, as a palette or pixel art needs.
    bool nearest = false;
    MapWrap wrapU = MapWrap::Repeat;
    MapWrap wrapV = MapWrap::Repeat;

    auto operator<=>(const MapSampler&) const = default;
};

/// As KHR_texture_transform: scales a UV, then rotates it, then adds the offset.
struct UvTransform {
    vec2 offset{0};
    float rotation = 0;  ///< radians; a quarter turn takes (1, 0) to (0, -1)
    vec2 scale{1};

    vec2 operator()(vec2 uv) const;
};

/// What a material that came with a model has besides. It is drawn as glTF specifies:
///
///     base colour  albedo.rgb * tint * the vertex's colour
///     alpha        albedo.a * opacity * the vertex's alpha; Opaque ignores it
///     emission     emission.rgb * Material::emission
///     roughness    orm.g * Material::roughness, and metalness likewise from orm.b
///
/// Each map may be absent, and then counts as white, or as flat; they may differ in size. UVs are
/// taken as they are, whatever the maps' tile size. Only those fields of Material count, with
/// `maps`, `colour`, `normalStrength`, `alphaMode` and `doubleSided`: no grime, noise or paint.
struct ImportedMaterial {
    float opacity = 1;
    float alphaCutoff = 0.5F;     ///< a Cutout shows where alpha is at least this
    float occlusionStrength = 1;  ///< occlusion = mix(1, orm.r, this)
    UvTransform uvTransform;      ///< for all its maps
    MapSampler sampler;           ///< for all its maps
};

/// How a part of a mesh moves in the wind. How far each vertex goes is in Vertex::paint.
struct Sway {
    float period = 2;   ///< seconds
    float flutter = 0;  ///< 0 to 1: the quick ripples of cloth and leaves

    auto operator<=>(const Sway&) const = default;
};

/// How a surface is drawn: a recipe's [material.NAME]. Colours are linear.
struct Material {
    std::string name;
    /// The folder in the cache that holds albedo.ktx2, orm.ktx2 and normal.ktx2, such as
    /// "textures/asphalt"; empty for a plain colour. An atlas may have the albedo alone. There may
    /// also be an emission.ktx2, in sRGB, which multiplies `emission`.
    std::string maps;
    TintMode tintMode = TintMode::Mask;
    vec3 tint{1};
    /// The surface's average colour, for bounced light and for viewers that load no texture.
    vec3 colour{0.5F};
    vec3 emission{0};
    float roughness = 1;  ///< multiplies the map's
    float metalness = 1;  ///< multiplies the map's
    float normalStrength = 1;
    float uvScale = 1;       ///< above 1, the texture repeats more often than its tile size says
    float wetness = 1;       ///< how much rain it takes
    float porosity = 0.5F;   ///< how much water darkens it
    float variation = 0.3F;  ///< strength of the world-space noise that hides tiling
    AlphaMode alphaMode = AlphaMode::Opaque;
    bool doubleSided = false;
    bool triplanar = false;
    Detail detail = Detail::None;
    std::optional<ImportedMaterial> imported;
    /// A Cutout of leaves: it casts a shadow with holes, and both faces take the vertices' normals.
    bool foliage = false;
    float translucency = 0;  ///< of foliage and of what sways: the share of sunlight that passes
    /// Never a recipe's key: a mesh has a copy of the material for those of its parts that sway.
    std::optional<Sway> sway;
};

/// The contents of materials/NAME.json, and of a material's extras in a .glb.
Value toValue(const Material& material);
Material readMaterial(const Value& value);

}  // namespace salt::inline cache
