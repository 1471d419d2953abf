#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

namespace salt {

/// The files on disk that a bake read or tried to, each as it was just before.
class SourceFiles {
  public:
    void add(const std::string& path);
    bool empty() const { return stamps_.empty(); }

    /// Writes a Make rule by which the manifest in `folder` depends on them, and dates the manifest
    /// now, so that the rule holds even where an edit changed no byte.
    void writeDepfile(const std::string& path, const std::string& folder) const;

    /// Returns once one has changed and then been left alone for a moment. It looks at paths, not
    /// at open files, so it sees a save by renaming, and works on network file systems.
    void waitForChange() const;

  private:
    using Stamp = std::array<std::int64_t, 4>;

    static Stamp stampOf(const std::string& path);

    std::map<std::string, Stamp> stamps_;
};

}  // namespace salt
