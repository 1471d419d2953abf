#pragma once

#include "baker/review/panel.hpp"

namespace salt::review {

/// The first variant's waveform over its spectrogram, with its length and levels.
Panel drawSoundPanel(const AssetView& asset, int cell);

}  // namespace salt::review
