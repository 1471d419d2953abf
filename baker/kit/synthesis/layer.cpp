#include "baker/kit/synthesis/layer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "baker/kit/synthesis/analysis.hpp"
#include "baker/kit/synthesis/score.hpp"
#include "common/math/exact.hpp"

namespace salt::inline kit::synthesis {
namespace {

constexpr double kLatest = 240;  // seconds
constexpr std::size_t kMostNotes = 20'000;

Schema layerSchema() {
    using param::number;
    constexpr int kMostBars = 512;
    return {
        number("gain", 0, -80, 40, "decibels; layers of equal gain are equally loud"),
        number("pan", 0, -1, 1, "from left to right, in a stereo sound"),
        number("spread", 0, 0, 1, "how far each hit strays from `pan`"),
        param::flag("wide", false, "gives each side its own noise, phases or modes"),
        number("start", 0, 0, kLatest, "seconds before the first hit"),
        number("seconds", 1, 0.0001, kLatest, "from each hit to its release").optional(),
        numbers("times", 0, kLatest, "seconds after `start` at which it is hit"),
        number("grains", 0, 0, 20'000, "hits a second, at random times"),
        param::listOf(param::text("notes", "", "bars of music, played round and round"), kMostBars),
        number("span", 1, 0.001, kLatest, "seconds that grains or notes go on for").optional(),
        number("falloff", 0, -80, 80, "decibels by which the last hit is under the first"),
        number("bunch", 1, 0.1, 10, "above 1, grains crowd towards the start"),
        number("jitter", 0, 0, 10, "seconds by which a hit may be late"),
        number("vary", 0, 0, 48, "semitones by which each hit's pitch and filters stray"),
        number("vary_gain", 0, 0, 80, "decibels by which a hit may be softer"),
        Effects::declaration(),
    };
}

}  // namespace

Param Layer::declaration() {
    return param::variant("layers", "source", Voice::sources(layerSchema()),
                          "the parts that add up to the sound, under names of your choice");
}

Layer::Layer(const Value& table, const Timeline& timeline, const Recordings& recordings)
    : timeline_(timeline),
      voice_(table, recordings, timeline.channels),
      effects_(table["effects"], timeline),
      gain_(table["gain"].wideNumber()),
      pan_(table["pan"].wideNumber()),
      spread_(table["spread"].wideNumber()),
      wide_((table["wide"].flag() || voice_.isStereo()) && timeline.channels == 2),
      start_(table["start"].wideNumber()),
      span_(optionalNumber(table, "span").value_or(timeline.seconds() - start_)),
      gate_(optionalNumber(table, "seconds")),
      falloff_(table["falloff"].wideNumber()),
      bunch_(table["bunch"].wideNumber()),
      jitter_(table["jitter"].wideNumber()),
      varyPitch_(table["vary"].wideNumber()),
      varyGain_(table["vary_gain"].wideNumber()) {
    if (start_ >= timeline.seconds()) {
        table["start"].fail(fmt::format("'start' is {}, but the sound ends after {} seconds",
                                        start_, timeline.seconds()));
    }
    const bool timed = !table["times"].items().empty();
    const bool grainy = table["grains"].wideNumber() > 0;
    const bool scored = !table["notes"].items().empty();
    if (int{timed} + int{grainy} + int{scored} > 1) {
        table.fail("a layer takes only one of 'times', 'grains' and 'notes'");
    }
    if (timed) {
        addTimes(table["times"]);
    } else if (scored) {
        addNotes(table["notes"]);
    } else if (grainy) {
        grainCount_ = static_cast<int>(std::ceil(table["grains"].wideNumber() * span_));
    } else {
        hits_.push_back(hitAt(0, 0));
        fillsLoop_ = timeline.loop && voice_.isSteady() && !gate_ && start_ == 0;
    }
}

Layer::Hit Layer::hitAt(double offset, double progress) const {
    const double time = start_ + offset;
    const double rest = timeline_.seconds() - (timeline_.loop ? 0 : time);
    return {.time = time,
            .gate = gate_.value_or(std::max(rest, 0.0)),
            .level = fromDecibels(-falloff_ * progress)};
}

void Layer::addTimes(const Value& times) {
    const std::vector<double> offsets = readNumbers(times);
    const double last = *std::max_element(offsets.begin(), offsets.end());
    for (const double offset : offsets) {
        hits_.push_back(hitAt(offset, last > 0 ? offset / last : 0));
    }
}

void Layer::addNotes(const Value& bars) {
    // A note that would start at the very end belongs to the next lap, rounding errors or not.
    const double end = span_ - 1e-6;
    const std::vector<Note> score = readScore(bars);
    const double lapSeconds = static_cast<double>(bars.items().size()) * timeline_.barSeconds;
    for (int lap = 0; lap * lapSeconds < end; ++lap) {
        for (const Note& note : score) {
            const double offset = lap * lapSeconds + note.start * timeline_.barSeconds;
            if (offset < end) {
                Hit& hit = hits_.emplace_back(hitAt(offset, offset / span_));
                hit.gate = gate_.value_or(note.length * timeline_.barSeconds);
                hit.frequency = note.frequency;
                hit.level *= note.level;
            }
        }
        if (hits_.size() > kMostNotes) {
            bars.fail(fmt::format("this layer plays over the limit of {} notes", kMostNotes));
        }
    }
}

void Layer::play(Signal& signal, const Hit& hit, Random& random) const {
    const double late = jitter_ * random.unit();
    const double semitones = varyPitch_ * random.spread(1);
    const double softer = varyGain_ * random.unit();
    const double pan = std::clamp(pan_ + spread_ * random.spread(1), -1.0, 1.0);
    const int start = toFrames(hit.time + late, signal.rate);
    const int room = timeline_.loop ? toFrames(kLatest, signal.rate) : signal.frames() - start;
    if (room <= 0) {
        return;
    }
    Strike strike{
        .gate = hit.gate,
        .frequency = hit.frequency,
        .transposition = exact::exp2(semitones / 12),
        .loopOverlap = fillsLoop_ ? std::optional(timeline_.overlapFrames()) : std::nullopt};
    Signal sounded{.rate = signal.rate};
    for (; strike.side < (wide_ ? 2 : 1); ++strike.side) {
        sounded.channels.push_back(voice_.render(strike, signal.rate, room, random));
    }
    if (fillsLoop_) {
        closeLoop(sounded, timeline_.overlapFrames());
    }
    mix(signal, sounded, start, hit.level * fromDecibels(-softer), pan, timeline_.loop);
}

Signal Layer::render(std::uint32_t seed) const {
    constexpr double kNothingToHear = -150;  // LUFS
    Random random(seed);
    Signal signal = Signal::silence(timeline_.rate, timeline_.channels, timeline_.frames);
    for (const Hit& hit : hits_) {
        play(signal, hit, random);
    }
    for (int grain = 0; grain < grainCount_; ++grain) {
        const double progress = exact::pow(double{random.unit()}, bunch_);
        play(signal, hitAt(progress * span_, progress), random);
    }
    effects_.apply(signal, random);
    if (const double measured = loudness(signal); measured > kNothingToHear) {
        scale(signal, fromDecibels(kLayerLoudness + gain_ - measured));
    }
    return signal;
}

double Layer::work() const {
    constexpr double kFramesToSetUpAHit = 100;
    constexpr double kPassesToMeasureAndMix = 3;
    const auto framesOf = [&](const Hit& hit) {
        return voice_.length(hit.gate) * timeline_.rate + kFramesToSetUpAHit;
    };
    double frames = grainCount_ * framesOf(hitAt(0, 0));
    for (const Hit& hit : hits_) {
        frames += framesOf(hit);
    }
    return frames * voice_.workPerSample() * (wide_ ? 2 : 1) + effects_.work() +
           kPassesToMeasureAndMix * timeline_.frames * timeline_.channels;
}

}  // namespace salt::inline kit::synthesis
