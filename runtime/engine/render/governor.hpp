#pragma once

#include "common/core/quality.hpp"

namespace salt::inline engine::render {

/// Trades resolution, and at last the preset, for frame rate, and takes both back when there is
/// room. Each step up that has to be undone lengthens the wait before the next, so it settles.
class Governor {
  public:
    /// It never goes above the preset that it starts with.
    explicit Governor(Quality preset);

    /// Takes the seconds of one frame's own work, without any wait for the display, and the seconds
    /// that a frame may take. True if preset() or renderScale() has changed.
    bool observe(float work, float budget);

    Quality preset() const { return preset_; }
    float renderScale() const { return static_cast<float>(percent_) / 100; }

  private:
    /// How long there must have been room for a step up.
    struct Patience {
        int windows;
        int growth;  ///< after a step that was undone
        int most;
        int waited = 0;
        bool stepped = false;

        bool runsOut(bool hasRoom);
        void stepDown();
    };

    void start(int presetStep);
    int percentThatFits(float load) const;
    void slowDown(float load);
    void speedUp(float load);

    Quality highest_;
    Quality preset_;
    int percent_ = 100;
    float windowSeconds_ = 0;
    float loadSum_ = 0;
    float heaviestLoad_ = 0;
    int windowFrames_ = 0;
    int floorHits_ = 0;
    Patience forScale_{.windows = 2, .growth = 2, .most = 32};
    Patience forPreset_{.windows = 8, .growth = 4, .most = 2048};
};

}  // namespace salt::inline engine::render
