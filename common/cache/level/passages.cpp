#include "common/cache/level/passages.hpp"

#include <algorithm>
#include <cmath>

namespace salt::inline cache {

vec3 velocityToward(vec3 feet, vec3 to) {
    constexpr float kEagerness = 6;  // a second
    constexpr float kSpeed = 4;
    const vec3 wanted = vec3(to.x - feet.x, 0, to.z - feet.z) * kEagerness;
    return wanted * (kSpeed / std::max(glm::length(wanted), kSpeed));
}

bool hasLanded(vec3 feet, vec3 to) {
    constexpr float kNear = 0.2F;  // metres
    return glm::length(vec2(to.x - feet.x, to.z - feet.z)) < kNear &&
           std::abs(to.y - feet.y) < kWalkerStep;
}

std::vector<int> passagesTo(const std::function<int(SpotId)>& regionOf,
                            std::span<const Passage> passages, int goal) {
    std::vector<std::pair<int, int>> backward;
    int last = goal;
    for (const Passage& passage : passages) {
        if (regionOf(passage.to) < 0 || regionOf(passage.from) < 0) {
            continue;
        }
        backward.emplace_back(regionOf(passage.to), regionOf(passage.from));
        last = std::max({last, backward.back().first, backward.back().second});
    }
    std::ranges::sort(backward);
    std::vector<int> counts(last + 1, kUnconnected);
    counts[goal] = 0;
    std::vector<int> found = {goal};
    for (std::size_t next = 0; next < found.size(); ++next) {
        const int region = found[next];
        for (const auto& [to, from] :
             std::ranges::equal_range(backward, region, {}, &std::pair<int, int>::first)) {
            if (counts[from] == kUnconnected) {
                counts[from] = counts[region] + 1;
                found.push_back(from);
            }
        }
    }
    return counts;
}

bool leadsTo(const Navigation& grid, int region, int goal) {
    if (region == goal) {
        return true;
    }
    const std::vector<int> counts =
        passagesTo([&](SpotId spot) { return grid.spots[spot].region; }, grid.passages, goal);
    return region < std::ssize(counts) && counts[region] != kUnconnected;
}

}  // namespace salt::inline cache
