#pragma once

#include <string>

// A material as terrain draws it: two BC3 maps with every mip, which have its tint, its roughness
// and its normal's strength worked in. All of a cache's have one size, so that they make two
// arrays.
namespace salt::inline cache {

/// sRGB, though its format does not say so; and the height, whose mean is a half. Its metadata has
/// "repeats" a metre each way, the "mean_green" of its texels, and the material's "variation",
/// "wetness" and "porosity".
inline std::string coatColourPath(const std::string& material) {
    return "coats/" + material + "/colour.ktx2";
}

/// Roughness, the normal's green, occlusion, and the normal's red.
inline std::string coatReliefPath(const std::string& material) {
    return "coats/" + material + "/relief.ktx2";
}

}  // namespace salt::inline cache
