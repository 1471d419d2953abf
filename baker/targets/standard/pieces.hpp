#pragma once

#include "common/cache/model/model.hpp"

namespace salt::targets::standard {

/// The triangles of a primitive that have one paint, with vertices as glTF means them.
struct Piece {
    Primitive primitive;
    std::uint32_t paint = 0;  ///< sRGB
    vec3 shade{1};            ///< the mean of its vertices' colours
};

struct PieceRules {
    UvTransform toMap;
    bool byPaint = true;  ///< if not, it stays whole
    bool withTangents = false;
    bool sways = false;
};

bool hasSeveralPaints(const Primitive& primitive);

/// Of its finest level of detail, in the order of their paints.
std::vector<Piece> piecesOf(const Primitive& primitive, const PieceRules& rules);

}  // namespace salt::targets::standard
