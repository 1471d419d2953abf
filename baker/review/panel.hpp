#pragma once

#include <functional>
#include <optional>
#include <string>

#include "common/cache/manifest.hpp"
#include "common/image/image.hpp"

namespace salt::review {

/// One asset, and a way to read any file of its cache.
struct AssetView {
    const AssetEntry& entry;
    std::function<Blob(const std::string& path)> read;
};

/// A picture of one asset: a row of views, each about `cell` pixels square.
struct Panel {
    Image<Rgba8> picture;
    std::string caption;  ///< its figures, such as "1024 px, 2 m tile"
};

/// Nothing for a kind of asset that has no picture. Safe to call from several threads.
std::optional<Panel> drawPanel(const AssetView& asset, int cell);

struct PanelChoice {
    std::vector<std::string> patterns;  ///< of ids; all assets if empty
    int cell = 0;
};

/// Of the chosen assets whose kind has a picture. Each caption begins with the id and `note`.
std::vector<Panel> drawPanels(const Manifest& manifest,
                              const std::function<Blob(const std::string& path)>& read,
                              const PanelChoice& choice, const std::string& note);

}  // namespace salt::review
