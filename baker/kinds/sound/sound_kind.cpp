#include "baker/kinds/sound/sound_kind.hpp"

#include <fmt/core.h>

#include "baker/kit/synthesis/analysis.hpp"
#include "baker/kit/synthesis/design.hpp"
#include "common/cache/sound/wav.hpp"

namespace salt::kinds::sound {
namespace {

using namespace pipeline;

using synthesis::Design;

Bytes toWav(const synthesis::Signal& signal, bool loop) {
    const auto channels = static_cast<int>(signal.channels.size());
    synthesis::Samples interleaved;
    interleaved.reserve(signal.channels.size() * signal.frames());
    for (int frame = 0; frame < signal.frames(); ++frame) {
        for (const synthesis::Samples& channel : signal.channels) {
            interleaved.push_back(channel[frame]);
        }
    }
    return encodeWav({signal.rate, channels, loop, toPcm(interleaved)});
}

Output bake(const Design& design, const std::string& name, std::uint32_t seed) {
    Output output;
    for (int variant = 0; variant < design.variants(); ++variant) {
        const synthesis::Signal signal = design.render(seed + variant);
        const std::string path = soundPath(name, variant);
        for (const std::string& fault : synthesis::faultsOf(signal, design.loops())) {
            output.warnings.push_back(fmt::format("{} {}", path, fault));
        }
        output.files.push_back({path, toWav(signal, design.loops())});
    }
    return output;
}

Plan planSound(Request& request) {
    const Value params = resolve(Design::schema(), request.table());
    const Design design(params);
    return {.generator = "sound",
            .params = params,
            .cost = static_cast<float>(design.cpuSeconds()),
            .generate = [design, name = request.name()](Job& job) {
                return bake(design, name, job.seed());
            }};
}

/// The whole schema is hundreds of lines, most of them repeated for each source, so the sources
/// and effects have entries of their own.
std::vector<GeneratorInfo> describeSounds() {
    const auto brief = [](Schema schema) {
        for (Param& declared : schema) {
            if (declared.name == "layers") {
                declared = param::any("layers", "named tables, each with a `source`: see layer_*");
            } else if (declared.name == "effects") {
                declared = param::any("effects", "a list of tables with a `type`: see effect_*");
            }
        }
        return schema;
    };
    std::vector<GeneratorInfo> entries{
        {"sound", "a sum of layers, through effects", brief(Design::schema())}};
    const Param layers = synthesis::Layer::declaration();
    for (const Param& source : layers.fields) {
        entries.push_back({"layer_" + source.name, source.help, brief(source.fields)});
    }
    const Param effects = synthesis::Effects::declaration();
    for (const Param& effect : effects.fields.front().fields) {
        entries.push_back({"effect_" + effect.name, effect.help, effect.fields});
    }
    return entries;
}

}  // namespace

AssetKind soundKind() {
    return {
        .section = "sound", .madeBy = {"layers"}, .plan = planSound, .describe = describeSounds};
}

}  // namespace salt::kinds::sound
