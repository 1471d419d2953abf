#pragma once

#include "baker/kinds/texture/shell.hpp"

namespace salt::kinds::texture {

/// Which point of a shell each texel of its UVs shows.
struct Islands {
    struct Texel {
        int triangle = -1;  ///< none outside the islands
        vec3 weights{};
        /// The texel to copy: itself, or outside the islands the nearest one within them.
        std::uint32_t source = 0;
    };

    /// A triangle takes each texel that it touches, unless another comes nearer to the centre. UVs
    /// in another tile than the first are moved into it. Fails, naming `name`, if they cover no
    /// area or run over the tile's edges, as projected ones do.
    Islands(const Shell& shell, int size, const std::string& name);

    Image<Texel> texels;
    float metresPerTile = 1;  ///< on average
    float overlap = 0;        ///< the share of the covered texels that several triangles cover
};

}  // namespace salt::kinds::texture
