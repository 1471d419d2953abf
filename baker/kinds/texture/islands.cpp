#include "baker/kinds/texture/islands.hpp"

#include <algorithm>
#include <cmath>

#include "common/core/error.hpp"

namespace salt::kinds::texture {
namespace {

constexpr float kHalfDiagonal = 0.71F;
constexpr float kMostOverhang = 0.05F;  // of the tile
/// Bounds the time that a mesh with every triangle over the whole tile can take.
constexpr double kMostLayers = 256;

using Corners = std::array<vec2, 3>;

float cross(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// The weights of the triangle's point that is nearest to `point`.
vec3 nearestWeights(const Corners& corners, vec2 point) {
    const auto& [a, b, c] = corners;
    const vec3 weights = vec3(cross(b - point, c - point), cross(c - point, a - point),
                              cross(a - point, b - point)) /
                         cross(b - a, c - a);
    if (std::min({weights.x, weights.y, weights.z}) >= 0) {
        return weights;
    }
    vec3 best(1, 0, 0);
    for (int side = 0; side < 3; ++side) {
        const vec2 edge = corners[(side + 1) % 3] - corners[side];
        const float share =
            std::clamp(glm::dot(point - corners[side], edge) / glm::dot(edge, edge), 0.0F, 1.0F);
        vec3 onEdge(0);
        onEdge[side] = 1 - share;
        onEdge[(side + 1) % 3] = share;
        if (glm::distance(blend(corners, onEdge), point) <
            glm::distance(blend(corners, best), point)) {
            best = onEdge;
        }
    }
    return best;
}

/// The least and greatest x of the triangle within a texel of a row's centre.
vec2 spanAt(const Corners& corners, float y) {
    vec2 span(1e9F, -1e9F);
    for (int side = 0; side < 3; ++side) {
        const vec2 from = corners[side];
        const vec2 to = corners[(side + 1) % 3];
        if (from.y == to.y || std::max(from.y, to.y) < y - 1 || std::min(from.y, to.y) > y + 1) {
            continue;
        }
        for (const float level : {y - 1, y + 1}) {
            const float x =
                glm::mix(from.x, to.x, std::clamp((level - from.y) / (to.y - from.y), 0.0F, 1.0F));
            span = {std::min(span.x, x), std::max(span.y, x)};
        }
    }
    return span;
}

/// Spreads the islands over the whole image, so that no mip mixes in a background.
void pad(Image<Islands::Texel>& texels) {
    std::vector<std::uint32_t> queue;
    std::vector<bool> reached(texels.pixels.size());
    for (std::uint32_t at = 0; at < reached.size(); ++at) {
        if (texels.pixels[at].triangle >= 0) {
            texels.pixels[at].source = at;
            reached[at] = true;
            queue.push_back(at);
        }
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const auto from = static_cast<int>(queue[next]);
        for (const ivec2 step : {ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)}) {
            const ivec2 to = glm::clamp(ivec2(from % texels.width, from / texels.width) + step, 0,
                                        texels.width - 1);
            if (const int at = to.y * texels.width + to.x; !reached[at]) {
                reached[at] = true;
                texels.pixels[at].source = texels.pixels[from].source;
                queue.push_back(at);
            }
        }
    }
}

}  // namespace

Islands::Islands(const Shell& shell, int size, const std::string& name) : texels(size, size) {
    const auto side = static_cast<float>(size);
    const auto texelAt = [&](float x) { return static_cast<int>(std::clamp(x, 0.0F, side - 1)); };
    Image<float> distances(size, size, kHalfDiagonal);
    Image<std::uint8_t> layers(size, size);
    double area = 0;
    double tiles = 0;
    bool projected = false;
    for (std::size_t index = 0; index < shell.triangles.size() && !projected; ++index) {
        Corners corners = shell.triangles[index].uvs;
        const vec2 tile = glm::floor(blend(corners, vec3(1.0F / 3)));
        for (vec2& corner : corners) {
            const vec2 away = glm::abs(corner - tile - 0.5F);
            projected =
                projected || !(away.x <= 0.5F + kMostOverhang && away.y <= 0.5F + kMostOverhang);
            corner = (corner - tile) * side;
        }
        const auto& [a, b, c] = corners;
        const float covered = std::abs(cross(b - a, c - a)) / 2;
        if (projected || covered < 1e-12F) {
            continue;
        }
        area += shell.triangles[index].area;
        tiles += covered / side / side;
        projected = tiles > kMostLayers;
        for (int y = texelAt(std::min({a.y, b.y, c.y}) - 1);
             y <= texelAt(std::max({a.y, b.y, c.y}) + 1); ++y) {
            const vec2 span = spanAt(corners, static_cast<float>(y) + 0.5F);
            for (int x = texelAt(span.x - 1); x <= texelAt(span.y + 1); ++x) {
                const vec2 centre = vec2(x, y) + 0.5F;
                const vec3 weights = nearestWeights(corners, centre);
                const bool within = std::min({weights.x, weights.y, weights.z}) > 1e-4F;
                const float distance = within ? 0 : glm::distance(blend(corners, weights), centre);
                layers.at(x, y) =
                    static_cast<std::uint8_t>(std::min(layers.at(x, y) + (within ? 1 : 0), 2));
                if (distance < distances.at(x, y)) {
                    distances.at(x, y) = distance;
                    texels.at(x, y) = {static_cast<int>(index), weights};
                }
            }
        }
    }
    if (projected || tiles == 0) {
        fail(
            "{} is not unwrapped: its UVs {}. A texture can be baked on a model that has UVs of "
            "its own, with uvs = \"own\"",
            name, projected ? "repeat" : "cover no area");
    }
    metresPerTile = static_cast<float>(std::sqrt(area / tiles));
    overlap =
        static_cast<float>(std::ranges::count(layers.pixels, 2)) /
        std::max(side * side - static_cast<float>(std::ranges::count(layers.pixels, 0)), 1.0F);
    pad(texels);
}

}  // namespace salt::kinds::texture
