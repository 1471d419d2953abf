#include "baker/kinds/level/checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "baker/kinds/level/boxes.hpp"
#include "baker/kit/geometry/contact.hpp"

namespace salt::kinds::level {
namespace {

constexpr float kAllowedGap = 0.04F;      // metres under a copy
constexpr float kAllowedOverlap = 0.06F;  // metres; colliders are a little larger than their props
constexpr std::size_t kMostWarnings = 50;
/// Against one collider, so that a heap does not take time by its square.
constexpr std::size_t kMostTried = 512;

constexpr std::size_t kNoCopy = SIZE_MAX;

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
    Checker(const std::vector<Copy>& copies, const std::vector<Collider>& fixed) : copies_(copies) {
        add(fixed, kNoCopy);
        for (std::size_t copy = 0; copy < copies.size(); ++copy) {
            if (!copies[copy].is("backdrop")) {
                add(copies[copy].colliders(), copy);
            }
        }
    }

    /// Neither the foot of what is drawn nor any of its colliders has something just under it.
    bool floats(std::size_t copy) const {
        const Copy& self = copies_[copy];
        Bounds foot = transformBounds(orientation(-self.yaw) * self.transform, self.shape->bounds);
        foot.max.y = foot.min.y + kAllowedGap;
        const auto rests = [&](const Collider& own) {
            const Bounds shaft{own.box.min - vec3(0, kAllowedGap, 0), own.box.max};
            return index_.anyIn(shaft, [&](std::size_t other) {
                return owners_[other] != copy &&
                       geometry::fallOnto(own, colliders_[other], kAllowedGap) < kAllowedGap;
            });
        };
        return !rests(turnedBox(grown(foot, {0.002F, 0, 0.002F}), orientation(self.yaw), {})) &&
               std::ranges::none_of(self.colliders(), rests);
    }

    /// The later copies that this one cuts into, and how deeply.
    std::map<std::size_t, float> intrusions(std::size_t copy) const {
        std::map<std::size_t, float> depths;
        for (const Collider& own : copies_[copy].colliders()) {
            // Less a millimetre, for rounding: nothing outside this can cut deeply enough.
            const Bounds core = grown(own.box, vec3(0.001F - kAllowedOverlap));
            std::size_t tried = 0;
            index_.anyIn(core, [&](std::size_t at) {
                const std::size_t other = owners_[at];
                if (other != kNoCopy && other > copy && isChecked(copies_[other]) &&
                    copies_[other].isSolid()) {
                    if (const auto depth =
                            geometry::overlapOf(own, colliders_[at], kAllowedOverlap)) {
                        depths[other] = std::max(depths[other], *depth);
                    }
                }
                return ++tried == kMostTried;
            });
        }
        return depths;
    }

  private:
    void add(const std::vector<Collider>& colliders, std::size_t copy) {
        for (const Collider& collider : colliders) {
            colliders_.push_back(collider);
            owners_.push_back(copy);
            index_.add(collider.box);
        }
    }

    const std::vector<Copy>& copies_;
    std::vector<Collider> colliders_;
    std::vector<std::size_t> owners_;
    BoxIndex index_;
};

}  // namespace

std::vector<std::string> findMisplaced(const std::vector<Copy>& copies,
                                       const std::vector<Collider>& fixed, const Terrain& ground) {
    const Checker checker(copies, fixed);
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
