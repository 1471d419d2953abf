#include "common/cache/cache.hpp"

#include <filesystem>

#include "common/cache/cache_folder.hpp"
#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/core/json.hpp"
#include "common/core/paths.hpp"

namespace salt::inline cache {

Cache::Cache(std::string folder) : folder_(std::move(folder)) {
    CacheFolder::lookInto(folder_, [&](const CacheFolder& opened) {
        const std::string name = shownPath(kManifestName);
        manifest_ = readManifest(asText(opened.hold(kManifestName).read()), name);
        files_.clear();
        for (const AssetEntry& asset : manifest_.assets) {
            for (const FileEntry& file : asset.files) {
                const HeldFile held = opened.hold(file.path);
                if (held.size() != file.bytes) {
                    fail("{}: has {} bytes, but the manifest says {}", shownPath(file.path),
                         held.size(), file.bytes);
                }
                files_.insert_or_assign(file.path, File{held, file});
            }
        }
    });
}

std::string Cache::identity() const {
    std::string listing;
    for (const auto& [path, file] : files_) {
        listing += path + ' ' + file.entry.sha256 + '\n';
    }
    return sha256(asBytes(listing));
}

const Cache::File& Cache::find(std::string_view path) const {
    const auto found = files_.find(path);
    if (found == files_.end()) {
        fail("{}: is not in this cache", shownPath(path));
    }
    return found->second;
}

Blob Cache::peek(std::string_view path, std::size_t most) const {
    return find(path).held.readStart(most);
}

Blob Cache::read(std::string_view path) const {
    const File& file = find(path);
    Blob contents = file.held.read();
    if (!isIntact(file.entry, contents)) {
        fail("{}: is damaged: its checksum differs from the manifest's", shownPath(path));
    }
    return contents;
}

void Cache::check() const {
    for (const auto& [path, file] : files_) {
        read(path);
    }
}

Value Cache::readJson(std::string_view path) const {
    return parseJson(asText(read(path)), shownPath(path));
}

std::string Cache::shownPath(std::string_view path) const {
    return fmt::format("{}{}{}", folder_, folder_.ends_with('/') ? "" : "/", path);
}

void protectCacheOrFile(const std::string& input, const std::string& output) {
    refuseToReplace(input, output);
    if (std::filesystem::exists(output) && liesIn(output, input)) {
        const Cache cache(input);
        refuseToReplace(cache.shownPath(kManifestName), output);
        for (const AssetEntry& asset : cache.manifest().assets) {
            for (const FileEntry& file : asset.files) {
                refuseToReplace(cache.shownPath(file.path), output);
            }
        }
    }
}

}  // namespace salt::inline cache
