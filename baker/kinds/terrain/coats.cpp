#include "baker/kinds/terrain/coats.hpp"

#include <algorithm>

#include "baker/kinds/terrain/earthworks.hpp"
#include "baker/kinds/terrain/terrain_schema.hpp"
#include "common/math/exact.hpp"
#include "common/math/random.hpp"

namespace salt::kinds::terrain {
namespace {

/// To each side of an edge, over which a road or a pad gives way. Less would show the grid.
constexpr float kEdgeCells = 1.2F;
constexpr float kRaggedCells = 9;
constexpr float kBesideRoads = 8;  // metres, for which their coordinates are kept

/// One of the measures by which a layer is placed.
struct Measure {
    const char* key;
    vec2 limits;  ///< a range that reaches one of these has no edge there
    float width;  ///< to each side of an edge
};

constexpr std::array<Measure, 4> kMeasures = {{{"slope", {0, 90}, 7},
                                               {"height", {-kHighest, kHighest}, 0.8F},
                                               {"flow", {0, 1}, 0.15F},
                                               {"deposit", {0, 100}, 0.06F}}};

float ramp(float from, float width) {
    return glm::clamp(0.5F + 0.5F * from / width, 0.0F, 1.0F);
}

class Layer {
  public:
    Layer(const Value& table, const Paints& paints, float spacing, std::uint32_t patchSeed)
        : mask_(table.has("mask") ? &paints.masks.at(table["mask"].text()) : nullptr),
          cover_(table["cover"].number()),
          patch_(table["patch"].number()),
          blend_(table["blend"].number()),
          ragged_(table["ragged"].number()),
          spacing_(spacing),
          seed_(patchSeed) {
        // As the noise is spread: see fbmAt.
        const float share = glm::clamp(cover_, 1e-4F, 1 - 1e-4F);
        patchLevel_ = 0.23F * exact::log((1 - share) / share);
        for (std::size_t index = 0; index < kMeasures.size(); ++index) {
            if (const Value* range = table.find(kMeasures[index].key)) {
                ranges_.emplace_back(index, range->vec2());
            }
        }
    }

    /// `rise` is that of the ground within a cell.
    float coverAt(ivec2 at, vec2 place, vec4 measures, float rise, float wander) const {
        float cover = mask_ != nullptr ? mask_->at(at.x, at.y) : 1;
        for (const auto& [index, range] : ranges_) {
            const Measure& measure = kMeasures[index];
            // An edge near a limit is narrower, so that what lies at the limit is on one side of
            // it.
            const auto within = [&](float edge, float sense) {
                const float room = std::min(edge - measure.limits.x, measure.limits.y - edge);
                const float width = std::min(measure.width, room / 2);
                const float least = index == 1 ? rise : 0;
                return room <= 0 ? 1
                                 : ramp(sense * (measures[static_cast<int>(index)] - edge) +
                                            wander * ragged_ * width,
                                        std::max(width * blend_, least));
            };
            cover *= within(range.x, 1) * within(range.y, -1);
        }
        if (cover > 0 && cover_ < 1) {
            // Patches smaller than a cell would only flicker.
            const float size = std::max(patch_, 3 * spacing_);
            const float width = std::max(0.22F * blend_, 1.5F * spacing_ / size);
            cover *= ramp(fbmAt(place / size, 4, seed_) - patchLevel_, width);
        }
        return cover;
    }

  private:
    std::vector<std::pair<std::size_t, vec2>> ranges_;
    const Field* mask_;
    float cover_;
    float patch_;
    float patchLevel_;
    float blend_;
    float ragged_;
    float spacing_;
    std::uint32_t seed_;
};

void lay(std::vector<Field>& weights, std::size_t coat, ivec2 at, float cover) {
    for (Field& weight : weights) {
        weight.at(at.x, at.y) *= 1 - cover;
    }
    weights[coat].at(at.x, at.y) += cover;
}

void layLayers(Coating& coating, const Sheet& sheet, const Paints& paints,
               const TerrainData& terrain, const Value& params, std::uint32_t seed) {
    std::vector<Layer> layers;
    for (const TerrainCoat& coat : terrain.coats) {
        if (!coat.layer.empty()) {
            layers.emplace_back(params["layer"][coat.layer], paints, sheet.spacing(),
                                deriveSeed(seed, coat.layer));
        }
    }
    forEachPoint(sheet.points, [&](ivec2 at) {
        const float upright = normalAt(sheet, at).y;
        const vec4 measures(exact::acos(upright) / radians(1), sheet.heights.at(at.x, at.y),
                            sheet.flow.at(at.x, at.y), sheet.deposit.at(at.x, at.y));
        const float rise =
            sheet.spacing() * std::sqrt(std::max(1 - upright * upright, 0.0F)) / upright;
        // One for all layers, so that two with the same range have the same edge.
        const float wander =
            fbmAt(sheet.placeOf(at) / (kRaggedCells * sheet.spacing()), 3, deriveSeed(seed, 1));
        // The lowest takes all that is left.
        float left = 1;
        for (std::size_t layer = layers.size(); layer-- > 0 && left > 0;) {
            const float cover =
                layer == 0 ? 1
                           : layers[layer].coverAt(at, sheet.placeOf(at), measures, rise, wander);
            coating.weights[layer].at(at.x, at.y) = left * cover;
            left *= 1 - cover;
        }
    });
}

void layWorks(Coating& coating, const Sheet& sheet, const TerrainData& terrain,
              const Value& params) {
    const float edge = kEdgeCells * sheet.spacing();
    const auto numberOf = [&](const Value& table, bool isRoad) {
        return static_cast<std::size_t>(std::ranges::find(terrain.coats, coatOf(table, isRoad)) -
                                        terrain.coats.begin());
    };
    for (const TerrainPlot& pad : terrain.pads) {
        if (const Value& table = params["pad"][pad.name]; table.has("material")) {
            const std::size_t coat = numberOf(table, false);
            forEachBeside(pad, sheet, edge, [&](ivec2 at, float away) {
                lay(coating.weights, coat, at, ramp(-away, edge));
            });
        }
    }
    // The wider road runs through a junction.
    std::vector<TerrainRoad> roads = terrain.roads;
    std::ranges::stable_sort(roads, {}, &TerrainRoad::width);
    Field nearest;
    for (const TerrainRoad& road : roads) {
        const Value& table = params["road"][road.name];
        if (!table.has("material")) {
            continue;
        }
        if (nearest.pixels.empty()) {
            nearest = Field(sheet.points.x, sheet.points.y, 1e30F);
            coating.roads = {sheet.points.x, sheet.points.y, vec2(0)};
        }
        const std::size_t coat = numberOf(table, true);
        forEachBeside(road, sheet, 2.5F * edge, [&](ivec2 at, const Roadside& side) {
            lay(coating.weights, coat, at, ramp(-side.away, edge));
            if (float& known = nearest.at(at.x, at.y); std::max(side.away, 0.0F) <= known) {
                known = std::max(side.away, 0.0F);
                coating.roads.at(at.x, at.y) = {side.across,
                                                side.along + road.width + kBesideRoads};
            }
        });
    }
}

/// Hollows are darker and ridges paler, and over that the colour drifts between warm and cool.
void shade(Coating& coating, const Sheet& sheet, const Paints& paints, float variation,
           std::uint32_t seed) {
    constexpr float kDriftSize = 70;  // metres
    const Field near = blurred(sheet.heights, 1);
    const Field far = blurred(sheet.heights, 4);
    forEachPoint(sheet.points, [&](ivec2 at) {
        const float height = sheet.heights.at(at.x, at.y);
        const float proud =
            normalAt(sheet, at).y / sheet.spacing() *
            (1.3F * (height - near.at(at.x, at.y)) + 0.3F * (height - far.at(at.x, at.y)));
        coating.openness.at(at.x, at.y) = glm::clamp(1 + proud, 0.45F, 1.0F);
        const vec2 place = sheet.placeOf(at) / kDriftSize;
        const float paler = 0.45F * fbmAt(place, 5, seed) + 0.5F * glm::clamp(proud, -0.5F, 0.4F) -
                            0.3F * sheet.flow.at(at.x, at.y);
        const vec3 drift =
            1.0F + variation * (paler + fbmAt(place, 3, ~seed) * vec3(0.2F, 0.02F, -0.22F));
        const vec3 tint =
            drift * (paints.tints.pixels.empty() ? vec3(1) : paints.tints.at(at.x, at.y));
        for (int channel = 0; channel < 3; ++channel) {
            coating.tint[channel].at(at.x, at.y) = tint[channel];
        }
    });
}

}  // namespace

Coating coat(const Sheet& sheet, const Paints& paints, const TerrainData& terrain,
             const Value& params, std::uint32_t seed) {
    const Field blank(sheet.points.x, sheet.points.y);
    Coating coating{std::vector(terrain.coats.size(), blank), {blank, blank, blank}, blank};
    layLayers(coating, sheet, paints, terrain, params, seed);
    layWorks(coating, sheet, terrain, params);
    shade(coating, sheet, paints, params["variation"].number(), deriveSeed(seed, "drift"));
    return coating;
}

vec2 roadSpanOf(const TerrainData& terrain) {
    vec2 span(1);
    for (const TerrainRoad& road : terrain.roads) {
        span = glm::max(span, vec2(0, lengthOf(road)) + 2 * (road.width + kBesideRoads));
    }
    return span;
}

}  // namespace salt::kinds::terrain
