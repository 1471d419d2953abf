#include "baker/kinds/texture/shader_images.hpp"

#include <algorithm>

#include "baker/import/image.hpp"
#include "baker/kinds/shared/materials.hpp"
#include "common/cache/model/glb.hpp"
#include "common/cache/texture/decode.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/text.hpp"

namespace salt::kinds::texture {
namespace {

using namespace glsl;
using namespace importer;
using namespace pipeline;

Image<vec4> asRead(Picture picture, const ImageParameter& declared) {
    return declared.colour ? inLinearLight(std::move(picture)) : std::move(picture.texels);
}

Picture pictureOf(const Texture& map, std::string_view name) {
    const FormatInfo& format = formatInfo(map.format);
    const Image<Rgba8> bytes = name == "normal" ? decodeNormalLevel(map) : decodeLevel(map);
    const ByteView stored = map.levels[0];
    Picture picture{.texels = Image<vec4>(bytes.width, bytes.height), .isLinear = !format.srgb};
    for (std::size_t at = 0; at < bytes.pixels.size(); ++at) {
        const Rgba8& texel = bytes.pixels[at];
        vec4& value = picture.texels.pixels[at] =
            vec4(texel[0], texel[1], texel[2], texel[3]) / 255.0F;
        if (map.format == TextureFormat::R16) {
            value.r = static_cast<float>(static_cast<int>(stored[2 * at]) +
                                         256 * static_cast<int>(stored[2 * at + 1])) /
                      65535;
        }
        // Grey, as a file of one channel is.
        value = format.channels == 1 ? vec4(vec3(value.r), 1) : value;
    }
    return picture;
}

}  // namespace

ImageSources::ImageSources(Request& request, const std::vector<ImageParameter>& declared,
                           const Value& params, bool onMesh) {
    const std::vector<std::string> maps = {"albedo", "orm", "normal", "height", "emission"};
    for (const char* key : {"on", "mesh_detail"}) {
        if (onMesh && params.has(key)) {
            meshes_.push_back(request.reference("mesh", params[key]));
        }
    }
    for (const ImageParameter& image : declared) {
        if (!params.has(image.key)) {
            if (!onMesh) {
                request.table().fail(
                    "its shader includes <mesh.glsl>, so it needs a mesh to be 'on'");
            }
            meshMapsAt_ = sources_.size();
            continue;
        }
        const Value& written = params[image.key];
        Source& source = sources_.emplace_back(Source{image, written});
        const std::vector<std::string> parts = split(written.text(), '/');
        if (!written.text().starts_with("texture/") ||
            parts.back().find('.') != std::string::npos) {
            source.file = request.file(written);
            continue;
        }
        Value name = parts[1];
        name.setPlace(written.place());
        source.texture = request.reference("texture", name);
        source.map = parts.size() == 2
                         ? maps[0]
                         : lowerCase(written.text().substr(source.texture.size() + 1));
        if (std::ranges::count(maps, source.map) == 0) {
            written.fail(
                fmt::format("a texture has no map '{}'{}", source.map, suggest(source.map, maps)));
        }
    }
}

Value ImageSources::keyed(Value params) const {
    for (const Source& source : sources_) {
        params.set(source.declared.key + " options", source.declared.options);
    }
    return params;
}

std::vector<std::string> ImageSources::inputs() const {
    std::vector<std::string> ids = meshes_;
    for (const Source& source : sources_) {
        if (!source.texture.empty() && std::ranges::count(ids, source.texture) == 0) {
            ids.push_back(source.texture);
        }
    }
    return ids;
}

std::optional<MeshMaps> ImageSources::bakeMesh(Job& job) const {
    std::vector<Model> models;
    for (const std::string& id : meshes_) {
        const OutputFile& file = findFile(job.input(id), ".glb");
        models.push_back(readGlb(file.contents, file.path));
    }
    if (models.empty()) {
        return std::nullopt;
    }
    return bakeMeshMaps(models[0], models.size() > 1 ? &models[1] : nullptr, job.params(),
                        job.seed());
}

std::vector<ShaderImage> ImageSources::load(Job& job, const std::optional<MeshMaps>& mesh) const {
    std::vector<ShaderImage> images;
    for (const Source& source : sources_) {
        if (source.texture.empty()) {
            images.push_back(
                {asRead(readImage(source.file.contents, source.file.path), source.declared)});
        } else {
            const std::vector<OutputFile>& files = job.input(source.texture);
            const auto file = std::ranges::find_if(files, [&](const OutputFile& each) {
                return each.path.ends_with('/' + source.map + ".ktx2");
            });
            if (file == files.end()) {
                source.written.fail(fmt::format("{} has no {} map", source.texture, source.map));
            }
            const Texture map = readKtx2(file->contents, file->path);
            const Value* alpha = map.metadata.find("alpha");
            images.push_back({asRead(pictureOf(map, source.map), source.declared),
                              alpha != nullptr && alpha->text() == "tint"});
        }
        limitTexels(images, source.written.text());
    }
    if (mesh && meshMapsAt_) {
        std::ranges::move(
            imagesOf(*mesh),
            std::inserter(images, images.begin() + static_cast<std::ptrdiff_t>(*meshMapsAt_)));
    }
    return images;
}

}  // namespace salt::kinds::texture
