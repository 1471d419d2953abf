#include "baker/kit/synthesis/voice.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/math/exact.hpp"

namespace salt::inline kit::synthesis {
namespace {

using param::number;

constexpr double kLongestStage = 240;  // seconds
/// A mode has fallen by 78 dB after this many times its ring.
constexpr double kRingsToSilence = 1.3;

Param colourParam() {
    return param::choice("colour", {"white", "pink", "brown"}, "flat, or -3 or -6 dB an octave");
}

Param waveParam() {
    return param::choice("wave", {"sine", "triangle", "saw", "square"}, "band-limited");
}

template <typename Enumeration>
Enumeration readChoice(const Value& table, const Param& declared) {
    const std::vector<std::string>& names = declared.choices;
    return static_cast<Enumeration>(
        std::find(names.begin(), names.end(), table[declared.name].text()) - names.begin());
}

Param duration(param::Name name, double fallback, const std::string& help) {
    return number(name, fallback, 0, kLongestStage, "seconds " + help);
}

Param curveSpan(param::Name name) {
    return number(name, 1, 0.001, kLongestStage, "how long that takes, if not the whole hit")
        .optional();
}

Schema toneSchema() {
    return {
        waveParam(),
        hertz("frequency", 440, "its pitch"),
        numbers("bend", -96, 96, "semitones that the pitch moves through"),
        curveSpan("bend_seconds"),
        param::integer("unison", 1, 1, 9, "how many oscillators"),
        number("detune", 0.1, 0, 12, "semitones from the middle oscillator to the outermost"),
        param::vector("vibrato", {0, 0}, 0, 1000, "[Hz, semitones either way]").optional(),
        param::vector("wander", {0, 0}, 0, 1000, "[changes a second, semitones either way]")
            .optional(),
        param::vector("fm", {0, 0}, 0, 100, "[frequency ratio, index] of a modulating sine")
            .optional(),
    };
}

Schema chirpSchema() {
    return {waveParam(), hertz("from", 440, "where it starts").required(),
            hertz("to", 440, "where it ends").required(),
            number("glide", 1, 0.001, kLongestStage, "seconds that takes, if not the whole hit")
                .optional()};
}

Schema fileSchema() {
    return {param::text("file", "", "a recording, relative to the recipe").required(),
            duration("skip", 0, "of its start to leave out"),
            number("pitch", 0, -48, 48, "semitones by which it plays faster"),
            hertz("frequency", 261.63, "the note that was recorded, for `notes`")};
}

Schema shapingSchema() {
    return {
        hertz("highpass", 100, "cuts what is below").optional(),
        hertz("lowpass", 5000, "cuts what is above").optional(),
        hertz("bandpass", 1000, "keeps the band round this").optional(),
        number("q", kFlattestQ, 0.1, 100, "resonance of the lowpass and the bandpass"),
        numbers("sweep", -10, 10, "octaves that the lowpass and the bandpass move through"),
        curveSpan("sweep_seconds"),
        duration("attack", 0.0005, "to rise"),
        duration("hold", 0, "at the top"),
        duration("decay", 0, "to fall by 60 dB towards `sustain`; 0 stays at the top"),
        number("sustain", 0, 0, 1, "the level that the decay ends at"),
        duration("release", 0.01, "to fade after the hit's `seconds` or the note's end"),
        numbers("shape", 0, 10, "levels that it moves through, over the whole hit"),
    };
}

vec2 optionalPair(const Value& table, std::string_view key) {
    return table.has(key) ? table[key].vec2() : vec2(0);
}

}  // namespace

std::optional<double> optionalNumber(const Value& table, std::string_view key) {
    return table.has(key) ? std::optional(table[key].wideNumber()) : std::nullopt;
}

Schema Voice::sources(const Schema& more) {
    const Schema shared = joined(shapingSchema(), more);
    return {
        param::table("noise", joined({colourParam()}, shared), "hiss, air, cracks and rumble"),
        param::table("tone", joined(toneSchema(), shared), "one or more oscillators"),
        param::table("chirp", joined(chirpSchema(), shared), "a glide: thumps, zaps and bubbles"),
        param::table("modes", joined(Body::schema(), shared), "a struck body: metal, wood, glass"),
        param::table("file", joined(fileSchema(), shared), "a recording of your own"),
    };
}

Voice::Tone Voice::readTone(const Value& table) {
    const vec2 fm = optionalPair(table, "fm");
    return {.oscillator = {.wave = readChoice<Wave>(table, waveParam()),
                           .frequency = table["frequency"].wideNumber(),
                           .fmRatio = fm.x,
                           .fmIndex = fm.y},
            .bend = readNumbers(table["bend"]),
            .bendSeconds = optionalNumber(table, "bend_seconds"),
            .unison = table["unison"].integer(),
            .detune = table["detune"].wideNumber(),
            .vibrato = optionalPair(table, "vibrato"),
            .wander = optionalPair(table, "wander")};
}

Voice::Tone Voice::readChirp(const Value& table) {
    const double end = table["to"].wideNumber();
    return {.oscillator = {.wave = readChoice<Wave>(table, waveParam()), .frequency = end},
            .bend = {12 * exact::log2(table["from"].wideNumber() / end), 0},
            .bendSeconds = optionalNumber(table, "glide")};
}

Voice::Voice(const Value& table, const Recordings& recordings, int channels)
    : sweep_(readNumbers(table["sweep"])),
      sweepSeconds_(optionalNumber(table, "sweep_seconds")),
      envelope_{.attack = table["attack"].wideNumber(),
                .hold = table["hold"].wideNumber(),
                .decay = table["decay"].wideNumber(),
                .sustain = table["sustain"].wideNumber(),
                .release = table["release"].wideNumber()},
      shape_(readNumbers(table["shape"])) {
    const std::string& source = table["source"].text();
    if (source == "noise") {
        colour_ = readChoice<NoiseColour>(table, colourParam());
    } else if (source == "file") {
        source_ = Source::File;
        const auto found = recordings.find(table["file"].text());
        const Recording silent{Signal::silence(1, 1, 0)};
        const Recording& whole = found == recordings.end() ? silent : found->second;
        recording_ = std::make_shared<Recording>(
            whole.withChannels(whole.signal.channels.size() == 2 ? channels : 1));
        skip_ = table["skip"].wideNumber();
        recordedPitch_ = table["frequency"].wideNumber();
        speed_ = exact::exp2(table["pitch"].wideNumber() / 12);
    } else if (source == "modes") {
        source_ = Source::Modes;
        body_ = Body::read(table);
    } else {
        source_ = Source::Tone;
        tone_ = source == "chirp" ? readChirp(table) : readTone(table);
    }
    const auto addFilter = [&](std::string_view key, FilterType type, double q) {
        if (table.has(key)) {
            filters_.push_back({.type = type, .frequency = table[key].wideNumber(), .q = q});
        }
    };
    addFilter("highpass", FilterType::Highpass, kFlattestQ);
    addFilter("lowpass", FilterType::Lowpass, table["q"].wideNumber());
    addFilter("bandpass", FilterType::Bandpass, table["q"].wideNumber());
    if (!sweep_.empty() && !table.has("lowpass") && !table.has("bandpass")) {
        table["sweep"].fail("'sweep' needs a 'lowpass' or a 'bandpass' to move");
    }
}

bool Voice::isSteady() const {
    const bool goesOn = recording_ ? recording_->loop.has_value() : source_ != Source::Modes;
    return goesOn && envelope_.decay == 0;
}

double Voice::length(double gate) const {
    const double enveloped = envelope_.length(gate);
    if (recording_ && !recording_->loop) {
        return std::clamp((recording_->signal.seconds() - skip_) / speed_, 0.0, enveloped);
    }
    return source_ == Source::Modes ? std::min(enveloped, kRingsToSilence * body_.ring) : enveloped;
}

double Voice::workPerSample() const {
    constexpr double kWorkToResample = 60;
    const double source = source_ == Source::File    ? kWorkToResample * std::max(speed_, 1.0)
                          : source_ == Source::Modes ? body_.modeCount()
                                                     : 1 + tone_.unison;
    return 1 + source + static_cast<double>(filters_.size());
}

Curve Voice::curveOf(const std::vector<double>& points, std::optional<double> seconds,
                     const Strike& strike) const {
    constexpr double kInstant = 1e-6;
    if (strike.loopOverlap) {
        return {points, 1 / roundToLoop(1 / seconds.value_or(strike.gate), strike.gate), true};
    }
    return {points, seconds.value_or(std::max(length(strike.gate), kInstant))};
}

Samples Voice::renderTone(const Strike& strike, int rate, int frames, Random& random) const {
    constexpr double kWidestBend = 120;  // semitones
    const auto fitted = [&](double frequency) {
        return strike.loopOverlap ? roundToLoop(frequency, strike.gate) : frequency;
    };
    const Curve bend = curveOf(tone_.bend, tone_.bendSeconds, strike);
    const Curve wander =
        Curve::wandering(tone_.wander.x, curveOf({}, std::nullopt, strike).seconds, random);
    const double vibratoRate = fitted(tone_.vibrato.x);
    const std::vector<double> contour = pitchContour(frames, rate, [&](double time) {
        return std::clamp(bend.at(time) + tone_.wander.y * wander.at(time) +
                              tone_.vibrato.y * sineOfTurns(vibratoRate * time),
                          -kWidestBend, kWidestBend);
    });
    // In a loop it is the mean frequency that must make whole cycles.
    const int lap = frames - strike.loopOverlap.value_or(0);
    const double mean =
        strike.loopOverlap ? std::accumulate(contour.begin(), contour.begin() + lap, 0.0) / lap : 1;
    const double pitch = strike.frequency > 0 ? strike.frequency : tone_.oscillator.frequency;

    Samples samples(frames);
    for (int index = 0; index < tone_.unison; ++index) {
        const double side = tone_.unison > 1 ? 2.0 * index / (tone_.unison - 1) - 1 : 0;
        const double detuned = pitch * strike.transposition * exact::exp2(side * tone_.detune / 12);
        Oscillator oscillator = tone_.oscillator;
        const double centre = fitted(detuned * mean);
        oscillator.frequency = centre / mean;
        oscillator.fmRatio = fitted(centre * oscillator.fmRatio) / centre;
        oscillator.phase = tone_.unison > 1 ? random.unit() : 0;
        addOscillator(samples, rate, oscillator, contour);
    }
    return samples;
}

double Voice::speedOf(const Strike& strike) const {
    constexpr double kFastest = 32;
    const double note = strike.frequency > 0 ? strike.frequency / recordedPitch_ : 1;
    return std::min(speed_ * note * strike.transposition, kFastest);
}

Samples Voice::renderSource(const Strike& strike, int rate, int frames, Random& random) const {
    if (source_ == Source::Noise) {
        return noise(colour_, frames, rate, random);
    }
    if (source_ == Source::File) {
        const double recordedRate = recording_->signal.rate;
        return recording_->play(isStereo() ? strike.side : 0, std::round(skip_ * recordedRate),
                                speedOf(strike) * recordedRate / rate, frames);
    }
    if (source_ == Source::Tone) {
        return renderTone(strike, rate, frames, random);
    }
    const double note = strike.frequency > 0 ? strike.frequency / body_.frequency : 1;
    return resonate(Samples{1}, rate, body_.modes(note * strike.transposition, random), frames);
}

Samples Voice::render(const Strike& strike, int rate, int mostFrames, Random& random) const {
    // A recording that is played lower lasts longer.
    const double seconds =
        recording_ && !recording_->loop
            ? std::clamp((recording_->signal.seconds() - skip_) / speedOf(strike), 0.0,
                         envelope_.length(strike.gate))
            : length(strike.gate);
    const int frames = strike.loopOverlap ? toFrames(strike.gate, rate) + *strike.loopOverlap
                                          : std::min(mostFrames, toFrames(seconds, rate));
    Samples samples = renderSource(strike, rate, frames, random);
    for (Filter filter : filters_) {
        filter.frequency *= strike.transposition;
        if (filter.type != FilterType::Highpass) {
            filter.sweep = curveOf(sweep_, sweepSeconds_, strike);
        }
        applyFilter(samples, rate, filter);
    }
    if (!strike.loopOverlap) {
        applyEnvelope(samples, rate, envelope_, strike.gate);
    }
    if (!shape_.empty()) {
        Curve shape = curveOf(shape_, std::nullopt, strike);
        shape.eased = true;
        for (int i = 0; i < frames; ++i) {
            samples[i] *= static_cast<float>(shape.at(1.0 * i / rate));
        }
    }
    return samples;
}

}  // namespace salt::inline kit::synthesis
