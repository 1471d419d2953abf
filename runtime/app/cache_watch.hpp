#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace salt::app {

/// Notices that a baker has published a folder anew, which always brings a new manifest file.
class CacheWatch {
  public:
    explicit CacheWatch(const std::string& folder);

    /// Cheap enough to ask in every frame.
    bool hasChanged();
    /// Whether a baker has begun on the folder so lately that someone is likely to be waiting.
    bool isAwaited();
    /// While the folder holds no whole cache, a change to any file counts: it may be half copied.
    void setBroken(bool broken) { broken_ = broken; }

  private:
    using Stamp = std::array<std::uint64_t, 3>;

    Stamp stamp() const;

    std::string folder_;
    bool broken_ = false;
    Stamp seen_;
    double nextLook_ = 0;
    std::optional<double> bakeSeenAt_;
};

}  // namespace salt::app
