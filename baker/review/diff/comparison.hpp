#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "common/cache/manifest.hpp"
#include "common/image/image.hpp"
#include "common/math/vectors.hpp"

// How two versions of one file differ. docs/artists.md defines each measure.
namespace salt::review::diff {

struct Version {
    std::string path;  ///< for messages
    Blob contents;
    /// Reads another file of the same cache; empty for a file that stands alone.
    std::function<Blob(const std::string& path)> readSibling;
    std::string folder;  ///< in that cache
};

/// Changes within these do not count. Where one is absent, every change of its kind counts.
struct Tolerances {
    std::optional<double> psnr;      ///< decibels, at least
    std::optional<double> distance;  ///< metres
    std::optional<double> decibels;  ///< of spectrum and loudness
};

struct Options {
    Tolerances tolerances;
    bool drawFigures = false;
};

/// Two pictures of one size to wipe between, and one of what differs.
struct Figure {
    std::string title;
    Image<Rgba8> before;
    Image<Rgba8> after;
    Image<Rgba8> heat;  ///< may be empty
    std::string legend;
    bool hasChannels = false;
};

struct Comparison {
    Value measures = Value::table();
    std::string summary;
    /// From 0 to 1: a rough guess at how noticeable it is, by which changes are ordered.
    double visibility = 0;
    bool isTolerated = false;
    std::vector<Figure> figures;
};

Comparison compareTextures(const Version& before, const Version& after, const Options& options);
Comparison compareMeshes(const Version& before, const Version& after, const Options& options);
Comparison compareSounds(const Version& before, const Version& after, const Options& options);
Comparison compareLevels(const Version& before, const Version& after, const Options& options);
/// Of two caches' heights.
Comparison compareTerrains(const Version& before, const Version& after, const Options& options);
Comparison compareScatters(const Version& before, const Version& after);

/// Both versions of a texture asset, lit.
Figure litFigure(const std::string& id, const Version& before, const Version& after);

/// Linear: dark blue at 0, through red, to yellow at 1.
inline vec3 heatColour(float share) {
    const float hot = glm::clamp(share, 0.0F, 1.0F) * 2;
    return hot < 1 ? glm::mix(vec3(0.01F, 0.015F, 0.06F), vec3(0.75F, 0.04F, 0.03F), hot)
                   : glm::mix(vec3(0.75F, 0.04F, 0.03F), vec3(1, 0.9F, 0.25F), hot - 1);
}

Rgba8 displayed(vec3 linear);

/// {"before": ..., "after": ...}
inline Value pairOf(Value before, Value after) {
    return Value::table({{"before", std::move(before)}, {"after", std::move(after)}});
}

}  // namespace salt::review::diff
