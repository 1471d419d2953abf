#include "baker/kit/geometry/box_fit.hpp"

#include <algorithm>
#include <utility>

namespace salt::inline kit::geometry {
namespace {

constexpr float kSmallestCell = 0.1F;  // metres
constexpr float kThinnestBox = 0.02F;

/// Visits the cells from `first` to `last`, both included.
void forCells(ivec3 first, ivec3 last, const std::function<void(ivec3)>& visit) {
    for (int y = first.y; y <= last.y; ++y) {
        for (int z = first.z; z <= last.z; ++z) {
            for (int x = first.x; x <= last.x; ++x) {
                visit({x, y, z});
            }
        }
    }
}

/// What each cell holds, as the bounds of it.
class Grid {
  public:
    Grid(const Bounds& bounds, int cells) : origin_(bounds.min) {
        const vec3 size = glm::max(bounds.size(), vec3(kThinnestBox));
        const float longest = std::max({size.x, size.y, size.z});
        const float side = std::max(longest / static_cast<float>(cells), kSmallestCell);
        last_ = glm::max(ivec3(glm::round(size / side)), 1) - 1;
        cell_ = size / vec3(last_ + 1);
        held_.resize(indexOf(last_) + 1);
    }

    void addTriangle(const std::vector<vec3>& corners) {
        Mesh pieces{{{corners[0]}, {corners[1]}, {corners[2]}}, {0, 1, 2}};
        const ivec3 first = cellOf(pieces.bounds().min);
        const ivec3 last = cellOf(pieces.bounds().max);
        for (int axis = 0; axis < 3; ++axis) {
            vec3 normal(0);
            normal[axis] = 1;
            for (int line = first[axis] + 1; line <= last[axis]; ++line) {
                pieces = slicedAt(pieces, normal, cornerOf(ivec3(line))[axis]);
            }
        }
        for (std::size_t index = 0; index < pieces.indices.size(); index += 3) {
            Bounds piece;
            for (std::size_t corner = 0; corner < 3; ++corner) {
                piece.add(pieces.vertices[pieces.indices[index + corner]].position);
            }
            held_[indexOf(cellOf(piece.centre()))].add(piece);
        }
    }

    /// Fills the cells that cannot be reached from outside.
    void fillHollows() {
        std::vector<bool> outside(held_.size());
        std::vector<ivec3> frontier;
        const auto reach = [&](ivec3 cell) {
            if (contains(cell) && !outside[indexOf(cell)] && held_[indexOf(cell)].empty()) {
                outside[indexOf(cell)] = true;
                frontier.push_back(cell);
            }
        };
        forCells(ivec3(0), last_, [&](ivec3 cell) {
            if (!contains(cell - 1) || !contains(cell + 1)) {
                reach(cell);
            }
        });
        while (!frontier.empty()) {
            const ivec3 cell = frontier.back();
            frontier.pop_back();
            for (const ivec3 step : {ivec3(1, 0, 0), ivec3(0, 1, 0), ivec3(0, 0, 1)}) {
                reach(cell + step);
                reach(cell - step);
            }
        }
        forCells(ivec3(0), last_, [&](ivec3 cell) {
            if (!outside[indexOf(cell)] && held_[indexOf(cell)].empty()) {
                held_[indexOf(cell)] = {cornerOf(cell), cornerOf(cell + 1)};
            }
        });
    }

    /// Empties the grid.
    std::vector<Bounds> takeBoxes() {
        std::vector<Bounds> boxes;
        forCells(ivec3(0), last_, [&](ivec3 first) {
            if (held_[indexOf(first)].empty()) {
                return;
            }
            ivec3 last = first;
            for (const int axis : {1, 0, 2}) {
                for (ivec3 next = last; ++next[axis] <= last_[axis] && isFilled(first, next);) {
                    last = next;
                }
            }
            Bounds box;
            forCells(first, last,
                     [&](ivec3 cell) { box.add(std::exchange(held_[indexOf(cell)], {})); });
            const vec3 padding = glm::max(kThinnestBox - box.size(), 0.0F) / 2.0F;
            boxes.push_back({box.min - padding, box.max + padding});
        });
        return boxes;
    }

  private:
    bool contains(ivec3 cell) const { return glm::clamp(cell, ivec3(0), last_) == cell; }
    vec3 cornerOf(ivec3 cell) const { return origin_ + vec3(cell) * cell_; }
    ivec3 cellOf(vec3 point) const {
        return glm::clamp(ivec3((point - origin_) / cell_), ivec3(0), last_);
    }
    std::size_t indexOf(ivec3 cell) const {
        return (cell.y * (last_.z + 1) + cell.z) * (last_.x + 1) + cell.x;
    }
    bool isFilled(ivec3 first, ivec3 last) const {
        bool filled = true;
        forCells(first, last,
                 [&](ivec3 cell) { filled = filled && !held_[indexOf(cell)].empty(); });
        return filled;
    }

    vec3 origin_;
    vec3 cell_{1};
    ivec3 last_{0};
    std::vector<Bounds> held_;
};

}  // namespace

std::vector<Bounds> fitBoxes(const Mesh& mesh, int cells) {
    if (mesh.indices.empty()) {
        return {};
    }
    Grid grid(mesh.bounds(), cells);
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        grid.addTriangle({mesh.vertices[mesh.indices[first]].position,
                          mesh.vertices[mesh.indices[first + 1]].position,
                          mesh.vertices[mesh.indices[first + 2]].position});
    }
    grid.fillHollows();
    return grid.takeBoxes();
}

}  // namespace salt::inline kit::geometry
