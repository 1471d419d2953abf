#pragma once

#include "common/core/quality.hpp"

namespace salt::render {

/// Trades resolution, and at last the preset, for frame rate. It knows only frame times, and with
/// vertical sync those hide any time to spare, so it finds that out by trying a step up; each
/// failed try doubles the wait before the next.
class Governor {
  public:
    explicit Governor(Quality preset, float budgetSeconds = 1.0F / 60);

    /// Takes one frame's duration. True if preset() or renderScale() has changed.
    bool observe(float seconds);

    Quality preset() const { return preset_; }
    float renderScale() const { return static_cast<float>(percent_) / 100; }

  private:
    void start(Quality preset);
    void slowDown(float load);
    void speedUp();

    float budget_;
    Quality preset_ = Quality::Low;
    int percent_ = 100;
    float windowSeconds_ = 0;
    float windowLongest_ = 0;
    int windowFrames_ = 0;
    int floorHits_ = 0;
    int calmWindows_ = 0;
    int patience_ = 0;
    bool justRaised_ = false;
};

}  // namespace salt::render
