#include "baker/kit/synthesis/body.hpp"

#include <algorithm>

#include "common/math/exact.hpp"

namespace salt::inline kit::synthesis {

Schema Body::schema() {
    return {
        hertz("frequency", 440, "of the mode whose ratio is 1"),
        numbers("ratios", 0.1, 200, "each mode's frequency, as a multiple")
            .withDefault(Value::list({1})),
        param::integer("scatter", 0, 0, 200, "more modes, at random pitches up to `top`"),
        hertz("top", 10'000, "the highest that a scattered mode can be"),
        param::number("ring", 0.5, 0.001, 60, "seconds for the mode of ratio 1 to fall by 60 dB"),
        param::number("damping", 0.5, 0, 3, "a mode rings for ring / ratio^damping"),
        param::number("tilt", -3, -24, 12, "decibels of level for each octave of ratio"),
    };
}

Body Body::read(const Value& table) {
    return {.frequency = table["frequency"].wideNumber(),
            .ratios = readNumbers(table["ratios"]),
            .scatter = table["scatter"].integer(),
            .top = table["top"].wideNumber(),
            .ring = table["ring"].wideNumber(),
            .damping = table["damping"].wideNumber(),
            .tilt = table["tilt"].wideNumber()};
}

std::vector<Mode> Body::modes(double transposition, Random& random) const {
    constexpr float kWeakestMode = 0.5F;
    std::vector<double> all = ratios;
    for (int i = 0; i < scatter; ++i) {
        const double height = (i + double{random.unit()}) / scatter;
        all.push_back(exact::pow(std::max(top / frequency, 1.0), height));
    }
    std::vector<Mode> modes;
    for (const double ratio : all) {
        const double strength = random.range(kWeakestMode, 1);
        // Modes that all set off the same way would add up to one tall spike.
        const double sign = random.chance(0.5F) ? 1 : -1;
        modes.push_back({.frequency = frequency * transposition * ratio,
                         .decay = ring / exact::pow(ratio, damping),
                         .level = sign * strength * fromDecibels(tilt * exact::log2(ratio))});
    }
    return modes;
}

Param hertz(param::Name name, double fallback, param::Name help) {
    return param::number(name, fallback, 1, 22'000, "Hz: " + std::string(help));
}

Param numbers(param::Name name, double min, double max, param::Name help) {
    return param::listOf(param::number(name, min, min, max, help), 256);
}

std::vector<double> readNumbers(const Value& list) {
    std::vector<double> values;
    for (const Value& item : list.items()) {
        values.push_back(item.wideNumber());
    }
    return values;
}

}  // namespace salt::inline kit::synthesis
