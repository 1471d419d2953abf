#include "baker/kinds/terrain/holes.hpp"

#include <algorithm>

namespace salt::kinds::terrain {

HoleCutter::HoleCutter(const std::vector<TerrainPlot>& holes, const Area& area,
                       std::vector<Vertex>& vertices)
    : vertices_(vertices) {
    std::ranges::copy_if(holes, std::back_inserter(holes_), [&](const TerrainPlot& hole) {
        const vec2 centre(hole.centre.x, hole.centre.z);
        return area.distanceTo({centre, centre}) <= glm::length(hole.half) + hole.radius + 1;
    });
}

std::vector<std::uint32_t> HoleCutter::cut(const std::vector<std::uint32_t>& indices) {
    std::vector<std::uint32_t> kept;
    std::vector<std::uint32_t> polygon;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        polygon.clear();
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t from = indices[first + corner];
            const std::uint32_t to = indices[first + (corner + 1) % 3];
            const bool stays = isGround(vertices_[from].position);
            if (stays) {
                polygon.push_back(from);
            }
            if (stays != isGround(vertices_[to].position)) {
                polygon.push_back(stays ? crossing(from, to) : crossing(to, from));
            }
        }
        polygon.erase(std::unique(polygon.begin(), polygon.end()), polygon.end());
        if (polygon.size() > 1 && polygon.front() == polygon.back()) {
            polygon.pop_back();
        }
        for (std::size_t corner = 2; corner < polygon.size(); ++corner) {
            kept.insert(kept.end(), {polygon[0], polygon[corner - 1], polygon[corner]});
        }
    }
    return kept;
}

bool HoleCutter::isGround(vec3 point) const {
    return std::ranges::none_of(
        holes_, [&](const TerrainPlot& hole) { return hole.distanceTo(point) < 0; });
}

std::uint32_t HoleCutter::crossing(std::uint32_t ground, std::uint32_t gone) {
    const auto [known, isNew] = crossings_.try_emplace({ground, gone}, ground);
    const Vertex from = vertices_[ground];
    const Vertex to = vertices_[gone];
    float share = 0;
    for (int halvings = 1; isNew && halvings < 8; ++halvings) {
        const float further = share + 1 / static_cast<float>(1 << halvings);
        share = isGround(glm::mix(from.position, to.position, further)) ? further : share;
    }
    if (share > 0) {
        known->second = static_cast<std::uint32_t>(vertices_.size());
        vertices_.push_back({snapped(glm::mix(from.position, to.position, share)),
                             glm::normalize(glm::mix(from.normal, to.normal, share)),
                             glm::mix(from.uv, to.uv, share), from.colour, from.paint});
    }
    return known->second;
}

}  // namespace salt::kinds::terrain
