#include "baker/kinds/terrain/tiles.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "baker/kinds/terrain/earthworks.hpp"
#include "baker/kinds/terrain/holes.hpp"
#include "baker/kinds/terrain/triangulation.hpp"
#include "baker/kit/geometry/triangle_order.hpp"
#include "common/cache/level/level.hpp"

namespace salt::kinds::terrain {
namespace {

constexpr int kTileCells = 64;
constexpr int kLevels = 5;
constexpr float kLevelRatio = 2.5F;
constexpr float kPixelAngle = 0.0015F;
/// Props stand on pads, and the eye runs along roads, so errors there count for more.
constexpr float kPadCare = 12;
constexpr float kRoadCare = 2;
constexpr float kLeastLeaning = 0.3F;

struct Tile {
    std::size_t sheet = 0;
    ivec2 first{0};
    ivec2 last{0};
    float tolerance = 0;
};

/// What the tiles of one sheet share.
struct Plan {
    Field leanings;
    Image<std::uint8_t> pinned;  ///< the points that every level of detail has
};

/// With more between the `stops`, about a tile apart, at points that the next sheet has too.
std::vector<int> cutsThrough(std::vector<int> stops) {
    stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
    std::vector<int> cuts;
    for (std::size_t index = 0; index + 1 < stops.size(); ++index) {
        const int length = stops[index + 1] - stops[index];
        const int count = (length + kTileCells - 1) / kTileCells;
        for (int cut = 0; cut < count; ++cut) {
            cuts.push_back(stops[index] + length * cut / count / 2 * 2);
        }
    }
    cuts.push_back(stops.back());
    return cuts;
}

class Tiler {
  public:
    Tiler(const std::vector<Sheet>& sheets, const TerrainData& terrain, const Area& play,
          float tolerance)
        : sheets_(sheets), terrain_(terrain), play_(play), tolerance_(tolerance) {
        for (std::size_t index = 0; index < sheets.size(); ++index) {
            plans_.push_back(planOf(sheets[index]));
            cut(index);
        }
        for (std::size_t index = sheets.size(); index-- > 0;) {
            pinRims(index);
        }
    }

    const std::vector<Tile>& tiles() const { return tiles_; }

    Primitive build(const Tile& tile) const {
        const Sheet& sheet = sheets_[tile.sheet];
        const Plan& plan = plans_[tile.sheet];
        Triangulation mesh(sheet.heights, plan.leanings, sheet.spacing(), tile.first, tile.last);
        for (int y = tile.first.y; y <= tile.last.y; ++y) {
            for (int x = tile.first.x; x <= tile.last.x; ++x) {
                if (plan.pinned.at(x, y) != 0) {
                    mesh.insert({x, y});
                }
            }
        }
        std::vector<std::pair<float, std::vector<std::uint32_t>>> levels(kLevels);
        for (float error = tile.tolerance; auto& level : levels) {
            level.first = std::exchange(error, error * kLevelRatio);
        }
        for (auto level = levels.rbegin(); level != levels.rend(); ++level) {
            mesh.refine(level->first);
            level->second = mesh.indices();
        }
        std::vector<Vertex> vertices;
        for (const ivec2 point : mesh.points()) {
            const vec2 place = sheet.placeOf(point);
            vertices.push_back({snapped({place.x, sheet.heights.at(point.x, point.y), place.y}),
                                normalAt(sheet, point),
                                vec2(terrain_.sheets[tile.sheet].corner + point) + 0.5F,
                                {255, 255, 255, 255},
                                {255, 255, 255, 0}});
        }
        HoleCutter cutter(terrain_.holes, {sheet.placeOf(tile.first), sheet.placeOf(tile.last)},
                          vertices);
        for (auto& [error, indices] : levels) {
            indices = cutter.cut(indices);
        }
        return inOrderOfUse(vertices, levels);
    }

  private:
    /// That order packs best. Leaves out a level that saves too little.
    static Primitive inOrderOfUse(
        const std::vector<Vertex>& vertices,
        std::vector<std::pair<float, std::vector<std::uint32_t>>>& levels) {
        constexpr std::uint32_t kUnused = UINT32_MAX;
        std::vector<std::uint32_t> numbers(vertices.size(), kUnused);
        std::vector<Vertex> used;
        Primitive primitive;
        std::size_t before = SIZE_MAX;
        for (auto& [error, indices] : levels) {
            if (indices.size() >= before / 4 * 3) {
                continue;
            }
            geometry::orderTriangles(indices, vertices.size());
            for (std::uint32_t& index : indices) {
                if (numbers[index] == kUnused) {
                    numbers[index] = static_cast<std::uint32_t>(used.size());
                    primitive.bounds.add(used.emplace_back(vertices[index]).position);
                }
                index = numbers[index];
            }
            if (std::exchange(before, indices.size()) == SIZE_MAX) {
                primitive.indices = std::move(indices);
            } else {
                primitive.lods.push_back({std::move(indices), error});
            }
        }
        primitive.vertices = std::move(used);
        return primitive;
    }

    float toleranceIn(const Sheet& sheet, ivec2 first, ivec2 last) const {
        return std::max(tolerance_, kPixelAngle * play_.distanceTo(
                                                      {sheet.placeOf(first), sheet.placeOf(last)}));
    }

    Plan planOf(const Sheet& sheet) const {
        Plan plan{{sheet.points.x, sheet.points.y}, {sheet.points.x, sheet.points.y}};
        forEachPoint(sheet.points, [&](ivec2 at) {
            plan.leanings.at(at.x, at.y) = std::max(normalAt(sheet, at).y, kLeastLeaning);
        });
        const float reach = 1.42F * sheet.spacing();
        for (const TerrainRoad& road : terrain_.roads) {
            forEachBeside(road, sheet, 0, [&](ivec2 at, const Roadside&) {
                plan.leanings.at(at.x, at.y) = kRoadCare;
            });
        }
        for (const TerrainPlot& pad : terrain_.pads) {
            forEachBeside(pad, sheet, reach,
                          [&](ivec2 at, float) { plan.leanings.at(at.x, at.y) = kPadCare; });
        }
        for (const TerrainPlot& hole : terrain_.holes) {
            forEachBeside(hole, sheet, reach,
                          [&](ivec2 at, float) { plan.pinned.at(at.x, at.y) = 1; });
        }
        return plan;
    }

    /// In this sheet's points: the first and the last of the one within it.
    std::pair<ivec2, ivec2> innerOf(std::size_t index) const {
        if (index == 0) {
            return {ivec2(0), ivec2(0)};
        }
        const Sheet& inner = sheets_[index - 1];
        const ivec2 first = inner.first / 2 - sheets_[index].first;
        return {first, first + inner.points / 2};
    }

    void cut(std::size_t index) {
        const Sheet& sheet = sheets_[index];
        const auto [innerFirst, innerLast] = innerOf(index);
        std::array<std::vector<int>, 2> cuts;
        for (int axis = 0; axis < 2; ++axis) {
            cuts[axis] =
                cutsThrough({0, innerFirst[axis], innerLast[axis], sheet.points[axis] - 1});
        }
        for (std::size_t row = 1; row < cuts[1].size(); ++row) {
            for (std::size_t column = 1; column < cuts[0].size(); ++column) {
                const ivec2 first(cuts[0][column - 1], cuts[1][row - 1]);
                const ivec2 last(cuts[0][column], cuts[1][row]);
                if (glm::max(first, innerFirst) != first || glm::min(last, innerLast) != last) {
                    tiles_.push_back({index, first, last, toleranceIn(sheet, first, last)});
                }
            }
        }
    }

    /// Between two pinned points of a row or a column, by Douglas and Peucker's method.
    void pinSpan(std::size_t index, ivec2 from, ivec2 to) {
        const Sheet& sheet = sheets_[index];
        Plan& plan = plans_[index];
        const ivec2 step = glm::sign(to - from);
        const int length = to.x - from.x + to.y - from.y;
        float worst = toleranceIn(sheet, from, to);
        int cut = 0;
        for (int along = 1; along < length; ++along) {
            const ivec2 at = from + step * along;
            const float straight =
                glm::mix(sheet.heights.at(from.x, from.y), sheet.heights.at(to.x, to.y),
                         static_cast<float>(along) / static_cast<float>(length));
            const float error = plan.pinned.at(at.x, at.y) != 0
                                    ? 1e30F
                                    : std::abs(sheet.heights.at(at.x, at.y) - straight) *
                                          plan.leanings.at(at.x, at.y);
            if (error > worst) {
                worst = error;
                cut = along;
            }
        }
        if (cut > 0) {
            const ivec2 at = from + step * cut;
            plan.pinned.at(at.x, at.y) = 1;
            pinSpan(index, from, at);
            pinSpan(index, at, to);
        }
    }

    /// Whether both lie on one of its sides past which the next sheet goes on.
    bool isOnSeam(std::size_t index, ivec2 from, ivec2 to) const {
        if (index + 1 == sheets_.size()) {
            return false;
        }
        const auto [first, last] = innerOf(index + 1);
        const auto onAxis = [&](int axis) {
            return from[axis] == to[axis] && ((from[axis] == 0 && first[axis] > 0) ||
                                              (from[axis] + 1 == sheets_[index].points[axis] &&
                                               last[axis] + 1 < sheets_[index + 1].points[axis]));
        };
        return onAxis(0) || onAxis(1);
    }

    /// The next sheet must have its own already. It alone says which points a seam has.
    void pinRims(std::size_t index) {
        Image<std::uint8_t>& pinned = plans_[index].pinned;
        for (int y = 0; y < pinned.height; ++y) {
            for (int x = 0; x < pinned.width; ++x) {
                if (isOnSeam(index, {x, y}, {x, y})) {
                    const ivec2 outer = innerOf(index + 1).first + ivec2(x, y) / 2;
                    pinned.at(x, y) =
                        x % 2 + y % 2 == 0 ? plans_[index + 1].pinned.at(outer.x, outer.y) : 0;
                }
            }
        }
        for (const Tile& tile : tiles_) {
            for (const ivec2 corner : cornersOf(tile)) {
                if (tile.sheet == index) {
                    pinned.at(corner.x, corner.y) = 1;
                } else if (tile.sheet + 1 == index && isOnSeam(tile.sheet, corner, corner)) {
                    const ivec2 at = innerOf(index).first + corner / 2;
                    pinned.at(at.x, at.y) = 1;
                }
            }
        }
        for (const Tile& tile : tiles_) {
            const std::array<ivec2, 4> corners = cornersOf(tile);
            for (const auto& [from, to] : {std::pair(0, 1), {0, 2}, {1, 3}, {2, 3}}) {
                if (tile.sheet == index && !isOnSeam(index, corners[from], corners[to])) {
                    pinSpan(index, corners[from], corners[to]);
                }
            }
        }
    }

    static std::array<ivec2, 4> cornersOf(const Tile& tile) {
        return {tile.first, {tile.last.x, tile.first.y}, {tile.first.x, tile.last.y}, tile.last};
    }

    const std::vector<Sheet>& sheets_;
    const TerrainData& terrain_;
    Area play_;
    float tolerance_;
    std::vector<Plan> plans_;
    std::vector<Tile> tiles_;
};

}  // namespace

Model makeTiles(const std::vector<Sheet>& sheets, const TerrainData& terrain, const Area& play,
                float tolerance) {
    const Tiler tiler(sheets, terrain, play, tolerance);
    Model model{.nodes = std::vector<Node>(tiler.tiles().size()),
                .materials = {{.name = "terrain"}}};
    parallelFor(model.nodes.size(), [&](std::size_t index) {
        model.nodes[index] = {.name = fmt::format("terrain.{}", index + 1),
                              .primitives = {tiler.build(tiler.tiles()[index])},
                              .extras = nodeExtras(NodeRole::Terrain)};
    });
    std::erase_if(model.nodes, [](const Node& node) { return node.primitives[0].indices.empty(); });
    return model;
}

}  // namespace salt::kinds::terrain
