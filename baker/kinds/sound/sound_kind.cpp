#include "baker/kinds/sound/sound_kind.hpp"

#include "baker/kinds/sound/recorded_sound.hpp"
#include "baker/kinds/sound/sound_files.hpp"
#include "baker/kit/synthesis/design.hpp"
#include "baker/pipeline/recipe/recipe_files.hpp"

namespace salt::kinds::sound {
namespace {

using namespace pipeline;

using synthesis::Design;

Output bake(const Job& job, const std::map<std::string, SourceFile>& files,
            const std::string& name) {
    Output output;
    synthesis::Recordings recordings;
    for (const auto& [written, file] : files) {
        recordings[written] = readRecording(file, output);
    }
    const Design design(job.params(), recordings);
    for (int variant = 0; variant < design.variants(); ++variant) {
        synthesis::Recording sound{design.render(job.seed() + variant)};
        if (design.loops()) {
            sound.loop = {0, sound.signal.frames()};
        }
        addVariant(output, name, sound);
    }
    return output;
}

Schema soundSchema() {
    return joined(Design::schema(), {compressionParam()});
}

bool isBuiltIn(const Value& written) {
    return written.place().file && isBuiltInPath(*written.place().file);
}

/// The built-in sounds are for the game. A recipe's own may be for a program that reads only PCM.
const char* usualCompression(const Request& request, bool hasRecordings) {
    const Value& table = request.table();
    if ((table.has("rate") && !isBuiltIn(table["rate"])) ||
        (hasRecordings && request.quality() >= Quality::High)) {
        return "none";
    }
    return isBuiltIn(table["layers"]) ? "adpcm" : "rate";
}

Plan planSound(Request& request) {
    if (request.table().has("file")) {
        return planRecordedSound(request);
    }
    static const Schema kSchema = soundSchema();
    Value params = resolve(kSchema, request.table());
    std::map<std::string, SourceFile> files;
    for (const std::string& layer : params["layers"].keys()) {
        if (const Value* path = params["layers"][layer].find("file")) {
            files[path->text()] = request.file(*path);
        }
    }
    if (!params.has("compression")) {
        params.set("compression", usualCompression(request, !files.empty()));
    }
    return {
        .generator = "sound",
        .params = params,
        .cost = static_cast<float>(Design(params).cpuSeconds()),
        .generate = [files, name = request.name()](Job& job) { return bake(job, files, name); }};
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
    std::vector<GeneratorInfo> entries{{.name = "sound",
                                        .summary = "a sum of layers, through effects",
                                        .schema = brief(soundSchema()),
                                        .unabridged = soundSchema()},
                                       {.name = "sound_file",
                                        .summary = "a recording of your own",
                                        .schema = brief(recordedSoundSchema()),
                                        .unabridged = recordedSoundSchema()}};
    const Param layers = synthesis::Layer::declaration();
    for (const Param& source : layers.fields) {
        entries.push_back({.name = "layer_" + source.name,
                           .summary = source.help,
                           .schema = brief(source.fields),
                           .isPiece = true});
    }
    const Param effects = synthesis::Effects::declaration();
    for (const Param& effect : effects.fields.front().fields) {
        entries.push_back({.name = "effect_" + effect.name,
                           .summary = effect.help,
                           .schema = effect.fields,
                           .isPiece = true});
    }
    return entries;
}

}  // namespace

AssetKind soundKind() {
    return {.section = "sound",
            .madeBy = {"layers", "file"},
            .plan = planSound,
            .describe = describeSounds};
}

}  // namespace salt::kinds::sound
