#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "common/core/buffer.hpp"

// Paths are strings here, so that <filesystem> stays out of widely included headers.
namespace salt::inline core {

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

/// Only for files that are never rewritten in place: reading what was cut off is a SIGBUS.
Blob mapFile(const std::string& path);
/// A private copy, for files that their owner may rewrite in place.
Blob readFile(const std::string& path);
/// Whether `path` is a regular file, and no link, with these contents.
bool fileEquals(const std::string& path, ByteView contents);

/// A file that can still be read after it has been deleted, and takes up no descriptor meanwhile.
class HeldFile {
  public:
    /// Holds `name` inside an open folder; `shownAs` names it in errors.
    HeldFile(const FileDescriptor& folder, const std::string& name, std::string shownAs);

    std::size_t size() const { return mapped_.size(); }
    /// A private copy. Fails if the file has been cut short. Safe to call from any thread.
    Blob read() const { return readStart(size()); }
    /// The same, of no more than this many bytes.
    Blob readStart(std::size_t most) const;

  private:
    Blob mapped_;
    std::string shownAs_;
};

/// Writes a new file beside `path` and renames it, so that `path` is never half written. A link is
/// followed, and a device or a pipe is written to as it is.
void writeFile(const std::string& path, ByteView bytes);
/// The same for a plain file, but one with these contents stays, however late it appeared.
void writeFileUnlessEqual(const std::string& path, ByteView bytes);

/// "$variable/saltworks", or "$HOME/<homeRelative>/saltworks" where the variable is not set.
std::string xdgFolder(const char* variable, std::string_view homeRelative);

}  // namespace salt::inline core
