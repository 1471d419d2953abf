#pragma once

#include "baker/pipeline/graph/asset.hpp"

// The lettering of the game's interface, as signed distance fields, which stay sharp at any size.
// albedo.ktx2 is one R8 level: 0.5 on a glyph's outline, reaching 1 and 0 at `spread` texels inside
// and outside it. atlas.json has, for each face, that `spread`, the height of a `capital` and a row
// for each glyph: [code point, x, y, width, height, left, top, advance]. All are in texels; left
// and top lead from the pen, on the baseline, to the picture's corner.
namespace salt::kinds::decals {

Schema glyphsSchema();

/// Reads the fonts now, and returns the generator of the files in `folder`.
std::function<pipeline::Output(pipeline::Job&)> planGlyphs(const Value& params,
                                                           pipeline::Request& request,
                                                           const std::string& folder);

}  // namespace salt::kinds::decals
