#pragma once

#include <map>
#include <memory>
#include <optional>

#include "baker/base/params.hpp"
#include "baker/kit/synthesis/body.hpp"
#include "baker/kit/synthesis/recording.hpp"
#include "baker/kit/synthesis/sources.hpp"

namespace salt::inline kit::synthesis {

/// One sounding of a voice.
struct Strike {
    double gate = 0;       ///< seconds until its release
    double frequency = 0;  ///< a note, in place of the source's own pitch, or 0
    double transposition = 1;
    /// If set, it fills a loop of `gate` seconds, and goes on for these frames to crossfade with.
    std::optional<int> loopOverlap;
    int side = 0;  ///< of a stereo recording
};

/// By a layer's `file`. One that is missing is silent, which is enough for checking a recipe.
using Recordings = std::map<std::string, Recording>;

/// A source, through filters, under an envelope: what a layer plays, once or many times.
class Voice {
  public:
    /// A table for each source, with the keys that every voice has and the caller's `more`.
    static Schema sources(const Schema& more);

    explicit Voice(const Value& table, const Recordings& recordings = {}, int channels = 1);

    /// Whether it goes on until it is released.
    bool isSteady() const;
    bool isStereo() const { return recording_ && recording_->signal.channels.size() == 2; }
    /// Seconds.
    double length(double gate) const;
    /// Roughly, in filters.
    double workPerSample() const;

    Samples render(const Strike& strike, int rate, int mostFrames, Random& random) const;

  private:
    enum class Source { Noise, Tone, Modes, File };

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
    /// How much faster than it was recorded.
    double speedOf(const Strike& strike) const;
    Samples renderSource(const Strike& strike, int rate, int frames, Random& random) const;

    Source source_ = Source::Noise;
    NoiseColour colour_ = NoiseColour::White;
    Tone tone_;
    Body body_;
    std::shared_ptr<const Recording> recording_;
    double skip_ = 0;           ///< seconds
    double recordedPitch_ = 1;  ///< Hz
    double speed_ = 1;
    std::vector<Filter> filters_;
    std::vector<double> sweep_;
    std::optional<double> sweepSeconds_;
    Envelope envelope_;
    std::vector<double> shape_;
};

std::optional<double> optionalNumber(const Value& table, std::string_view key);

}  // namespace salt::inline kit::synthesis
