#include "baker/kinds/sprite/solid.hpp"

#include <algorithm>
#include <cmath>

#include "common/cache/sprites/texels.hpp"
#include "common/math/exact.hpp"

namespace salt::kinds::sprite {
namespace {

using namespace geometry;
using namespace sprites;

constexpr float kOutlineTolerance = 0.55F;  // pixels; a staircase is 0.5 off its slope

bool isDrawn(const Image<Rgba8>& picture, int x, int height) {
    const ivec2 at(x, picture.height - 1 - height);
    return holds(picture, at) && picture.at(at.x, at.y)[3] != 0;
}

/// The left and right edges of what is drawn between two heights; crossed if nothing is.
ivec2 spanOf(const Image<Rgba8>& picture, int lowest, int highest) {
    ivec2 span(picture.width, 0);
    for (int height = lowest; height <= highest; ++height) {
        for (int x = 0; x < picture.width; ++x) {
            if (isDrawn(picture, x, height)) {
                span = {std::min(span.x, x), std::max(span.y, x + 1)};
            }
        }
    }
    return span;
}

/// Of a revolved sprite: its picture stands that far in front of its axis.
int baseOf(const Sprite& sprite) {
    return sprite.front - sprite.depth / 2;
}

bool isInside(const Sprite& sprite, Solid solid, float axis, ivec3 voxel) {
    if (solid == Solid::Revolve) {
        const vec2 away(static_cast<float>(voxel.x) + 0.5F - axis,
                        static_cast<float>(2 * voxel.z + 1 - sprite.depth) / 2);
        const float turned = axis + std::copysign(glm::length(away), away.x);
        return isDrawn(sprite.picture, static_cast<int>(std::floor(turned)),
                       voxel.y + baseOf(sprite));
    }
    const int rows = solid == Solid::Block ? sprite.depth : 1;
    for (int row = 0; row < rows; ++row) {
        if (!isDrawn(sprite.picture, voxel.x, voxel.y + row)) {
            return false;
        }
    }
    return true;
}

/// Follows a pixel's line of sight down to the first voxel on it.
int heightShown(const Sprite& sprite, int x, int row) {
    for (int y = sprite.picture.height - 1; y >= 0; --y) {
        if (sprite.isSolid({x, y, sprite.front + y - row})) {
            return y + 1;
        }
    }
    return row + 1;
}

/// The faces of one layer of voxels that look one way. `across` and `along` are the other axes.
struct FaceLayer {
    int axis = 0;
    int side = 0;  ///< +1 or -1
    int layer = 0;

    ivec3 voxel(int across, int along) const {
        ivec3 at;
        at[axis] = layer;
        at[(axis + 1) % 3] = across;
        at[(axis + 2) % 3] = along;
        return at;
    }
    ivec3 normal() const {
        ivec3 out(0);
        out[axis] = side;
        return out;
    }
};

void addRectangle(Mesh& mesh, const Sprite& sprite, Solid solid, const FaceLayer& faces, ivec2 low,
                  ivec2 high) {
    const vec3 normal(faces.normal());
    std::array<ivec2, 4> corners = {low, {high.x, low.y}, high, {low.x, high.y}};
    if (faces.side < 0) {
        std::swap(corners[1], corners[3]);
    }
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const ivec2 corner : corners) {
        const vec3 position = vec3(faces.voxel(corner.x, corner.y)) + glm::max(normal, 0.0F);
        // Half a voxel in, so that a side takes its own voxels' colours and not a neighbour's.
        const vec3 inside = position - normal * 0.5F;
        const bool showsTop = solid == Solid::Block && faces.axis == 1 && faces.side > 0;
        const int base = solid == Solid::Revolve ? baseOf(sprite) : 0;
        const float row = showsTop ? position.y - 1 + static_cast<float>(sprite.depth) - position.z
                                   : inside.y + static_cast<float>(base);
        const vec2 share = vec2(inside.x, row) / vec2(sizeOf(sprite.picture));
        mesh.addVertex({.position = position, .normal = normal, .uv = {share.x, 1 - share.y}});
    }
    mesh.addQuad(first, first + 1, first + 2, first + 3);
}

void addLayer(Mesh& mesh, const Sprite& sprite, Solid solid, const FaceLayer& faces) {
    Image<std::uint8_t> open(sprite.size()[(faces.axis + 1) % 3],
                             sprite.size()[(faces.axis + 2) % 3]);
    for (int y = 0; y < open.height; ++y) {
        for (int x = 0; x < open.width; ++x) {
            const ivec3 voxel = faces.voxel(x, y);
            open.at(x, y) = sprite.isSolid(voxel) && !sprite.isSolid(voxel + faces.normal());
        }
    }
    for (int y = 0; y < open.height; ++y) {
        for (int x = 0; x < open.width; ++x) {
            ivec2 end(x, y);
            while (end.x < open.width && open.at(end.x, y) != 0) {
                ++end.x;
            }
            const int run = end.x - x;
            if (run == 0) {
                continue;
            }
            while (end.y < open.height &&
                   std::count(&open.at(x, end.y), &open.at(x, end.y) + run, 1) == run) {
                std::fill_n(&open.at(x, end.y++), run, 0);
            }
            addRectangle(mesh, sprite, solid, faces, {x, y}, end);
        }
    }
}

/// A lathe's ring: x is its radius, y its height, and z the x of its centre.
using Ring = vec3;

std::vector<Ring> outlineOf(const Image<Rgba8>& picture, int base) {
    const auto ringAt = [&](int row, float height) {
        const vec2 span(spanOf(picture, row, row));
        return Ring(std::max(span.y - span.x, 0.0F) / 2, height, (span.x + span.y) / 2);
    };
    std::vector<Ring> rings;
    for (int row = base; row < picture.height; ++row) {
        const Ring ring = ringAt(row, static_cast<float>(row - base));
        if (ring.x == 0) {
            continue;
        }
        if (row == base || ringAt(row - 1, 0).x == 0) {
            rings.insert(rings.end(), {Ring(0, ring.y, ring.z), ring});
        }
        rings.push_back(ring + Ring(0, 0.5F, 0));
        if (ringAt(row + 1, 0).x == 0) {
            rings.insert(rings.end(), {ring + Ring(0, 1, 0), Ring(0, ring.y + 1, ring.z)});
        }
    }
    return rings;
}

float distanceToSegment(vec3 point, vec3 from, vec3 to) {
    const vec3 along = to - from;
    const float share = glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-6F);
    return glm::distance(point, from + along * std::clamp(share, 0.0F, 1.0F));
}

/// Keeps the ring that is farthest off, again and again, so it can stop at any count.
std::vector<Ring> simplified(const std::vector<Ring>& rings, std::size_t most) {
    std::vector<std::size_t> kept = {0, rings.size() - 1};
    while (kept.size() < most) {
        float worst = kept.size() < 4 ? 0 : kOutlineTolerance;
        std::size_t chosen = 0;
        for (std::size_t gap = 1; gap < kept.size(); ++gap) {
            for (std::size_t index = kept[gap - 1] + 1; index < kept[gap]; ++index) {
                const float off =
                    distanceToSegment(rings[index], rings[kept[gap - 1]], rings[kept[gap]]);
                chosen = off > worst ? index : chosen;
                worst = std::max(worst, off);
            }
        }
        if (chosen == 0) {
            break;
        }
        kept.insert(std::ranges::lower_bound(kept, chosen), chosen);
    }
    std::vector<Ring> result;
    result.reserve(kept.size());
    for (const std::size_t index : kept) {
        result.push_back(rings[index]);
    }
    return result;
}

}  // namespace

Sprite makeSolid(Image<Rgba8> picture, Solid solid, int thickness, int base) {
    const ivec2 span = spanOf(picture, 0, picture.height - 1);
    const float axis = static_cast<float>(span.x + span.y) / 2;
    Sprite sprite;
    sprite.relief = Image<Relief>(picture.width, picture.height);
    sprite.picture = std::move(picture);
    sprite.depth = solid == Solid::Revolve ? span.y - span.x : thickness;
    sprite.front = solid == Solid::Revolve ? std::min(sprite.depth / 2 + base, sprite.depth - 1)
                                           : thickness - 1;
    const ivec3 size = sprite.size();
    for (int y = 0; y < size.y; ++y) {
        for (int z = 0; z < size.z; ++z) {
            for (int x = 0; x < size.x; ++x) {
                sprite.slices.push_back(isInside(sprite, solid, axis, {x, y, z}) ? 255 : 0);
            }
        }
    }
    for (int row = 0; row < size.y; ++row) {
        for (int x = 0; x < size.x; ++x) {
            if (isDrawn(sprite.picture, x, row)) {
                sprite.relief.at(x, size.y - 1 - row).height =
                    static_cast<std::uint8_t>(heightShown(sprite, x, row));
            }
        }
    }
    return sprite;
}

Mesh meshFaces(const Sprite& sprite, Solid solid) {
    Mesh mesh;
    for (int axis = 0; axis < 3; ++axis) {
        for (int layer = 0; layer < sprite.size()[axis]; ++layer) {
            addLayer(mesh, sprite, solid, {axis, 1, layer});
            addLayer(mesh, sprite, solid, {axis, -1, layer});
        }
    }
    return mesh;
}

Mesh meshRound(const Sprite& sprite) {
    // Twelve sides and twelve rings between the poles make 288 triangles: the most for 16 x 16.
    const int sides = 8 + 4 * ((sprite.depth + 15) / 16);
    const std::size_t mostRings = 2 + std::max(sprite.picture.height * 3 / 4, 12);
    const std::vector<Ring> rings =
        simplified(outlineOf(sprite.picture, baseOf(sprite)), mostRings);
    Mesh mesh;
    for (const Ring ring : rings) {
        for (int side = 0; side <= sides; ++side) {
            const float angle = kTau * static_cast<float>(side % sides) / static_cast<float>(sides);
            const vec3 position(ring.z + ring.x * exact::sin(angle), ring.y,
                                static_cast<float>(sprite.depth) / 2 + ring.x * exact::cos(angle));
            const vec2 share =
                (vec2(position) + vec2(0, baseOf(sprite))) / vec2(sizeOf(sprite.picture));
            mesh.addVertex({.position = position, .uv = {share.x, 1 - share.y}});
        }
    }
    mesh.joinGrid(sides + 1, static_cast<int>(rings.size()));
    return creasedNormals(mesh, radians(60));
}

}  // namespace salt::kinds::sprite
