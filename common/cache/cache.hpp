#pragma once

#include <map>
#include <string>
#include <string_view>

#include "common/cache/manifest.hpp"
#include "common/core/files.hpp"

namespace salt::inline cache {

/// A baked folder, opened for reading. Every file is held at once, so this stays one whole cache
/// even if a baker replaces the folder during the opening or after it.
class Cache {
  public:
    /// Fails, naming the file, if the manifest is unreadable or a file is missing or of the wrong
    /// size.
    explicit Cache(std::string folder);

    const std::string& folder() const { return folder_; }
    const Manifest& manifest() const { return manifest_; }
    /// A hash of every file's path and contents: equal for caches that play alike.
    std::string identity() const;

    bool has(std::string_view path) const { return files_.contains(path); }
    /// A private copy, so a cache that is overwritten in place cannot change it. Fails if the file
    /// is not listed or its checksum is wrong. Safe to call from any thread.
    Blob read(std::string_view path) const;
    /// Its first bytes, which nothing has checked: for preparing to take all of it.
    Blob peek(std::string_view path, std::size_t most) const;
    /// Fails if any file is damaged.
    void check() const;
    Value readJson(std::string_view path) const;
    /// The path as the user would type it, for messages.
    std::string shownPath(std::string_view path) const;

  private:
    struct File {
        HeldFile held;
        FileEntry entry;
    };

    const File& find(std::string_view path) const;

    std::string folder_;
    Manifest manifest_;
    std::map<std::string, File, std::less<>> files_;
};

/// Fails if writing `output` would replace `input` or, if that is a cache, one of its files.
void protectCacheOrFile(const std::string& input, const std::string& output);

}  // namespace salt::inline cache
