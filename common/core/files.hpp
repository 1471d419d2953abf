#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "common/core/buffer.hpp"

// Paths are strings here, so that <filesystem> stays out of widely included headers.
namespace salt {

class FileDescriptor {
  public:
    explicit FileDescriptor(int descriptor) : descriptor_(descriptor) {}
    FileDescriptor(FileDescriptor&& other) noexcept
        : descriptor_(std::exchange(other.descriptor_, -1)) {}
    ~FileDescriptor();

    int get() const { return descriptor_; }

  private:
    int descriptor_;
};

/// Fails with "path: cannot <action>: <errno's text>".
[[noreturn]] void failSystem(const std::string& path, std::string_view action);

FileDescriptor openFolder(const std::string& path);

Blob mapFile(const std::string& path);
/// Maps `name` inside an open folder; `shownAs` names it in errors.
Blob mapFileIn(const FileDescriptor& folder, const std::string& name, const std::string& shownAs);
/// A private copy, for files that their owner may rewrite in place.
Blob readFile(const std::string& path);

/// Writes a new file beside `path` and renames it, so that `path` is never half written.
void writeFile(const std::string& path, ByteView bytes);

/// "$variable/saltworks", or "$HOME/<homeRelative>/saltworks" where the variable is not set.
std::string xdgFolder(const char* variable, std::string_view homeRelative);

}  // namespace salt
