#include "baker/kinds/level/boxes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace salt::kinds::level {
namespace {

constexpr float kSliceStep = 0.05F;  // metres by which a slice may stand proud of the last
constexpr float kBucketSize = 4;     // metres
constexpr float kHugeSize = 200;     // metres
constexpr std::size_t kRunBits = 4;  // a run holds 16 of the next shorter

using Corners = std::array<vec3, 8>;

/// Bits 0 to 2 of an index choose the high side along X, Y and Z.
Corners cornersOf(const Bounds& box, const mat4& transform) {
    Corners corners;
    for (int index = 0; index < 8; ++index) {
        const vec3 corner((index & 1) != 0 ? box.max.x : box.min.x,
                          (index & 2) != 0 ? box.max.y : box.min.y,
                          (index & 4) != 0 ? box.max.z : box.min.z);
        corners[index] = transformPoint(transform, corner);
    }
    return corners;
}

/// The bounds of the part of a box that lies between two planes across `axis`.
Bounds clipped(const Corners& corners, int axis, float low, float high) {
    Bounds part;
    for (int index = 0; index < 8; ++index) {
        const vec3 from = corners[index];
        if (from[axis] >= low && from[axis] <= high) {
            part.add(from);
        }
        for (const int bit : {1, 2, 4}) {
            const vec3 to = corners[index ^ bit];
            for (const float plane : {low, high}) {
                if (from[axis] < plane && plane < to[axis]) {
                    part.add(from + (to - from) * ((plane - from[axis]) / (to[axis] - from[axis])));
                }
            }
        }
    }
    return part;
}

int slicesNeeded(const Corners& corners) {
    float skew = 0;
    for (const int bit : {1, 2, 4}) {
        const vec3 edge = glm::abs(corners[bit] - corners[0]);
        const float flat = std::max(edge.x, edge.z);
        skew = std::max({skew, std::min(edge.x, edge.z), std::min(flat, edge.y)});
    }
    return static_cast<int>(std::clamp(std::ceil(skew / kSliceStep), 1.0F, float{kMostSlices}));
}

vec3 toMillimetres(vec3 point) {
    return glm::round(point * 1000.0F) / 1000.0F + 0.0F;  // adding 0 turns -0 into 0
}

vec2 shadowOn(vec3 axis, const Corners& corners) {
    vec2 span(1e30F, -1e30F);
    for (const vec3 corner : corners) {
        const float along = glm::dot(corner, axis);
        span = {std::min(span.x, along), std::max(span.y, along)};
    }
    return span;
}

bool isHuge(const Bounds& box) {
    return std::max(box.size().x, box.size().z) > kHugeSize;
}

template <typename Visit>
void forEachBucket(const Bounds& box, const Visit& visit) {
    const ivec3 low(glm::floor(glm::min(box.min, box.max) / kBucketSize));
    const ivec3 high(glm::floor(glm::max(box.min, box.max) / kBucketSize));
    for (int x = low.x; x <= high.x; ++x) {
        for (int z = low.z; z <= high.z; ++z) {
            visit(std::pair(x, z));
        }
    }
}

}  // namespace

std::vector<Bounds> sliceBox(const Bounds& box, const mat4& transform) {
    const Corners corners = cornersOf(box, transform);
    Bounds whole;
    for (const vec3 corner : corners) {
        whole.add(corner);
    }
    const int axis = whole.size().x >= whole.size().z ? 0 : 2;
    const int count = slicesNeeded(corners);
    const auto cut = [&](int index) {
        const float share = static_cast<float>(index) / static_cast<float>(count);
        return index == count ? whole.max[axis] : whole.min[axis] + whole.size()[axis] * share;
    };
    std::vector<Bounds> slices;
    for (int index = 0; index < count; ++index) {
        const Bounds part = clipped(corners, axis, cut(index), cut(index + 1));
        slices.push_back({toMillimetres(part.min), toMillimetres(part.max)});
    }
    return slices;
}

// The separating axis test: the faces' normals and the cross products of the edges.
float penetration(const Bounds& first, const mat4& firstTransform, const Bounds& second,
                  const mat4& secondTransform) {
    const Corners firstCorners = cornersOf(first, firstTransform);
    const Corners secondCorners = cornersOf(second, secondTransform);
    float least = 1e30F;
    const auto tryAxis = [&](vec3 axis) {
        if (glm::length(axis) > 1e-4F) {
            const vec2 one = shadowOn(glm::normalize(axis), firstCorners);
            const vec2 other = shadowOn(glm::normalize(axis), secondCorners);
            least = std::min({least, one.y - other.x, other.y - one.x});
        }
    };
    for (int one = 0; one < 3; ++one) {
        tryAxis(firstTransform[one]);
        tryAxis(secondTransform[one]);
        for (int other = 0; other < 3; ++other) {
            tryAxis(glm::cross(vec3(firstTransform[one]), vec3(secondTransform[other])));
        }
    }
    return least;
}

bool overlaps(const Bounds& first, const Bounds& second) {
    return first.min.x < second.max.x && second.min.x < first.max.x && first.min.z < second.max.z &&
           second.min.z < first.max.z && first.min.y < second.max.y && second.min.y < first.max.y;
}

Bounds grown(const Bounds& box, vec3 margin) {
    return {box.min - margin, box.max + margin};
}

void BoxIndex::Bucket::add(std::size_t box, const Bounds& bounds) {
    if (runs.empty() || boxes.size() >> (kRunBits * runs.size()) > 0) {
        runs.push_back({runs.empty() ? bounds : runs.back().front()});
    }
    for (std::size_t tier = 0; tier < runs.size(); ++tier) {
        const std::size_t run = boxes.size() >> (kRunBits * (tier + 1));
        runs[tier].resize(run + 1, bounds);
        runs[tier][run].add(bounds.min);
        runs[tier][run].add(bounds.max);
    }
    boxes.push_back(box);
}

void BoxIndex::add(const Bounds& box) {
    all_.add(boxes_.size(), box);
    if (isHuge(box)) {
        huge_.add(boxes_.size(), box);
    } else {
        forEachBucket(box, [&](auto bucket) { buckets_[bucket].add(boxes_.size(), box); });
    }
    boxes_.push_back(box);
}

/// Tier 0 is a single box.
bool BoxIndex::anyInRun(const Bucket& bucket, std::size_t tier, std::size_t run,
                        const Bounds& region, const std::function<bool(std::size_t)>& visit) const {
    if (tier == 0) {
        return overlaps(boxes_[bucket.boxes[run]], region) && visit(bucket.boxes[run]);
    }
    if (!overlaps(bucket.runs[tier - 1][run], region)) {
        return false;
    }
    const std::size_t count = tier == 1 ? bucket.boxes.size() : bucket.runs[tier - 2].size();
    for (std::size_t part = std::min(count, (run + 1) << kRunBits); part-- > run << kRunBits;) {
        if (anyInRun(bucket, tier - 1, part, region, visit)) {
            return true;
        }
    }
    return false;
}

bool BoxIndex::anyIn(const Bounds& region, const std::function<bool(std::size_t)>& visit) const {
    const auto search = [&](const Bucket& bucket) {
        return !bucket.boxes.empty() && anyInRun(bucket, bucket.runs.size(), 0, region, visit);
    };
    if (isHuge(region)) {
        return search(all_);
    }
    bool found = search(huge_);
    forEachBucket(region, [&](auto bucket) {
        const auto near = buckets_.find(bucket);
        found = found || (near != buckets_.end() && search(near->second));
    });
    return found;
}

std::vector<std::size_t> BoxIndex::overlapping(const Bounds& region) const {
    std::vector<std::size_t> found;
    anyIn(region, [&](std::size_t index) {
        found.push_back(index);
        return false;
    });
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

bool BoxIndex::isFree(const Bounds& region) const {
    return !anyIn(region, [](std::size_t) { return true; });
}

}  // namespace salt::kinds::level
