#include "baker/review/summary.hpp"

#include "baker/import/file_type.hpp"
#include "baker/import/glb.hpp"
#include "baker/import/recording.hpp"
#include "baker/kit/synthesis/analysis.hpp"
#include "baker/review/collider_view.hpp"
#include "common/cache/texture/decode.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/cache/texture/ktx2_layout.hpp"
#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/core/json.hpp"

namespace salt::review {
namespace {

using namespace importer;

std::string summariseModel(const Model& model) {
    const Bounds bounds = boundsOf(model);
    std::string text =
        fmt::format("glTF model\nbounds: {} to {}\ncolliders: {}\n", toJson(bounds.min),
                    toJson(bounds.max), describeColliders(model.colliders));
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
    const Ktx2Header header = readKtx2Header(contents, file);
    std::string text = fmt::format(
        "KTX2 texture\nsize: {} x {}\ndepth: {}, layers: {}, faces: {}\nmips: {}\nVulkan format: "
        "{}, supercompression: {}\n",
        header.width, header.height, header.depth, header.layers, header.faces, header.levels,
        header.format, header.supercompression);
    const FormatInfo* format = findKtx2Format(contents, file);
    constexpr std::uint32_t kZstandard = 2;
    if (format == nullptr ||
        (header.supercompression != 0 && header.supercompression != kZstandard)) {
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

std::string summarise(const Blob& contents, const std::string& file) {
    const std::string ending =
        fmt::format("bytes: {}\nsha256: {}\n", contents.size(), sha256(contents));
    switch (fileTypeOf(contents)) {
        case FileType::Glb:
            return summariseModel(readAnyGlb(contents, file)) + ending;
        case FileType::Ktx2:
            return summariseTexture(contents, file) + ending;
        case FileType::Wav:
            return summariseSound(readSound(contents, file).recording.signal) + ending;
        case FileType::Other:
            break;
    }
    fail("{}: not a GLB, KTX2 or WAV file", file);
}

}  // namespace salt::review
