#pragma once

#include <vector>

#include "baker/import/fbx_file.hpp"

namespace salt::importer {

constexpr double kFbxTicksASecond = 46'186'158'000;

/// One number of an FBX clip, over time.
class FbxCurve {
  public:
    explicit FbxCurve(const FbxRecord& record);

    /// Of its keys, in seconds.
    const std::vector<double>& times() const { return times_; }
    float at(double seconds) const;

  private:
    /// How it runs from a key to the next.
    struct Run {
        int flags = 0;
        float leaving = 0;  ///< slopes, by the second
        float arriving = 0;
    };

    std::vector<double> times_;
    std::vector<double> values_;
    std::vector<Run> runs_;
};

}  // namespace salt::importer
