#pragma once

#include "baker/base/params.hpp"
#include "baker/kit/synthesis/filters.hpp"

namespace salt::inline kit::synthesis {

/// Something that rings: the "modes" source strikes one, and the "resonate" effect plays into one.
struct Body {
    double frequency = 0;
    std::vector<double> ratios;
    int scatter = 0;
    double top = 0;
    double ring = 0;
    double damping = 0;
    double tilt = 0;

    static Schema schema();
    static Body read(const Value& table);

    double modeCount() const { return static_cast<double>(ratios.size()) + scatter; }
    /// Their levels differ from call to call, as they do with the spot that is struck.
    std::vector<Mode> modes(double transposition, Random& random) const;
};

/// A frequency in Hz.
Param hertz(param::Name name, double fallback, param::Name help);
/// A list of up to 256 numbers.
Param numbers(param::Name name, double min, double max, param::Name help);
std::vector<double> readNumbers(const Value& list);

}  // namespace salt::inline kit::synthesis
