#include "baker/kinds/light/leaks.hpp"

#include <algorithm>
#include <bitset>

#include "baker/base/parallel.hpp"

namespace salt::kinds::light {
namespace {

constexpr float kNoWall = ProbeGrid::kNoWall;
/// Probes that differ less than this are blended even across a wall, as the step between cells with
/// and without one would show more than the leak.
constexpr float kLeakRatio = 3;
constexpr float kUnnoticed = 1.6F;  // times too dark
constexpr float kLeakWeight = 3;    // daylight in a dark room shows more than a shadow outside
constexpr float kVoxelsOffSurface = 1.2F;  // as the player reads
constexpr int kPointsAcross = 5;           // a cell
constexpr std::uint32_t kNone = UINT32_MAX;

/// Where a surface reads the volume.
struct Point {
    vec3 within;                   ///< its cell, from 0 to 1
    vec3 air;                      ///< in voxels: the same place, or the first free one beyond
    std::uint32_t source = kNone;  ///< the nearest probe that it sees
    std::bitset<8> sees;           ///< a bit for each corner of the cell that is in plain view
};

struct Cell {
    std::size_t first = 0;  ///< probe
    std::bitset<std::size_t{kPointsAcross} * kPointsAcross * kPointsAcross> taken;
    std::vector<Point> points;
    float cost = 0;
};

float luminance(const ProbeLight& light) {
    return glm::dot(light.mean, vec3(0.2126F, 0.7152F, 0.0722F)) + 1e-6F;
}

ivec3 cornerOf(int corner) {
    return {corner & 1, corner >> 1 & 1, corner >> 2};
}

class Mender {
  public:
    Mender(const VoxelScene& scene, const VoxelTracer& tracer, const ProbeGrid& grid,
           std::vector<ProbeLight>& lights)
        : scene_(scene),
          tracer_(tracer),
          grid_(grid),
          lights_(lights),
          traced_(lights.size()),
          walls_(lights.size()),
          numbers_(lights.size(), kNone) {
        std::ranges::transform(lights, traced_.begin(), luminance);
        shown_ = traced_;
        parallelFor(walls_.size(), [&](std::size_t cell) {
            for (int axis = 0; axis < 3; ++axis) {
                walls_[cell][axis] = wouldLeak(cell, axis) ? grid.cellWall(cell)[axis] : kNoWall;
            }
        });
        findContested();
    }

    /// Spreads points over it by its area, unless it is clear of all contested cells.
    void addTriangle(vec3 a, vec3 b, vec3 c) {
        constexpr float kPointsPerVoxel = 2.5F;
        constexpr float kMostPoints = 200;
        const vec3 across = glm::cross(b - a, c - a);
        const float area = glm::length(across) / 2;
        const float share = kPointsPerVoxel * area / (scene_.voxelSize() * scene_.voxelSize());
        if (owed_ + share < 1) {
            owed_ += share;
            return;
        }
        const vec3 normal = across / (2 * area);
        const vec3 lift = normal * (kVoxelsOffSurface * scene_.voxelSize());
        if (!isContested(glm::min(a, glm::min(b, c)) + lift, glm::max(a, glm::max(b, c)) + lift)) {
            return;
        }
        if (share > kMostPoints) {
            for (int turn = 0; turn < 2; ++turn) {
                if (glm::distance(b, c) < std::max(glm::distance(a, b), glm::distance(a, c))) {
                    a = std::exchange(b, std::exchange(c, a));
                }
            }
            addTriangle(a, b, (b + c) / 2.0F);
            addTriangle(a, (b + c) / 2.0F, c);
            return;
        }
        owed_ += share;
        const int count = static_cast<int>(owed_);
        owed_ -= static_cast<float>(count);
        for (int point = 0; point < count; ++point) {
            // Roberts's sequence, folded into the triangle.
            spot_ = glm::fract(spot_ + vec2(0.75487767F, 0.56984029F));
            const vec2 own = spot_.x + spot_.y > 1 ? 1.0F - spot_ : spot_;
            addPoint(a + (b - a) * own.x + (c - a) * own.y + lift, normal);
        }
    }

    std::vector<vec3> finish() {
        parallelFor(cells_.size(), [&](std::size_t number) {
            Cell& cell = cells_[number];
            for (Point& point : cell.points) {
                look(point, grid_.placeOf(cell.first));
            }
            std::erase_if(cell.points, [](const Point& point) { return point.source == kNone; });
            cell.cost = improve(cell, walls_[cell.first]);
            vec3 other(0.5F);
            if (const float cost = cell.cost > 0 ? improve(cell, other) : 0; cost < cell.cost) {
                cell.cost = cost;
                walls_[cell.first] = other;
            }
        });
        std::vector<std::pair<std::size_t, ProbeLight>> exchanged;
        for (std::size_t probe = 0; probe < lights_.size(); ++probe) {
            if (const std::uint32_t source = isBuried(probe) ? exchange(probe) : kNone;
                source != kNone) {
                exchanged.emplace_back(probe, lights_[source]);
            }
        }
        for (const auto& [probe, light] : exchanged) {
            lights_[probe] = light;
        }
        return std::move(walls_);
    }

  private:
    bool holds(ivec3 at) const { return glm::clamp(at, ivec3(0), grid_.size() - 1) == at; }
    bool isBuried(std::size_t probe) const {
        return grid_.probes()[probe].isMoved || lights_[probe].isBorrowed;
    }

    bool wouldLeak(std::size_t cell, int axis) const {
        return std::ranges::any_of(grid_.edgesOf(grid_.placeOf(cell), axis), [&](std::size_t edge) {
            if (grid_.probes()[edge].edgeWall[axis] == kNoWall) {
                return false;
            }
            const auto [least, most] =
                std::minmax(traced_[edge], traced_[edge + grid_.stride(axis)]);
            return most > kLeakRatio * least;
        });
    }

    /// The cells beside any whose walls matter: a room's corner may reach in between four probes.
    void findContested() {
        for (std::size_t cell = 0; cell < walls_.size(); ++cell) {
            for (int near = 0; near < 27 && walls_[cell] != vec3(kNoWall); ++near) {
                const ivec3 at = grid_.placeOf(cell) + ivec3(near % 3, near / 3 % 3, near / 9) - 1;
                if (holds(at) && holds(at + 1) && numbers_[grid_.indexOf(at)] == kNone) {
                    numbers_[grid_.indexOf(at)] = static_cast<std::uint32_t>(cells_.size());
                    cells_.push_back({.first = grid_.indexOf(at)});
                }
            }
        }
    }

    /// What lies under the lowest probes reads those.
    vec3 inGrid(vec3 position) const {
        return glm::clamp((position - grid_.origin()) / grid_.spacing(), vec3(0),
                          vec3(grid_.size()) - 1.001F);
    }

    bool isContested(vec3 from, vec3 to) const {
        if (glm::any(glm::lessThan(scene_.toVoxels(to), vec3(0))) ||
            glm::any(glm::greaterThan(scene_.toVoxels(from), vec3(scene_.volume().size())))) {
            return false;
        }
        const ivec3 low(inGrid(from));
        const ivec3 high(inGrid(to));
        for (int z = low.z; z <= high.z; ++z) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int x = low.x; x <= high.x; ++x) {
                    if (numbers_[grid_.indexOf({x, y, z})] != kNone) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    void addPoint(vec3 position, vec3 normal) {
        const vec3 place = inGrid(position);
        const std::uint32_t number = numbers_[grid_.indexOf(place)];
        const vec3 within = glm::fract(place);
        const ivec3 slot = glm::min(ivec3(within * float{kPointsAcross}), kPointsAcross - 1);
        const int bit = slot.x + kPointsAcross * (slot.y + kPointsAcross * slot.z);
        if (number == kNone || cells_[number].taken[bit]) {
            return;
        }
        for (const float further : {0.0F, 0.6F}) {
            const vec3 air = scene_.toVoxels(position) + normal * further;
            if (!scene_.volume().isSolid(ivec3(glm::floor(air)))) {
                cells_[number].taken[bit] = true;
                cells_[number].points.push_back({within, air});
                return;
            }
        }
    }

    void look(Point& point, ivec3 cell) const {
        float nearest = 1e9F;
        const auto sees = [&](ivec3 at) {
            const std::size_t probe = grid_.indexOf(at);
            if (lights_[probe].isBorrowed || !grid_.sees(tracer_, point.air, probe)) {
                return false;
            }
            const float distance = glm::distance(point.air, grid_.probes()[probe].position);
            point.source = distance < nearest ? static_cast<std::uint32_t>(probe) : point.source;
            nearest = std::min(nearest, distance);
            return !isBuried(probe);
        };
        for (int corner = 0; corner < 8; ++corner) {
            point.sees[corner] = sees(cell + cornerOf(corner));
        }
        // Then those across the cell's nearest faces.
        const ivec3 way = ivec3(glm::step(0.5F, point.within)) * 2 - 1;
        for (int near = 0; near < 27 && point.source == kNone; ++near) {
            const ivec3 at =
                cell + glm::max(way, 0) + way * (ivec3(near % 3, near / 3 % 3, near / 9) - 1);
            if (holds(at)) {
                sees(at);
            }
        }
    }

    /// Stops counting at `most`.
    float costOf(const Cell& cell, vec3 walls, float most) const {
        std::array<float, 8> corners{};
        for (int corner = 0; corner < 8; ++corner) {
            corners[corner] = shown_[cell.first + grid_.indexOf(cornerOf(corner))];
        }
        float cost = 0;
        for (auto point = cell.points.begin(); point != cell.points.end() && cost < most; ++point) {
            // Each stands for a patch, of which some lies beyond a wall that is near.
            const vec3 side = glm::clamp((point->within - walls) * 8.0F + 0.5F, 0.0F, 1.0F);
            vec3 share = glm::mix(side, point->within, glm::equal(walls, vec3(kNoWall)));
            share = glm::mix(share, 1.0F - walls, glm::equal(walls * (1.0F - walls), vec3(0)));
            const float wanted = traced_[point->source];
            const auto light = [&](int corner) {
                return point->sees[corner] ? wanted : corners[corner];
            };
            const auto row = [&](int first) {
                return glm::mix(light(first), light(first + 1), share.x);
            };
            const float got = glm::mix(glm::mix(row(0), row(2), share.y),
                                       glm::mix(row(4), row(6), share.y), share.z);
            cost += kLeakWeight * std::max(1 - kLeakRatio * wanted / got, 0.0F) +
                    std::max(1 - kUnnoticed * got / wanted, 0.0F);
        }
        return cost;
    }

    /// An axis at a time, while that helps. Returns the cost.
    float improve(const Cell& cell, vec3& walls) const {
        constexpr std::array kPlaces = {kNoWall, 0.5F, 0.4F, 0.6F, 0.3F, 0.7F,
                                        0.2F,    0.8F, 0.1F, 0.9F, 0.0F, 1.0F};
        float least = costOf(cell, walls, 1e9F);
        for (int axis = 0, idle = 0; idle < 3 && least > 0; axis = (axis + 1) % 3) {
            ++idle;
            for (const float place : kPlaces) {
                vec3 tried = walls;
                tried[axis] = place;
                if (const float cost = costOf(cell, tried, least); cost < least - 0.05F) {
                    least = cost;
                    walls = tried;
                    idle = 1;
                }
            }
        }
        return least;
    }

    /// Tries the darkest and the brightest light that the points round a probe want. Returns whose
    /// it took, if any.
    std::uint32_t exchange(std::size_t probe) {
        std::vector<Cell*> round;
        float least = 0;
        for (int corner = 0; corner < 8; ++corner) {
            const ivec3 at = grid_.placeOf(probe) - cornerOf(corner);
            if (holds(at) && numbers_[grid_.indexOf(at)] != kNone) {
                least += round.emplace_back(&cells_[numbers_[grid_.indexOf(at)]])->cost;
            }
        }
        if (least < kLeakWeight) {
            return kNone;
        }
        std::vector<std::uint32_t> sources;
        for (const Cell* cell : round) {
            std::ranges::transform(cell->points, std::back_inserter(sources), &Point::source);
        }
        std::ranges::sort(sources, {},
                          [&](std::uint32_t each) { return std::pair(traced_[each], each); });
        std::uint32_t taken = kNone;
        const std::size_t tail = sources.size() / 16;
        for (const std::uint32_t source : {sources[tail], sources[sources.size() - 1 - tail]}) {
            const float before = std::exchange(shown_[probe], traced_[source]);
            std::vector<std::pair<vec3, float>> results;
            const bool differs =
                std::max(before / shown_[probe], shown_[probe] / before) > kLeakRatio;
            float sum = differs ? 1 : least;  // it must be clearly better
            for (std::size_t at = 0; at < round.size() && sum < least; ++at) {
                vec3 walls = walls_[round[at]->first];
                const float cost = improve(*round[at], walls);
                results.emplace_back(walls, cost);
                sum += cost;
            }
            if (sum >= least) {
                shown_[probe] = before;
                continue;
            }
            for (std::size_t at = 0; at < round.size(); ++at) {
                std::tie(walls_[round[at]->first], round[at]->cost) = results[at];
            }
            least = sum - 1;
            taken = source;
        }
        return taken;
    }

    const VoxelScene& scene_;
    const VoxelTracer& tracer_;
    const ProbeGrid& grid_;
    std::vector<ProbeLight>& lights_;
    std::vector<float> traced_;  ///< each probe's luminance
    std::vector<float> shown_;   ///< the same, once some are exchanged
    std::vector<vec3> walls_;
    std::vector<std::uint32_t> numbers_;  ///< in `cells_`
    std::vector<Cell> cells_;
    float owed_ = 0;  ///< the share of a point that earlier triangles have left over
    vec2 spot_{0.5F};
};

}  // namespace

std::vector<vec3> wallsAgainstLeaks(const Model& model, const VoxelScene& scene,
                                    const VoxelTracer& tracer, const ProbeGrid& grid,
                                    std::vector<ProbeLight>& lights) {
    Mender mender(scene, tracer, grid, lights);
    scene.forEachFace(model, [&](const VoxelScene::Face& face) {
        mender.addTriangle(face.corners[0], face.corners[1], face.corners[2]);
        if (face.hasBack) {
            mender.addTriangle(face.corners[0], face.corners[2], face.corners[1]);
        }
    });
    return mender.finish();
}

}  // namespace salt::kinds::light
