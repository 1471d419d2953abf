#include "common/cache/terrain/terrain.hpp"

#include <algorithm>

#include "common/cache/terrain/terrain_data.hpp"

namespace salt::inline cache {
namespace {

/// Between what `at` gives for the four texels round a place.
template <typename At>
auto blended(const TerrainData& data, vec2 place, const At& at) {
    const TerrainSheet& sheet = data.sheetAt(place);
    const vec2 last = sheet.points - 1;
    const vec2 point = glm::clamp((place - sheet.origin) / sheet.spacing, vec2(0), last);
    const vec2 cell = glm::min(glm::floor(point), last - 1.0F);
    const ivec2 texel = sheet.corner + ivec2(cell);
    // In this form, level ground gives its very height.
    const auto between = [](auto from, auto to, float share) { return from + (to - from) * share; };
    const auto row = [&](int down) {
        return between(at(texel + ivec2(0, down)), at(texel + ivec2(1, down)), point.x - cell.x);
    };
    return between(row(0), row(1), point.y - cell.y);
}

float distanceTo(const TerrainRoad& road, vec2 place) {
    float nearest = 1e30F;
    for (std::size_t index = 1; index < road.points.size(); ++index) {
        const vec2 from(road.points[index - 1].x, road.points[index - 1].z);
        const vec2 step = vec2(road.points[index].x, road.points[index].z) - from;
        const float share = glm::dot(place - from, step) / std::max(glm::dot(step, step), 1e-12F);
        const vec2 away = place - from - step * glm::clamp(share, 0.0F, 1.0F);
        nearest = std::min(nearest, glm::dot(away, away));
    }
    return std::sqrt(nearest) - road.width / 2;
}

float acrossShoulder(float away, float shoulder) {
    return glm::clamp(1 - away / std::max(shoulder, 1e-3F), 0.0F, 1.0F);
}

}  // namespace

float Terrain::height(vec2 place) const {
    return data_ ? blended(*data_, place, [&](ivec2 texel) { return data_->heightAt(texel); })
                 : level_;
}

vec3 Terrain::normal(vec2 place) const {
    if (!data_) {
        return {0, 1, 0};
    }
    const float step = data_->sheetAt(place).spacing;
    const auto fall = [&](vec2 way) { return height(place - way) - height(place + way); };
    return glm::normalize(vec3(fall({step, 0}), 2 * step, fall({0, step})));
}

bool Terrain::covers(vec2 place) const {
    if (!data_) {
        return true;
    }
    const TerrainSheet& widest = data_->sheets.back();
    const vec3 point(place.x, height(place), place.y);
    return glm::clamp(place, widest.origin, widest.end()) == place &&
           std::ranges::none_of(
               data_->holes, [&](const TerrainPlot& hole) { return hole.distanceTo(point) < 0; });
}

std::vector<std::string> Terrain::names() const {
    std::vector<std::string> names;
    if (data_) {
        std::ranges::transform(data_->coats, std::back_inserter(names), &TerrainCoat::layer);
        std::ranges::transform(data_->roads, std::back_inserter(names), &TerrainRoad::name);
        std::ranges::transform(data_->pads, std::back_inserter(names), &TerrainPlot::name);
    }
    std::erase(names, "");
    return names;
}

float Terrain::weight(std::string_view name, vec2 place) const {
    if (!data_ || name.empty()) {
        return 0;
    }
    for (std::size_t coat = 0; coat < data_->coats.size(); ++coat) {
        if (data_->coats[coat].layer == name) {
            return blended(*data_, place, [&](ivec2 at) { return data_->weightAt(coat, at); });
        }
    }
    if (const auto road = std::ranges::find(data_->roads, name, &TerrainRoad::name);
        road != data_->roads.end()) {
        return acrossShoulder(distanceTo(*road, place), road->shoulder);
    }
    const auto pad = std::ranges::find(data_->pads, name, &TerrainPlot::name);
    return pad == data_->pads.end() ? 0 : acrossShoulder(pad->distanceTo(place), pad->shoulder);
}

}  // namespace salt::inline cache
