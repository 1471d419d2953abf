#include "baker/kit/geometry/cell_boxes.hpp"

#include <algorithm>

namespace salt::inline kit::geometry {
namespace {

/// From `first` up to, but not including, `end`.
struct Span {
    ivec3 first;
    ivec3 end;

    int count() const { return (end.x - first.x) * (end.y - first.y) * (end.z - first.z); }
    bool holds(ivec3 cell) const { return glm::clamp(cell, first, end - 1) == cell; }
};

/// Counts the marked cells of any span in eight look-ups.
class Tally {
  public:
    Tally(ivec3 cells, const std::vector<ivec3>& marked)
        : sides_(cells + 1), sums_(static_cast<std::size_t>(sides_.x) * sides_.y * sides_.z) {
        for (const ivec3 cell : marked) {
            sums_[indexOf(cell + 1)] = 1;
        }
        for (int axis = 0; axis < 3; ++axis) {
            const std::size_t stride = indexOf({axis == 0, axis == 1, axis == 2});
            for (std::size_t at = 0; at < sums_.size(); ++at) {
                sums_[at] += at / stride % sides_[axis] > 0 ? sums_[at - stride] : 0;
            }
        }
    }

    int within(const Span& span) const {
        int count = 0;
        for (int corner = 0; corner < 8; ++corner) {
            const ivec3 low(corner & 1, corner >> 1 & 1, corner >> 2);
            const int sum = sums_[indexOf(span.end + low * (span.first - span.end))];
            count += (low.x + low.y + low.z) % 2 == 0 ? sum : -sum;
        }
        return count;
    }

    /// A side at a time, so that it grows stout.
    Span grownFrom(ivec3 cell) const {
        Span span{cell, cell + 1};
        for (int side = 0, stuck = 0; stuck < 6; side = (side + 1) % 6) {
            Span wider = span;
            const int axis = side / 2;
            const bool fits =
                side % 2 == 0 ? --wider.first[axis] >= 0 : ++wider.end[axis] < sides_[axis];
            const bool grows = fits && within(wider) == wider.count();
            span = grows ? wider : span;
            stuck = grows ? 0 : stuck + 1;
        }
        return span;
    }

  private:
    std::size_t indexOf(ivec3 at) const { return (at.z * sides_.y + at.y) * sides_.x + at.x; }

    ivec3 sides_;
    std::vector<int> sums_;
};

}  // namespace

std::vector<Bounds> boxesOfCells(const Bounds& bounds, ivec3 cells, std::size_t most,
                                 const std::function<bool(const Bounds& cell)>& holds) {
    const auto boxOf = [&](const Span& span) {
        const vec3 cell = bounds.size() / vec3(cells);
        return Bounds{bounds.min + cell * vec3(span.first), bounds.min + cell * vec3(span.end)};
    };
    std::vector<ivec3> left;
    for (int at = 0; at < cells.x * cells.y * cells.z; ++at) {
        const ivec3 cell(at % cells.x, at / cells.x % cells.y, at / cells.x / cells.y);
        if (holds(boxOf({cell, cell + 1}))) {
            left.push_back(cell);
        }
    }
    const Tally all(cells, left);
    std::vector<Span> spans(left.size());
    std::ranges::transform(left, spans.begin(), [&](ivec3 cell) { return all.grownFrom(cell); });
    std::vector<Bounds> boxes;
    while (!left.empty() && boxes.size() < most) {
        const Tally further(cells, left);
        const Span best = *std::ranges::max_element(
            spans, {}, [&](const Span& span) { return further.within(span); });
        // What mostly repeats the others is not worth having.
        if (5 * further.within(best) < best.count()) {
            break;
        }
        boxes.push_back(boxOf(best));
        std::erase_if(left, [&](ivec3 cell) { return best.holds(cell); });
    }
    return boxes;
}

}  // namespace salt::inline kit::geometry
