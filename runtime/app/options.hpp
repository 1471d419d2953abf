#pragma once

#include "common/math/vectors.hpp"
#include "runtime/engine/game/launch.hpp"
#include "runtime/engine/game/page.hpp"

namespace salt::app {

constexpr int kDefaultFps = 60;
constexpr int kLargestSide = 8192;  // pixels

/// saltplay's command line, checked but for the games' own flags.
struct Options : game::Launch {
    std::string folder;
    std::optional<float> renderScale;
    ivec2 size{1280, 720};
    bool draws = true;
    std::optional<game::Screen> screen;
    std::optional<int> frames;
    std::optional<double> seconds;
    double drawFrom = 0;  ///< seconds; the last frame is drawn in any case
    std::optional<int> fps;
    std::string shot;
    std::string audioOut;
    std::string trace;
    bool json = false;
    bool checksDriver = false;

    bool hasSound() const { return !headless || !audioOut.empty(); }
    /// Those need a frame at least.
    bool leavesResults() const {
        return json || !(shot.empty() && audioOut.empty() && record.empty() && replay.empty());
    }
};

/// Gives nothing if it has answered --help or --version.
std::optional<Options> parseOptions(const std::vector<std::string>& words);

}  // namespace salt::app
