#pragma once

#include <vector>

#include "common/core/value.hpp"

// Music is written as a list of bars, each a text whose steps share the bar equally:
//
//     "D3 - F3+A3 . x x? Bb2! -"
//
// A step is a note, a chord joined by +, x for the layer's own pitch, - to hold the last step on,
// or . to rest. A final ! accents it and ? softens it. A bar that is just % repeats the one before.
namespace salt::inline kit::synthesis {

struct Note {
    double start = 0;      ///< bars
    double length = 0;     ///< bars
    double frequency = 0;  ///< 0 for the layer's own
    double level = 1;
};

/// In order of their starts. Fails at the bar that has a mistake.
std::vector<Note> readScore(const Value& bars);

}  // namespace salt::inline kit::synthesis
