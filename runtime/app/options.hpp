#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/cache/mission/tuning.hpp"
#include "common/core/quality.hpp"
#include "common/math/vectors.hpp"
#include "runtime/app/screen.hpp"

namespace salt::app {

constexpr int kDefaultFps = 60;

/// saltplay's command line, checked. A file name that is empty was not given.
struct Options {
    std::string folder;
    std::optional<Quality> preset;
    std::optional<float> renderScale;
    ivec2 size{1280, 720};
    bool headless = false;
    bool draws = true;
    std::optional<std::string> camera;
    std::optional<Screen> screen;
    std::optional<int> frames;
    std::optional<double> seconds;
    double drawFrom = 0;  ///< seconds; the last frame is drawn in any case
    std::optional<int> fps;
    std::string shot;
    std::string audioOut;
    std::string trace;
    Difficulty difficulty = Difficulty::Normal;
    bool continues = false;
    bool autoplay = false;
    std::string record;
    std::string replay;
    bool json = false;
    /// These three are for sprite scenes, which check them.
    std::optional<std::string> scene;
    std::optional<std::string> shadows;
    bool halfShadows = false;
};

/// Gives nothing if it has answered --help or --version.
std::optional<Options> parseOptions(const std::vector<std::string>& words);

}  // namespace salt::app
