#include "common/cache/cache.hpp"

#include <sys/mman.h>
#include <sys/stat.h>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/hash.hpp"
#include "common/core/json.hpp"

namespace salt {
namespace {

bool wasReplaced(const FileDescriptor& opened, const std::string& path) {
    struct stat then{};
    struct stat now{};
    return fstat(opened.get(), &then) == 0 && stat(path.c_str(), &now) == 0 &&
           then.st_ino != now.st_ino;
}

}  // namespace

Cache::Cache(std::string folder) : folder_(std::move(folder)) {
    while (true) {
        const FileDescriptor opened = openFolder(folder_);
        try {
            const std::string name = shownPath(kManifestName);
            manifest_ = readManifest(asText(mapFileIn(opened, kManifestName, name)), name);
            files_.clear();
            for (const AssetEntry& asset : manifest_.assets) {
                for (const FileEntry& file : asset.files) {
                    const Blob contents = mapFileIn(opened, file.path, shownPath(file.path));
                    if (contents.size() != file.bytes) {
                        fail("{}: has {} bytes, but the manifest says {}", shownPath(file.path),
                             contents.size(), file.bytes);
                    }
                    files_[file.path] = {contents, file};
                }
            }
            return;
        } catch (const Error&) {
            // A baker swaps the folder and then empties the old one, perhaps under our hands.
            if (!wasReplaced(opened, folder_)) {
                throw;
            }
        }
    }
}

std::string Cache::identity() const {
    std::string listing;
    for (const auto& [path, file] : files_) {
        listing += path + ' ' + file.entry.sha256 + '\n';
    }
    return sha256(asBytes(listing));
}

Blob Cache::read(std::string_view path) const {
    const auto found = files_.find(path);
    if (found == files_.end()) {
        fail("{}: is not in this cache", shownPath(path));
    }
    if (!isIntact(found->second.entry, found->second.contents)) {
        fail("{}: is damaged: its checksum differs from the manifest's", shownPath(path));
    }
    return found->second.contents;
}

void Cache::release(std::string_view path) const {
    if (const auto found = files_.find(path); found != files_.end()) {
        const Blob& mapped = found->second.contents;
        madvise(const_cast<std::uint8_t*>(mapped.data()), mapped.size(), MADV_DONTNEED);
    }
}

Value Cache::readJson(std::string_view path) const {
    return parseJson(asText(read(path)), shownPath(path));
}

std::string Cache::shownPath(std::string_view path) const {
    return fmt::format("{}{}{}", folder_, folder_.ends_with('/') ? "" : "/", path);
}

}  // namespace salt
