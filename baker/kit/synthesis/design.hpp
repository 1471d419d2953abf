#pragma once

#include "baker/kit/synthesis/layer.hpp"
#include "common/cache/sound/sound_class.hpp"

namespace salt::inline kit::synthesis {

/// The loudness, in LUFS, to which a class's sounds are brought. These figures are the game's mix.
double loudnessOf(SoundClass soundClass);

/// A sound's `class`, `normalise` and `gain`.
class Levelling {
  public:
    explicit Levelling(const Value& params);

    void apply(Signal& signal) const;

  private:
    SoundClass class_;
    std::string normalise_;
    double gain_;
};

/// A recipe's [sound.NAME]: a sum of layers, through effects, at the loudness of its class.
class Design {
  public:
    static const Schema& schema();

    /// Takes resolved parameters. Fails at the line of a mistake, or if the sound is past a limit.
    explicit Design(const Value& params, const Recordings& recordings = {});

    int variants() const { return variants_; }
    bool loops() const { return timeline_.loop; }
    /// A guess, for all variants.
    double cpuSeconds() const;

    Signal render(std::uint32_t seed) const;

  private:
    Timeline timeline_;
    Effects effects_;
    int variants_;
    Levelling level_;
    std::vector<std::pair<std::string, Layer>> layers_;
};

}  // namespace salt::inline kit::synthesis
