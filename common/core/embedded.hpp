#pragma once

#include <span>
#include <string_view>

namespace salt::inline core {

struct EmbeddedFile {
    std::string_view path;
    std::string_view contents;
};

/// Files compiled into a program by CMake's salt_embed.
class EmbeddedFiles {
  public:
    explicit EmbeddedFiles(std::span<const EmbeddedFile> files) : files_(files) {}

    std::span<const EmbeddedFile> all() const { return files_; }
    const EmbeddedFile* find(std::string_view path) const;
    /// Fails if there is no such file.
    std::string_view read(std::string_view path) const;

  private:
    std::span<const EmbeddedFile> files_;
};

}  // namespace salt::inline core
