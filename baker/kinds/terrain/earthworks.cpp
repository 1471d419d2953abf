#include "baker/kinds/terrain/earthworks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "common/math/exact.hpp"

namespace salt::kinds::terrain {
namespace {

constexpr float kStride = 1;       // metres between a road's points
constexpr float kRoundedOver = 8;  // metres, over which a road's grade changes
/// Cells by which what is level reaches past the edge, as the ground slopes within a cell.
constexpr float kPadOverlap = 1.42F;
constexpr float kRoadOverlap = 0.7F;

vec2 planOf(vec3 point) {
    return {point.x, point.z};
}

/// [x, z] or [x, y, z].
vec2 planOf(const Value& point) {
    return {point.items().front().number(), point.items().back().number()};
}

std::optional<float> heightOf(const Value& point) {
    return point.items().size() == 3 ? std::optional(point.items()[1].number()) : std::nullopt;
}

TerrainPlot readPlot(const std::string& name, const Value& table,
                     const std::vector<Sheet>& sheets) {
    const vec2 place = planOf(table["at"]);
    const float height = heightOf(table["at"]).value_or(heightAt(sheets, place));
    const float yaw = radians(table["yaw"].number());
    const float radius = table.has("radius") ? table["radius"].number() : 0;
    const vec2 half = table.has("size") ? table["size"].vec2() / 2.0F : vec2(radius);
    const float corner = std::min({radius, half.x, half.y});
    return {
        .name = name,
        .centre = {place.x, std::round(height / kTerrainHeightStep) * kTerrainHeightStep, place.y},
        .half = half - corner,
        .radius = corner,
        .right = {exact::cos(yaw), -exact::sin(yaw)},
        .shoulder = table.has("shoulder") ? table["shoulder"].number() : 0,
        .height = table.has("height") ? table["height"].number() : 0};
}

/// A point of a road on its way to a height.
struct Stake {
    vec2 place;
    std::optional<float> given;   ///< the height that it must have
    std::optional<float> graded;  ///< between two points that both have one
};

/// Centripetal, so that it makes no loop between points that lie close together.
std::vector<Stake> stakeOut(const std::vector<Value>& points) {
    std::vector<Stake> stakes;
    for (std::size_t index = 0; index + 1 < points.size(); ++index) {
        const vec2 from = planOf(points[index]);
        const vec2 to = planOf(points[index + 1]);
        const float span = std::sqrt(glm::distance(from, to));
        const auto tangent = [&](vec2 before, vec2 at, vec2 after) {
            const float in = std::sqrt(glm::distance(before, at));
            const float out = std::sqrt(glm::distance(at, after));
            return ((at - before) / in - (after - before) / (in + out) + (after - at) / out) * span;
        };
        const vec2 leaves = index > 0 ? tangent(planOf(points[index - 1]), from, to) : to - from;
        const vec2 arrives =
            index + 2 < points.size() ? tangent(from, to, planOf(points[index + 2])) : to - from;
        const auto curve = [&](float t) {
            return from + (to - from) * (t * t * (3 - 2 * t)) +
                   (leaves * (1 - t) - arrives * t) * (t * (1 - t));
        };
        const int steps = static_cast<int>(span * span / kStride) + 1;
        std::vector<float> runs = {0};
        const auto at = [&](int step) {
            return curve(static_cast<float>(step) / static_cast<float>(steps));
        };
        for (int step = 0; step < steps; ++step) {
            runs.push_back(runs.back() + glm::distance(at(step), at(step + 1)));
        }
        const std::optional<float> low = heightOf(points[index]);
        const std::optional<float> high = heightOf(points[index + 1]);
        for (int step = 0; step < steps; ++step) {
            Stake& stake = stakes.emplace_back(Stake{at(step), step == 0 ? low : std::nullopt});
            if (low && high) {
                stake.graded = glm::mix(*low, *high, runs[step] / runs.back());
            }
        }
    }
    const std::optional<float> last = heightOf(points.back());
    stakes.push_back({planOf(points.back()), last, last});
    return stakes;
}

/// Over a tent of about this length. The ends stay, and so does a steady grade.
std::vector<float> evenedOut(std::vector<float> heights, float length) {
    const int last = static_cast<int>(heights.size()) - 1;
    const int radius = std::min(static_cast<int>(length / kStride / 4), last);
    for (int pass = 0; pass < 2; ++pass) {
        const std::vector<float> rough = heights;
        for (int index = 0; index <= last; ++index) {
            double sum = 0;
            for (int at = index - radius; at <= index + radius; ++at) {
                const int end = std::clamp(at, 0, last);
                sum += 2.0 * rough[end] - rough[2 * end - at];
            }
            heights[index] = static_cast<float>(sum / (2 * radius + 1));
        }
    }
    return heights;
}

/// Adds what it takes to meet each given height, in a straight line from one to the next.
void meetGiven(std::vector<float>& heights, const std::vector<Stake>& stakes) {
    const auto lackAt = [&](std::size_t at) {
        return stakes[at].given.value_or(heights[at]) - heights[at];
    };
    std::size_t from = 0;
    for (std::size_t to = 1; to < stakes.size(); ++to) {
        if (stakes[to].given || to + 1 == stakes.size()) {
            const vec2 lack(lackAt(from), lackAt(to));
            for (std::size_t at = from; at < to; ++at) {
                heights[at] += glm::mix(
                    lack.x, lack.y, static_cast<float>(at - from) / static_cast<float>(to - from));
            }
            from = to;
        }
    }
    heights.back() += lackAt(from);
}

/// Of the pad or the road that lies there already.
std::optional<float> madeHeightAt(const TerrainData& terrain, vec2 place) {
    for (const TerrainPlot& pad : terrain.pads) {
        if (pad.distanceTo(place) <= kStride) {
            return pad.centre.y;
        }
    }
    for (const TerrainRoad& road : terrain.roads) {
        float nearest = road.width / 2 + kStride;
        std::optional<float> height;
        for (std::size_t at = 0; at < road.points.size();) {
            const float away = glm::distance(planOf(road.points[at]), place);
            if (away < nearest) {
                nearest = away;
                height = road.points[at].y;
            }
            at += 1 + static_cast<std::size_t>((away - nearest) / (2 * kStride));
        }
        if (height) {
            return height;
        }
    }
    return std::nullopt;
}

TerrainRoad readRoad(const std::string& name, const Value& table, const std::vector<Sheet>& sheets,
                     const TerrainData& terrain) {
    std::vector<Stake> stakes = stakeOut(table["points"].items());
    std::vector<float> heights;
    for (Stake& stake : stakes) {
        heights.push_back(heightAt(sheets, stake.place));
        if (!stake.given && !stake.graded) {
            stake.given = madeHeightAt(terrain, stake.place);
        }
    }
    heights = evenedOut(std::move(heights), table["evening"].number());
    meetGiven(heights, stakes);
    for (std::size_t at = 0; at < stakes.size(); ++at) {
        heights[at] = stakes[at].graded.value_or(heights[at]);
    }
    heights = evenedOut(std::move(heights), kRoundedOver);
    meetGiven(heights, stakes);
    TerrainRoad road{name, {}, table["width"].number(), table["shoulder"].number()};
    for (std::size_t at = 0; at < stakes.size(); ++at) {
        road.points.emplace_back(stakes[at].place.x, heights[at], stakes[at].place.y);
    }
    return road;
}

template <typename Visit>
void forEachIn(const Grid& grid, const Area& area, const Visit& visit) {
    const ivec2 first = glm::clamp(glm::ceil(grid.pointAt(area.min)), vec2(0), vec2(grid.points));
    const ivec2 last =
        glm::clamp(glm::floor(grid.pointAt(area.max)), vec2(-1), vec2(grid.points - 1));
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            visit(ivec2(x, y));
        }
    }
}

/// How hard it draws the ground, which itself has 1, to its own height.
float pullAt(float away, float shoulder, float hardest) {
    const float share = 1 - glm::smoothstep(0.0F, shoulder, away);
    return share / (1 - share + 1 / hardest);
}

}  // namespace

void survey(const Value& params, const std::vector<Sheet>& sheets, TerrainData& terrain) {
    for (const auto& [section, plots] :
         {std::pair("pad", &terrain.pads), std::pair("hole", &terrain.holes)}) {
        for (const std::string& name : params[section].keys()) {
            plots->push_back(readPlot(name, params[section][name], sheets));
        }
    }
    // Those that follow the ground come last, so that they meet the rest.
    const Value& roads = params["road"];
    std::vector<std::string> names = roads.keys();
    std::ranges::stable_partition(names, [&](const std::string& name) {
        return std::ranges::all_of(roads[name]["points"].items(),
                                   [](const Value& point) { return heightOf(point).has_value(); });
    });
    for (const std::string& name : names) {
        terrain.roads.push_back(readRoad(name, roads[name], sheets, terrain));
    }
    std::ranges::sort(terrain.roads, {}, &TerrainRoad::name);
}

std::vector<std::string> findOddities(const TerrainData& terrain, const Area& whole) {
    std::vector<std::string> warnings;
    const auto isOff = [&](vec3 point, float reach) {
        return whole.distanceTo({planOf(point), planOf(point)}) > reach;
    };
    for (const auto& [kind, plots] :
         {std::pair("pad", &terrain.pads), std::pair("hole", &terrain.holes)}) {
        for (const TerrainPlot& plot : *plots) {
            if (isOff(plot.centre, glm::length(plot.half) + plot.radius)) {
                warnings.push_back(fmt::format("{} '{}' lies off the terrain", kind, plot.name));
            }
        }
    }
    for (const TerrainRoad& road : terrain.roads) {
        const auto steep = std::ranges::adjacent_find(road.points, [](vec3 from, vec3 to) {
            return std::abs(to.y - from.y) > glm::distance(planOf(from), planOf(to));
        });
        if (std::ranges::all_of(road.points,
                                [&](vec3 point) { return isOff(point, road.width); })) {
            warnings.push_back(fmt::format("road '{}' lies off the terrain", road.name));
        } else if (steep != road.points.end()) {
            warnings.push_back(
                fmt::format("road '{}' is steeper than 45 degrees at [{:.1f}, {:.1f}]", road.name,
                            steep->x, steep->z));
        }
    }
    return warnings;
}

void flatten(Sheet& sheet, const TerrainData& terrain) {
    Image<glm::dvec2> pulls(sheet.points.x, sheet.points.y, {0, 1});
    const auto pull = [&](ivec2 at, float height, double strength) {
        pulls.at(at.x, at.y) +=
            glm::dvec2(double{height} - sheet.heights.at(at.x, at.y), 1) * strength;
    };
    const float cell = sheet.spacing();
    for (const TerrainRoad& road : terrain.roads) {
        const float shoulder = std::max(road.shoulder, cell);
        const float overlap = kRoadOverlap * cell;
        forEachBeside(road, sheet, overlap + shoulder, [&](ivec2 at, const Roadside& side) {
            pull(at, side.height, pullAt(side.away - overlap, shoulder, 1e4F));
        });
    }
    for (const TerrainPlot& pad : terrain.pads) {
        const float shoulder = std::max(pad.shoulder, cell);
        const float overlap = kPadOverlap * cell;
        forEachBeside(pad, sheet, overlap + shoulder, [&](ivec2 at, float away) {
            pull(at, pad.centre.y, pullAt(away - overlap, shoulder, 1e10F));
        });
    }
    for (std::size_t index = 0; index < sheet.count(); ++index) {
        const glm::dvec2 sum = pulls.pixels[index];
        float& height = sheet.heights.pixels[index];
        height = static_cast<float>(height + sum.x / sum.y);
        sheet.flow.pixels[index] /= static_cast<float>(sum.y);
        sheet.deposit.pixels[index] /= static_cast<float>(sum.y);
    }
}

// Each step of the road has the wedge between the lines that halve its two bends.
void forEachBeside(const TerrainRoad& road, const Grid& grid, float reach,
                   const std::function<void(ivec2, const Roadside&)>& visit) {
    const int last = static_cast<int>(road.points.size()) - 1;
    const auto placeOf = [&](int index) { return planOf(road.points[std::clamp(index, 0, last)]); };
    const auto headingAt = [&](int index) {
        const vec2 step = placeOf(index + 1) - placeOf(index - 1);
        return step / std::max(glm::length(step), 1e-9F);
    };
    const float furthest = road.width / 2 + reach;
    float run = 0;
    // The first turn and the last are the round ends.
    for (int index = -1; index <= last; ++index) {
        const int first = std::max(index, 0);
        const int second = std::min(index + 1, last);
        const vec2 from = placeOf(first);
        const vec2 to = placeOf(second);
        const vec2 leaves = headingAt(first);
        const vec2 arrives = headingAt(second);
        const float length = glm::distance(from, to);
        const Area area{glm::min(from, to) - furthest, glm::max(from, to) + furthest};
        forEachIn(grid, area, [&](ivec2 at) {
            const vec2 place = grid.placeOf(at);
            const float past = glm::dot(place - from, leaves);
            const float before = glm::dot(to - place, arrives);
            if ((index >= 0 && past < 0) || (index < last && before <= 0)) {
                return;
            }
            const float share = first == second ? 0 : past / (past + before);
            const vec2 offset = place - glm::mix(from, to, share);
            const float across = leaves.x * offset.y - leaves.y * offset.x;
            const float away = glm::length(offset);
            if (away < furthest) {
                visit(at, {.along = run + (first == second ? past : share * length),
                           .across = first == second ? across : std::copysign(away, across),
                           .away = away - road.width / 2,
                           .height = glm::mix(road.points[first].y, road.points[second].y, share)});
            }
        });
        run += length;
    }
}

void forEachBeside(const TerrainPlot& plot, const Grid& grid, float reach,
                   const std::function<void(ivec2, float away)>& visit) {
    const float furthest = glm::length(plot.half) + plot.radius + reach;
    forEachIn(grid, {planOf(plot.centre) - furthest, planOf(plot.centre) + furthest},
              [&](ivec2 at) {
                  if (const float away = plot.distanceTo(grid.placeOf(at)); away < reach) {
                      visit(at, away);
                  }
              });
}

float lengthOf(const TerrainRoad& road) {
    float length = 0;
    for (std::size_t index = 1; index < road.points.size(); ++index) {
        length += glm::distance(planOf(road.points[index - 1]), planOf(road.points[index]));
    }
    return length;
}

}  // namespace salt::kinds::terrain
