#include "baker/review/diff/comparison.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "common/cache/level/scatter.hpp"
#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace salt::review::diff {
namespace {

/// A copy is known by its mesh and its place on the map.
using Key = std::tuple<std::string, float, float>;

struct Strewn {
    std::map<Key, ScatterCopy> copies;
    std::map<std::string, float> distances;  ///< by mesh
};

std::map<std::string, Strewn> byScatter(const Version& version) {
    std::map<std::string, Strewn> all;
    for (const ScatterKind& kind : readScatter(version.contents, version.path)) {
        Strewn& strewn = all[kind.scatter];
        strewn.distances[kind.mesh] = kind.distance;
        for (const std::vector<ScatterCopy>& patch : kind.patches) {
            for (const ScatterCopy& copy : patch) {
                strewn.copies[{kind.mesh, copy.position.x, copy.position.z}] = copy;
            }
        }
    }
    return all;
}

}  // namespace

Comparison compareScatters(const Version& before, const Version& after) {
    std::map<std::string, Strewn> olds = byScatter(before);
    std::map<std::string, Strewn> news = byScatter(after);
    for (const auto& [name, old] : olds) {
        news.try_emplace(name);
    }
    Comparison result;
    std::vector<std::string> parts;
    for (const auto& [name, now] : news) {
        const Strewn& old = olds[name];
        std::size_t kept = 0;
        std::size_t changed = 0;
        for (const auto& [key, copy] : now.copies) {
            if (const auto was = old.copies.find(key); was != old.copies.end()) {
                const auto lookOf = [](const ScatterCopy& each) {
                    return std::tuple(each.position.y, each.scale, each.turn, each.paint);
                };
                ++kept;
                changed += lookOf(was->second) != lookOf(copy) ? 1 : 0;
            }
        }
        const std::size_t added = now.copies.size() - kept;
        const std::size_t removed = old.copies.size() - kept;
        const bool thinsAlike = kept == 0 || old.distances == now.distances;
        if (added + removed + changed > 0 || !thinsAlike) {
            result.measures.set(
                name, Value::table({{"added", added}, {"removed", removed}, {"changed", changed}}));
            parts.push_back(fmt::format("{}: {} added, {} removed, {} changed{}", name, added,
                                        removed, changed, thinsAlike ? "" : ", another distance"));
            const double share = static_cast<double>(added + removed + changed) /
                                 static_cast<double>(added + removed + kept);
            result.visibility = std::max(result.visibility, 0.1 + 0.6 * share);
        }
    }
    result.summary = parts.empty() ? "no copy changed" : join(parts, "; ");
    return result;
}

}  // namespace salt::review::diff
