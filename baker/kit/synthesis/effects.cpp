#include "baker/kit/synthesis/effects.hpp"

#include <algorithm>
#include <cmath>

#include "baker/kit/synthesis/body.hpp"
#include "baker/kit/synthesis/filters.hpp"

namespace salt::inline kit::synthesis {
namespace {

using Stage = Effects::Stage;

struct EffectType {
    Param declaration;
    std::function<Stage(const Value&, const Timeline&)> read;
};

Param mixParam(double fallback) {
    return param::number("mix", fallback, 0, 1, "the effect's share; the rest is the plain sound");
}

Param toneParam() {
    return hertz("tone", 5000, "what is above this dies away sooner");
}

void blend(Signal& dry, const Signal& wet, double share) {
    for (std::size_t side = 0; side < dry.channels.size(); ++side) {
        for (int i = 0; i < dry.frames(); ++i) {
            float& sample = dry.channels[side][i];
            sample += static_cast<float>(share) * (wet.channels[side][i] - sample);
        }
    }
}

template <typename Gain>
void modulate(Signal& signal, double startTime, const Gain& gainAt) {
    for (int i = 0; i < signal.frames(); ++i) {
        const auto gain = static_cast<float>(gainAt(startTime + 1.0 * i / signal.rate));
        for (Samples& channel : signal.channels) {
            channel[i] *= gain;
        }
    }
}

EffectType filterEffect(param::Name name, FilterType type, param::Name help) {
    Schema fields{hertz("frequency", 1000, "its corner or centre").required(),
                  param::number("q", kFlattestQ, 0.1, 100, "resonance: higher is narrower"),
                  numbers("sweep", -10, 10, "octaves that it moves through, over the sound")};
    if (type >= FilterType::Peak) {
        fields.push_back(param::number("gain", 0, -48, 48, "decibels").required());
    }
    return {param::table(name, fields, help), [type](const Value& table, const Timeline& timeline) {
                const Filter filter{
                    .type = type,
                    .frequency = table["frequency"].wideNumber(),
                    .q = table["q"].wideNumber(),
                    .gain = table.has("gain") ? table["gain"].wideNumber() : 0,
                    .sweep = {readNumbers(table["sweep"]), timeline.seconds(), timeline.loop}};
                const auto apply = [filter](Signal& signal, double startTime, Random&) {
                    for (Samples& channel : signal.channels) {
                        applyFilter(channel, signal.rate, filter, startTime);
                    }
                };
                constexpr double kCyclesToSettle = 3;
                return Stage{apply, kCyclesToSettle * filter.q / filter.frequency};
            }};
}

Stage readResonate(const Value& table, const Timeline&) {
    const Body body = Body::read(table);
    const auto apply = [body, share = table["mix"].wideNumber()](Signal& signal, double,
                                                                 Random& random) {
        const std::vector<Mode> modes = body.modes(1, random);
        Signal wet{.rate = signal.rate};
        for (const Samples& channel : signal.channels) {
            wet.channels.push_back(resonate(channel, signal.rate, modes, signal.frames()));
        }
        normalise(wet, peak(signal));
        blend(signal, wet, share);
    };
    return {apply, body.ring, body.modeCount()};
}

Stage readDelay(const Value& table, const Timeline&) {
    const double seconds = table["seconds"].wideNumber();
    const double feedback = table["feedback"].wideNumber();
    const double tone = table["tone"].wideNumber();
    const double share = table["mix"].wideNumber();
    const auto apply = [=](Signal& signal, double, Random&) {
        blend(signal, echoes(signal, seconds, feedback, tone), share);
    };
    return {apply, seconds * (1 - 60 / toDecibels(feedback))};
}

Stage readReverb(const Value& table, const Timeline&) {
    const double decay = table["decay"].wideNumber();
    const double tone = table["tone"].wideNumber();
    const double share = table["mix"].wideNumber();
    const auto apply = [=](Signal& signal, double, Random&) {
        blend(signal, reverberation(signal, decay, tone), share);
    };
    return {apply, decay, 5};
}

Stage readDrive(const Value& table, const Timeline&) {
    const double drive = fromDecibels(table["gain"].wideNumber());
    return {[drive](Signal& signal, double, Random&) { saturate(signal, drive); }, 0, 4};
}

Stage readTremolo(const Value& table, const Timeline& timeline) {
    const double written = table["rate"].wideNumber();
    const double rate = timeline.loop ? roundToLoop(written, timeline.seconds()) : written;
    const double depth = table["depth"].wideNumber();
    return {[=](Signal& signal, double startTime, Random&) {
        modulate(signal, startTime, [=](double time) {
            return 1 - depth * (1 + sineOfTurns(rate * time + 0.25)) / 2;
        });
    }};
}

Stage readWander(const Value& table, const Timeline& timeline) {
    const double rate = table["rate"].wideNumber();
    const double depth = table["depth"].wideNumber();
    return {[=](Signal& signal, double startTime, Random& random) {
        Curve level = Curve::wandering(rate, timeline.seconds(), random);
        for (double& point : level.points) {
            point = fromDecibels(depth * (point - 1) / 2);
        }
        modulate(signal, startTime, [&](double time) { return level.at(time); });
    }};
}

const std::vector<EffectType>& effectTypes() {
    using param::number;
    using param::table;
    static const std::vector<EffectType> kTypes{
        filterEffect("lowpass", FilterType::Lowpass, "cuts what is above"),
        filterEffect("highpass", FilterType::Highpass, "cuts what is below"),
        filterEffect("bandpass", FilterType::Bandpass, "keeps a band"),
        filterEffect("notch", FilterType::Notch, "cuts a band"),
        filterEffect("peak", FilterType::Peak, "lifts or lowers a band"),
        filterEffect("low_shelf", FilterType::LowShelf, "lifts or lowers what is below"),
        filterEffect("high_shelf", FilterType::HighShelf, "lifts or lowers what is above"),
        {table("resonate", joined(Body::schema(), {mixParam(1)}), "plays into a ringing body"),
         readResonate},
        {table("delay",
               {number("seconds", 0.25, 0.0002, 10, "between echoes"),
                number("feedback", 0.4, 0, 0.98, "each echo's level, of the last"), toneParam(),
                mixParam(0.3)},
               "echoes, which in stereo bounce from side to side"),
         readDelay},
        {table(
             "reverb",
             {number("decay", 2, 0.1, 30, "seconds to fall by 60 dB"), toneParam(), mixParam(0.3)},
             "a hall"),
         readReverb},
        {table("drive", {number("gain", 6, -12, 60, "decibels by which the peak is pushed in")},
               "tanh saturation: louder, denser and rougher"),
         readDrive},
        {table("tremolo",
               {number("rate", 5, 0.01, 8000, "Hz"),
                number("depth", 0.5, 0, 2, "1 dips to silence; 2 is a ring modulator")},
               "the level follows a sine"),
         readTremolo},
        {table("wander",
               {number("rate", 1, 0.01, 1000, "changes a second"),
                number("depth", 12, 0, 80, "decibels from the loudest to the softest")},
               "the level drifts at random: gusts, rolling thunder, crackle"),
         readWander},
    };
    return kTypes;
}

}  // namespace

int Timeline::overlapFrames() const {
    constexpr double kOverlapSeconds = 0.25;
    return std::min(toFrames(kOverlapSeconds, rate), frames / 2);
}

Param Effects::declaration() {
    constexpr int kMostEffects = 16;
    Schema tables;
    for (const EffectType& type : effectTypes()) {
        tables.push_back(type.declaration);
    }
    return param::listOf(param::variant("effects", "type", tables, "applied in order"),
                         kMostEffects);
}

Effects::Effects(const Value& list, const Timeline& timeline) : timeline_(timeline) {
    for (const Value& table : list.items()) {
        for (const EffectType& type : effectTypes()) {
            if (type.declaration.name == table["type"].text()) {
                stages_.push_back(type.read(table, timeline));
            }
        }
    }
}

int Effects::runInFrames() const {
    constexpr double kLongestRunIn = 30;  // seconds
    double memory = 0;
    for (const Stage& stage : stages_) {
        memory += stage.memory;
    }
    return timeline_.loop ? toFrames(std::min(memory, kLongestRunIn), timeline_.rate) : 0;
}

void Effects::apply(Signal& signal, Random& random) const {
    if (stages_.empty()) {
        return;
    }
    const int runIn = runInFrames();
    if (timeline_.loop) {
        signal = unrollLoop(signal, runIn, timeline_.overlapFrames());
    }
    for (const Stage& stage : stages_) {
        stage.apply(signal, -1.0 * runIn / timeline_.rate, random);
    }
    if (timeline_.loop) {
        for (Samples& channel : signal.channels) {
            channel.erase(channel.begin(), channel.begin() + runIn);
        }
        closeLoop(signal, timeline_.overlapFrames());
    }
}

double Effects::work() const {
    double perSample = 0;
    for (const Stage& stage : stages_) {
        perSample += stage.workPerSample;
    }
    return perSample * timeline_.channels * (timeline_.frames + runInFrames());
}

}  // namespace salt::inline kit::synthesis
