#include "baker/targets/standard/image_files.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstring>

#include "baker/kit/encoding/master.hpp"
#include "baker/kit/encoding/uastc.hpp"
#include "baker/targets/standard/png_file.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/text.hpp"

namespace salt::targets::standard {
namespace {

constexpr std::string_view kPaints = "paint/";
constexpr std::string_view kTextures = "textures/";

Bytes uastcFile(const Picture& picture, const Texture& master) {
    Texture texture = master;
    encoding::takeLoss(texture);
    texture.format =
        formatInfo(master.format).srgb ? TextureFormat::UastcSrgb : TextureFormat::Uastc;
    if (picture.painting) {
        texture.metadata.set("alpha", "coverage");
    }
    for (int level = 0; level < std::ssize(master.levels); ++level) {
        texture.levels[level] = encoding::encodeUastc(texelsOf(picture, master, level));
    }
    return writeKtx2(texture, Packing::Quick);
}

Bytes sixteenBitFile(const Texture& master) {
    Image<std::uint16_t> image(master.width, master.height);
    std::memcpy(image.pixels.data(), master.levels[0].data(), master.imageBytes(0));
    return pngFile(image);
}

}  // namespace

const char* nameOf(Flavour flavour) {
    return flavour == Flavour::Web ? "web" : "gltf";
}

bool isImage(const Texture& master) {
    return formatInfo(master.format).encoding == FormatInfo::Encoding::Unorm && master.depth == 0 &&
           master.layers == 0 && master.faces == 1;
}

std::string pathOf(const Picture& picture, Texture master, Flavour flavour) {
    const bool isUastc = flavour == Flavour::Web && master.width % 4 == 0 &&
                         master.height % 4 == 0 &&
                         encoding::takeLoss(master) == encoding::Loss::Allowed;
    return stemOf(picture, master) + (isUastc ? ".ktx2" : ".png");
}

pipeline::OutputFile imageFile(const Picture& picture, const Texture& master, Flavour flavour) {
    const std::string path = pathOf(picture, master, flavour);
    if (path.ends_with(".ktx2")) {
        return {path, uastcFile(picture, master)};
    }
    if (master.format == TextureFormat::R16) {
        return {path, sixteenBitFile(master)};
    }
    return {path, pngFile(texelsOf(picture, master, 0), formatInfo(master.format).channels == 1)};
}

std::string paintId(const Picture& picture) {
    const std::string folder = picture.map.substr(0, picture.map.rfind('/'));
    return fmt::format("{}{}/{}", kPaints,
                       folder.substr(folder.starts_with(kTextures) ? kTextures.size() : 0),
                       nameOf(picture.painting));
}

std::optional<Picture> pictureOfId(const std::string& id) {
    const std::size_t slash = id.rfind('/');
    if (!id.starts_with(kPaints) || slash < kPaints.size()) {
        return std::nullopt;
    }
    const std::string folder = id.substr(kPaints.size(), slash - kPaints.size());
    Picture picture{fmt::format("{}{}/albedo.ktx2",
                                folder.find('/') == std::string::npos ? kTextures : "", folder)};
    Painting painting{.allOver = id.ends_with("_all")};
    if (std::from_chars(&id[slash + 1], id.data() + id.size(), painting.colour, 16).ec ==
        std::errc()) {
        picture.painting = painting;
    }
    return paintId(picture) == id ? std::optional(picture) : std::nullopt;
}

std::string ownerOf(const std::string& path) {
    const std::vector<std::string> parts = split(path, '/');
    if (path.starts_with("level/terrain")) {
        return "level/terrain";
    }
    if (parts.size() == 2 && parts[0] == "materials") {
        return "material/" + parts[1].substr(0, parts[1].rfind('.'));
    }
    if (parts.size() > 2 && parts[0] == "level") {
        return parts[1] == "labels" ? "level/decals"
                                    : (parts[1] == "sea" ? "level" : "level/ground");
    }
    for (const auto& [folder, section] :
         {std::pair("textures", "texture/"), {"atlases", "atlas/"}, {"sprites", "sprite/"}}) {
        if (parts.size() > 2 && parts[0] == folder) {
            return section + parts[1];
        }
    }
    return "";
}

}  // namespace salt::targets::standard
