#include "baker/graph/source_hash.hpp"

#include <set>

#include "common/core/hash.hpp"
#include "common/core/text.hpp"

namespace salt {

SourceHasher::SourceHasher(std::span<const SourceRow> rows) {
    for (const SourceRow& row : rows) {
        const std::vector<std::string> includes = split(row.includes, ';');
        File& file = files_[row.path];
        file.sha256 = row.sha256;
        if (includes.front().empty()) {
            continue;
        }
        file.reaches.insert(file.reaches.end(), includes.begin(), includes.end());
        if (std::string_view(row.path).ends_with(".cpp")) {
            files_[includes.front()].reaches.emplace_back(row.path);
        }
    }
}

const std::string& SourceHasher::hash(const std::vector<std::string>& files) {
    std::string& result = known_[files];
    if (!result.empty()) {
        return result;
    }
    std::vector<std::string> pending;
    for (const std::string& compiled : files) {
        for (const auto& [path, file] : files_) {
            if (("/" + compiled).ends_with("/" + path)) {
                pending.push_back(path);
            }
        }
    }
    std::set<std::string> reached;
    while (!pending.empty()) {
        const auto [at, isNew] = reached.insert(pending.back());
        pending.pop_back();
        if (isNew) {
            const std::vector<std::string>& next = files_[*at].reaches;
            pending.insert(pending.end(), next.begin(), next.end());
        }
    }
    std::string listing;
    for (const std::string& path : reached) {
        listing += files_[path].sha256;
    }
    result = sha256(asBytes(listing));
    return result;
}

}  // namespace salt
