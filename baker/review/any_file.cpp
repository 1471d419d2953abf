#include "baker/review/any_file.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <sndfile.h>

#include <assimp/Importer.hpp>
#include <cstring>

#include "baker/kit/synthesis/analysis.hpp"
#include "common/cache/model/glb.hpp"
#include "common/cache/model/glb_layout.hpp"
#include "common/cache/texture/decode.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/core/json.hpp"

namespace salt::review {
namespace {

bool isOurGlb(ByteView contents, const std::string& file) {
    GlbHeader header;
    if (contents.size() >= sizeof header) {
        std::memcpy(static_cast<void*>(&header), contents.data(), sizeof header);
    }
    if (header.fileBytes != contents.size() || sizeof header + header.jsonBytes > contents.size()) {
        fail("{}: not a whole GLB file", file);
    }
    const Value document =
        parseJson(asText(contents.subspan(sizeof header, header.jsonBytes)), file);
    const Value* extras = document.find("extras");
    return extras != nullptr && extras->type() == Value::Type::Table && extras->has("colliders") &&
           extras->has("format");
}

Primitive primitiveOf(const aiMesh& mesh) {
    Primitive primitive{.material = mesh.mMaterialIndex};
    std::vector<Vertex> vertices;
    for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
        const aiVector3D at = mesh.mVertices[index];
        const aiVector3D normal = mesh.HasNormals() ? mesh.mNormals[index] : aiVector3D(0, 1, 0);
        vertices.push_back({{at.x, at.y, at.z},
                            {normal.x, normal.y, normal.z},
                            {},
                            {255, 255, 255, 255},
                            {255, 255, 255, 0}});
        primitive.bounds.add(vertices.back().position);
    }
    std::vector<std::uint32_t> indices;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices == 3) {
            indices.insert(indices.end(), face.mIndices, face.mIndices + 3);
        }
    }
    primitive.vertices = std::move(vertices);
    primitive.indices = std::move(indices);
    return primitive;
}

std::string summariseModel(const Model& model) {
    const Bounds bounds = boundsOf(model);
    std::string text = fmt::format("glTF model\nbounds: {} to {}\ncolliders: {}\n",
                                   toJson(bounds.min), toJson(bounds.max), model.colliders.size());
    for (const Material& material : model.materials) {
        text += fmt::format("material {}: colour {}, maps {}\n", toJson(material.name),
                            toJson(material.colour), toJson(material.maps));
    }
    for (const Node& node : model.nodes) {
        text += fmt::format("node {} at {}\n", toJson(node.name), toJson(vec3(node.transform[3])));
        for (const Primitive& primitive : node.primitives) {
            text += fmt::format("  {}: {} triangles, {} vertices, {} coarser levels\n",
                                toJson(model.materials[primitive.material].name),
                                primitive.indices.size() / 3, primitive.vertices.size(),
                                primitive.lods.size());
        }
    }
    return text;
}

std::string summariseTexture(const Blob& contents, const std::string& file) {
    struct Header {
        std::array<char, 12> identifier;
        std::uint32_t format, typeSize, width, height, depth, layers, faces, levels,
            scheme;  // NOLINT
    } header{};
    if (contents.size() < sizeof header) {
        fail("{}: not a whole KTX2 file", file);
    }
    std::memcpy(&header, contents.data(), sizeof header);
    std::string text = fmt::format(
        "KTX2 texture\nsize: {} x {}\ndepth: {}, layers: {}, faces: {}\nmips: {}\nVulkan format: "
        "{}, supercompression: {}\n",
        header.width, header.height, header.depth, header.layers, header.faces, header.levels,
        header.format, header.scheme);
    const FormatInfo* format = findFormat(header.format);
    if (format == nullptr || header.scheme != 0) {
        return text;
    }
    const Texture texture = readKtx2(contents, file);
    const Image<Rgba8> image = decodeLevel(texture);
    text += fmt::format("tile: {} m\n", texture.tileSize);
    for (int channel = 0; channel < format->channels; ++channel) {
        double sum = 0;
        ivec2 range(255, 0);
        for (const Rgba8& texel : image.pixels) {
            sum += texel[channel];
            range = {std::min<int>(range.x, texel[channel]),
                     std::max<int>(range.y, texel[channel])};
        }
        text += fmt::format("{}: mean {:.1f}, from {} to {}\n", "RGBA"[channel],
                            sum / static_cast<double>(image.pixels.size()), range.x, range.y);
    }
    return text;
}

std::string summariseSound(const synthesis::Signal& signal) {
    return fmt::format(
        "WAV sound\nlength: {:.3f} s\nrate: {} Hz\nchannels: {}\npeak: {:.1f} dBFS\nloudness: "
        "{:.1f} LUFS\n",
        signal.seconds(), signal.rate, signal.channels.size(),
        synthesis::toDecibels(synthesis::peak(signal)), synthesis::loudness(signal));
}

}  // namespace

FileType fileTypeOf(ByteView contents) {
    const std::string_view start = asText(contents);
    return start.starts_with("glTF")         ? FileType::Glb
           : start.starts_with("\xABKTX 20") ? FileType::Ktx2
           : start.starts_with("RIFF")       ? FileType::Wav
                                             : FileType::Other;
}

Model readAnyGlb(const Blob& contents, const std::string& file) {
    if (isOurGlb(contents, file)) {
        return readGlb(contents, file);
    }
    Assimp::Importer importer;
    const aiScene* scene =
        importer.ReadFileFromMemory(contents.data(), contents.size(),
                                    aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                        aiProcess_PreTransformVertices | aiProcess_GenNormals,
                                    "glb");
    if (scene == nullptr) {
        fail("{}: cannot read: {}", file, importer.GetErrorString());
    }
    Model model{.nodes = {{.name = "scene"}}};
    for (const aiMaterial* material : std::span(scene->mMaterials, scene->mNumMaterials)) {
        model.materials.push_back({.name = material->GetName().C_Str(), .metalness = 0});
    }
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
        model.nodes[0].primitives.push_back(primitiveOf(*mesh));
    }
    return model;
}

synthesis::Signal readAnyWav(const Blob& contents, const std::string& file) {
    SF_INFO info{};
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound(sf_open(file.c_str(), SFM_READ, &info),
                                                            sf_close);
    constexpr int kHighestRate = 768'000;
    if (!sound || info.frames <= 0 || info.frames > 8 * std::ssize(contents) ||
        info.samplerate > kHighestRate) {
        fail("{}: not a WAV file with any sound in it", file);
    }
    std::vector<float> samples(info.frames * info.channels);
    sf_readf_float(sound.get(), samples.data(), info.frames);
    synthesis::Signal signal =
        synthesis::Signal::silence(info.samplerate, info.channels, static_cast<int>(info.frames));
    for (std::size_t index = 0; index < samples.size(); ++index) {
        signal.channels[index % info.channels][index / info.channels] =
            std::isfinite(samples[index]) ? samples[index] : 0;
    }
    return signal;
}

std::string summarise(const Blob& contents, const std::string& file) {
    const std::string ending =
        fmt::format("bytes: {}\nsha256: {}\n", contents.size(), sha256(contents));
    switch (fileTypeOf(contents)) {
        case FileType::Glb:
            return summariseModel(readAnyGlb(contents, file)) + ending;
        case FileType::Ktx2:
            return summariseTexture(contents, file) + ending;
        case FileType::Wav:
            return summariseSound(readAnyWav(contents, file)) + ending;
        case FileType::Other:
            break;
    }
    fail("{}: not a GLB, KTX2 or WAV file", file);
}

}  // namespace salt::review
