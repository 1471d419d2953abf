#include "baker/kinds/texture/texture_kind.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "baker/base/built_in_files.hpp"
#include "baker/kinds/shared/shader_files.hpp"
#include "baker/kinds/texture/image_maps.hpp"
#include "baker/kinds/texture/shader_images.hpp"
#include "baker/kinds/texture/surface.hpp"
#include "baker/kit/encoding/master.hpp"
#include "common/core/text.hpp"

namespace salt::kinds::texture {
namespace {

using namespace glsl;
using namespace pipeline;

constexpr std::string_view kFamilyFolder = "baker/library/surfaces/";
constexpr std::string_view kExtension = ".glsl";
constexpr float kCompileSeconds = 0.5F;
constexpr float kSecondsPerTexel = 1e-6F;
constexpr float kDearerOnMesh = 6;

std::vector<std::string> familyNames() {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : builtInFiles().all()) {
        if (file.path.starts_with(kFamilyFolder) && file.path.ends_with(kExtension)) {
            const std::string_view name = file.path.substr(kFamilyFolder.size());
            names.emplace_back(name.substr(0, name.size() - kExtension.size()));
        }
    }
    return names;
}

SurfaceShader loadFamily(const ShaderFiles& files, const std::string& name) {
    return {files, files.readBuiltIn(fmt::format("{}{}{}", kFamilyFolder, name, kExtension))};
}

Param familyParam() {
    return param::choice("family", familyNames(), "A built-in surface").required();
}

Param shaderParam() {
    return param::text("shader", "", "A GLSL file, relative to the recipe").required();
}

Output publish(const std::string& name, const SurfaceMaps& maps, encoding::Loss loss) {
    const auto file = [&](std::string_view map, const Texture& texture) {
        return OutputFile{fmt::format("textures/{}/{}.ktx2", name, map),
                          encoding::writeMaster(texture, loss)};
    };
    return {.files = {file("albedo", maps.albedo), file("height", maps.height),
                      file("normal", maps.normal), file("orm", maps.orm)},
            .warnings = maps.warnings};
}

Plan planTexture(Request& request, const ShaderDevice& device) {
    const Value& table = request.table();
    if (table.has("maps") && !table.has("shader") && !table.has("family")) {
        return planImageMaps(request);
    }
    const bool ownShader = table.has("shader");
    if (!ownShader && !table.has("family")) {
        for (const std::string& key : table.keys()) {
            const std::string hint = suggest(key, {"family", "shader", "maps"});
            if (hint.starts_with("; did you mean")) {
                table[key].fail(fmt::format("unknown key '{}'{}", key, hint));
            }
        }
        table.fail("a texture needs a 'family' or a 'shader', or 'maps'");
    }
    if (ownShader && table.has("family")) {
        table["shader"].fail("a texture has a 'family' or a 'shader', not both");
    }
    const Param source = ownShader ? shaderParam() : familyParam();
    const Value chosen =
        resolve({source}, Value::table({{source.name, table[source.name]}}))[source.name];
    const ShaderFiles files = shaderFilesOf(request);
    const SurfaceShader shader =
        ownShader ? SurfaceShader(files, files.readOwn(chosen)) : loadFamily(files, chosen.text());

    const Schema schema = joined({source}, shader.schema(request.quality()));
    // A shader may have a parameter of that name.
    const bool onMesh = table.has("on") && std::ranges::count(schema, "on", &Param::name) == 0;
    if (onMesh && table.has("tile_size")) {
        table["tile_size"].fail("a texture on a mesh takes its scale from the mesh's UVs");
    }
    Value params = resolve(onMesh ? joined(schema, meshMapsSchema()) : schema, table);
    SurfaceShader::check(params);
    const ImageSources images(request, shader.images(), params, onMesh);
    const float size = params["size"].number();
    return {.generator = ownShader ? "shader" : chosen.text(),
            .params = device.keyed(images.keyed(std::move(params))),
            .inputs = images.inputs(),
            .cost = kCompileSeconds + kSecondsPerTexel * size * size * (onMesh ? kDearerOnMesh : 1),
            .generate = [shader, images, device, name = request.name()](Job& job) {
                const std::optional<MeshMaps> mesh = images.bakeMesh(job);
                return publish(name,
                               shader.bake(job.params(), job.seed(), device.kind,
                                           images.load(job, mesh), mesh ? &*mesh : nullptr),
                               encoding::lossAskedBy(job.params()));
            }};
}

std::vector<GeneratorInfo> describeTextures() {
    const ShaderFiles files = ShaderFiles::embedded();
    const SurfaceShader blank(files, {"", "Surface surf(vec2 uv);"});
    std::vector<GeneratorInfo> generators = {
        {"shader", "Your own Surface surf(vec2 uv), whose uniforms become further parameters.",
         joined(joined({shaderParam()}, blank.schema(Quality::High)), meshMapsSchema())}};
    generators.back().takesMore = true;
    generators.push_back({"maps", "Your own images.", imageMapsSchema(Quality::High)});
    for (const std::string& name : familyNames()) {
        const SurfaceShader family = loadFamily(files, name);
        generators.push_back({name, family.summary(), family.schema(Quality::High)});
    }
    return generators;
}

}  // namespace

AssetKind textureKind(const ShaderDevice& device) {
    return {.section = "texture",
            .madeBy = {"family", "shader", "maps"},
            .plan = [device](Request& request) { return planTexture(request, device); },
            .describe = describeTextures,
            .notedUnder = device.description};
}

}  // namespace salt::kinds::texture
