#include "baker/kinds/level/checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "baker/kinds/level/boxes.hpp"

namespace salt::kinds::level {
namespace {

constexpr float kAllowedGap = 0.04F;      // metres under a copy
constexpr float kAllowedOverlap = 0.06F;  // metres; colliders are a little larger than their props
constexpr std::size_t kMostWarnings = 50;
/// Against one collider, so that a heap does not take time by its square.
constexpr std::size_t kMostTried = 512;

struct Box {
    std::size_t copy;
    Bounds local;
};

std::string describe(const Copy& copy) {
    const vec3 at(copy.transform[3]);
    return fmt::format("'{}' at [{:.1f}, {:.1f}, {:.1f}]", copy.name, at.x, at.y, at.z);
}

bool isChecked(const Copy& copy) {
    return !copy.is("backdrop") && !copy.is("attached") && !copy.is("afloat");
}

bool touches(const Copy& copy, const Terrain& ground) {
    const Bounds box = copy.bounds();
    const std::array<vec3, 6> probes = {
        vec3(copy.transform[3]),      box.centre(), box.min, box.max, vec3(box.min.x, 0, box.max.z),
        vec3(box.max.x, 0, box.min.z)};
    return ground.data() != nullptr && std::ranges::any_of(probes, [&](vec3 at) {
               return box.min.y - kAllowedGap <= ground.height({at.x, at.z});
           });
}

class Checker {
  public:
    Checker(const std::vector<Copy>& copies, const Bounds& slab) : copies_(copies), slab_(slab) {
        for (std::size_t copy = 0; copy < copies.size(); ++copy) {
            if (copies[copy].is("backdrop")) {
                continue;
            }
            for (const Collider& collider : copies[copy].shape->model.colliders) {
                boxes_.push_back({copy, collider.box});
                index_.add(transformBounds(copies[copy].transform, collider.box));
            }
        }
    }

    bool floats(std::size_t copy) const {
        Bounds sole = copies_[copy].bounds();
        sole.max.y = sole.min.y + kAllowedGap;
        sole.min.y -= kAllowedGap;
        return !overlaps(sole, slab_) &&
               !index_.anyIn(sole, [&](std::size_t box) { return boxes_[box].copy != copy; });
    }

    /// The later copies that this one cuts into, and how deeply.
    std::map<std::size_t, float> intrusions(std::size_t copy) const {
        std::map<std::size_t, float> depths;
        const Copy& self = copies_[copy];
        for (const Collider& own : self.shape->model.colliders) {
            // Less a millimetre, for rounding: nothing outside this can cut deeply enough.
            const Bounds core =
                grown(transformBounds(self.transform, own.box), vec3(0.001F - kAllowedOverlap));
            std::size_t tried = 0;
            index_.anyIn(core, [&](std::size_t box) {
                const Copy& other = copies_[boxes_[box].copy];
                if (boxes_[box].copy > copy && isChecked(other) && other.isSolid()) {
                    const float depth =
                        penetration(own.box, self.transform, boxes_[box].local, other.transform);
                    if (depth > kAllowedOverlap) {
                        float& deepest = depths[boxes_[box].copy];
                        deepest = std::max(deepest, depth);
                    }
                }
                return ++tried == kMostTried;
            });
        }
        return depths;
    }

  private:
    const std::vector<Copy>& copies_;
    Bounds slab_;
    std::vector<Box> boxes_;
    BoxIndex index_;
};

}  // namespace

std::vector<std::string> findMisplaced(const std::vector<Copy>& copies, const Bounds& slab,
                                       const Terrain& ground) {
    const Checker checker(copies, slab);
    std::vector<std::string> warnings;
    for (std::size_t copy = 0; copy < copies.size() && warnings.size() <= kMostWarnings; ++copy) {
        if (!isChecked(copies[copy])) {
            continue;
        }
        if (!touches(copies[copy], ground) && checker.floats(copy)) {
            warnings.push_back(describe(copies[copy]) + " floats: nothing is under it");
        }
        if (copies[copy].isSolid()) {
            for (const auto& [other, depth] : checker.intrusions(copy)) {
                warnings.push_back(fmt::format("{} overlaps {} by {:.2f} m", describe(copies[copy]),
                                               describe(copies[other]), depth));
            }
        }
    }
    if (warnings.size() > kMostWarnings) {
        warnings.resize(kMostWarnings);
        warnings.emplace_back("more props float or overlap than are listed");
    }
    return warnings;
}

}  // namespace salt::kinds::level
