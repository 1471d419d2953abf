#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace salt::pipeline {

/// The files on disk that a bake read or tried to, each as it was just before.
class SourceFiles {
  public:
    using Date = std::chrono::file_clock::time_point;

    void add(const std::string& path);
    bool empty() const { return stamps_.empty(); }

    /// Fails if `output`, a file or a folder to be replaced, is or holds one of them.
    void protectFrom(const std::string& output) const;

    /// What a build tool must watch. For a missing file that is the folder where it would appear:
    /// named itself, it would make every build bake.
    std::vector<std::string> prerequisites() const;
    /// A date for what was baked from them: none of the prerequisites is newer, unless it has
    /// changed since it was read.
    Date dateOfResult() const;

    /// Returns once one has changed and then been left alone for a moment. It looks at paths, not
    /// at open files, so it sees a save by renaming, and works on network file systems.
    void waitForChange() const;

  private:
    using Stamp = std::array<std::int64_t, 4>;

    static Stamp stampOf(const std::string& path);

    Date began_ = std::chrono::file_clock::now();
    std::map<std::string, Stamp> stamps_;
};

}  // namespace salt::pipeline
