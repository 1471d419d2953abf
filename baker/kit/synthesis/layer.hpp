#pragma once

#include "baker/kit/synthesis/effects.hpp"
#include "baker/kit/synthesis/voice.hpp"

namespace salt::inline kit::synthesis {

/// The loudness to which every layer is brought before its gain, in LUFS. It makes gains say how
/// loud layers sound beside each other, whatever their sources and filters do to their levels.
constexpr double kLayerLoudness = -20;

/// A voice, the times at which it sounds, and effects on the result.
class Layer {
  public:
    static Param declaration();

    Layer(const Value& table, const Timeline& timeline, const Recordings& recordings = {});

    Signal render(std::uint32_t seed) const;
    /// Roughly, in samples through one filter.
    double work() const;

  private:
    struct Hit {
        double time = 0;
        double gate = 0;
        double frequency = 0;
        double level = 1;
    };

    void addTimes(const Value& times);
    void addNotes(const Value& bars);
    Hit hitAt(double offset, double progress) const;
    void play(Signal& signal, const Hit& hit, Random& random) const;

    Timeline timeline_;
    Voice voice_;
    Effects effects_;
    double gain_;
    double pan_;
    double spread_;
    bool wide_;
    double start_;
    double span_;
    std::optional<double> gate_;
    double falloff_;
    double bunch_;
    double jitter_;
    double varyPitch_;
    double varyGain_;
    std::vector<Hit> hits_;
    int grainCount_ = 0;
    bool fillsLoop_ = false;
};

}  // namespace salt::inline kit::synthesis
