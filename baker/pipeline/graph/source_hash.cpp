#include "baker/pipeline/graph/source_hash.hpp"

#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/core/text.hpp"

namespace salt::pipeline {
namespace {

std::vector<std::string> listIn(const char* text) {
    return *text == '\0' ? std::vector<std::string>() : split(text, ';');
}

}  // namespace

SourceHasher::SourceHasher(std::span<const SourceRow> rows) {
    for (const SourceRow& row : rows) {
        files_[row.path] = {&row, listIn(row.includes)};
    }
    for (const SourceRow& row : rows) {
        const std::vector<std::string> includes = listIn(row.includes);
        for (const std::string& header : includes) {
            if (!files_.contains(header)) {
                fail(
                    "{}: includes \"{}\", which the store's key cannot cover: it is no path from "
                    "the root to a source of the baker",
                    row.path, header);
            }
        }
        if (!includes.empty() && std::string_view(row.path).ends_with(".cpp")) {
            files_[includes.front()].reaches.emplace_back(row.path);
        }
    }
}

std::string SourceHasher::pathInTable(const std::string& compiled) const {
    for (std::size_t start = 0; start != std::string::npos; start = compiled.find('/', start + 1)) {
        std::string path = compiled.substr(start == 0 ? 0 : start + 1);
        if (files_.contains(path)) {
            return path;
        }
    }
    fail("{}: is no source of the baker, so the store's key cannot cover it", compiled);
}

std::set<std::string> SourceHasher::reachedFrom(std::vector<std::string> paths) const {
    std::set<std::string> reached;
    while (!paths.empty()) {
        const auto [at, isNew] = reached.insert(paths.back());
        paths.pop_back();
        if (isNew) {
            const std::vector<std::string>& next = files_.at(*at).reaches;
            paths.insert(paths.end(), next.begin(), next.end());
        }
    }
    return reached;
}

const SourceHasher::Code& SourceHasher::hash(const std::vector<std::string>& files) {
    if (const auto found = known_.find(files); found != known_.end()) {
        return found->second;
    }
    std::vector<std::string> paths;
    for (const std::string& compiled : files) {
        paths.push_back(pathInTable(compiled));
    }
    Code code;
    std::string listing;
    for (const std::string& path : reachedFrom(paths)) {
        const SourceRow& row = *files_.at(path).row;
        listing += row.sha256;
        for (const std::string& library : listIn(row.libraries)) {
            code.libraries.insert(library);
        }
    }
    code.sha256 = sha256(asBytes(listing));
    return known_[files] = code;
}

}  // namespace salt::pipeline
