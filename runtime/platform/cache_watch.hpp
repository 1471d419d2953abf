#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace salt::platform {

/// Notices that a baker has published a folder anew, which always brings a new manifest file.
class CacheWatch {
  public:
    explicit CacheWatch(const std::string& folder);

    /// Cheap enough to ask in every frame.
    bool hasChanged();

  private:
    using Stamp = std::array<std::int64_t, 3>;

    Stamp stamp() const;

    std::string manifest_;
    Stamp seen_;
    double nextLook_ = 0;
};

}  // namespace salt::platform
