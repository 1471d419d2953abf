#include "baker/kinds/level/boxes.hpp"

#include <algorithm>

namespace salt::kinds::level {
namespace {

constexpr float kBucketSize = 4;     // metres
constexpr float kHugeSize = 200;     // metres
constexpr std::size_t kRunBits = 4;  // a run holds 16 of the next shorter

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
