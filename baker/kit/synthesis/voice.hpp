#pragma once

#include <optional>

#include "baker/base/params.hpp"
#include "baker/kit/synthesis/body.hpp"
#include "baker/kit/synthesis/sources.hpp"

namespace salt::inline kit::synthesis {

/// One sounding of a voice.
struct Strike {
    double gate = 0;       ///< seconds until its release
    double frequency = 0;  ///< a note, in place of the source's own pitch, or 0
    double transposition = 1;
    /// If set, it fills a loop of `gate` seconds, and goes on for these frames to crossfade with.
    std::optional<int> loopOverlap;
};

/// A source, through filters, under an envelope: what a layer plays, once or many times.
class Voice {
  public:
    /// A table for each source, with the keys that every voice has and the caller's `more`.
    static Schema sources(const Schema& more);

    explicit Voice(const Value& table);

    /// Whether it goes on until it is released.
    bool isSteady() const;
    /// Seconds.
    double length(double gate) const;
    /// Roughly, in filters.
    double workPerSample() const;

    Samples render(const Strike& strike, int rate, int mostFrames, Random& random) const;

  private:
    enum class Source { Noise, Tone, Modes };

    struct Tone {
        Oscillator oscillator;
        std::vector<double> bend;
        std::optional<double> bendSeconds;
        int unison = 1;
        double detune = 0;
        vec2 vibrato{0};
        vec2 wander{0};
    };

    static Tone readTone(const Value& table);
    static Tone readChirp(const Value& table);
    Curve curveOf(const std::vector<double>& points, std::optional<double> seconds,
                  const Strike& strike) const;
    Samples renderTone(const Strike& strike, int rate, int frames, Random& random) const;
    Samples renderSource(const Strike& strike, int rate, int frames, Random& random) const;

    Source source_ = Source::Noise;
    NoiseColour colour_ = NoiseColour::White;
    Tone tone_;
    Body body_;
    std::vector<Filter> filters_;
    std::vector<double> sweep_;
    std::optional<double> sweepSeconds_;
    Envelope envelope_;
    std::vector<double> shape_;
};

std::optional<double> optionalNumber(const Value& table, std::string_view key);

}  // namespace salt::inline kit::synthesis
