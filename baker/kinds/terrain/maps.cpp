#include "baker/kinds/terrain/maps.hpp"

#include <algorithm>
#include <glm/gtc/type_precision.hpp>

#include "common/cache/texture/ktx2.hpp"
#include "common/image/colour.hpp"

namespace salt::kinds::terrain {
namespace {

constexpr int kMips = 4;
/// Texels round each sheet, so that no mip mixes two.
constexpr int kApron = 1 << (kMips - 1);
/// Points further than this under a finer sheet are never read, and are left blank to pack well.
constexpr int kReadUnder = 2 * kApron;

ivec2 roomFor(const Sheet& sheet) {
    return (sheet.points + 3 * kApron - 1) / kApron * kApron;
}

template <typename Pixel>
void append(Bytes& bytes, const Image<Pixel>& image) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(image.pixels.data());
    bytes.insert(bytes.end(), first, first + image.pixels.size() * sizeof(Pixel));
}

template <typename Pixel>
Bytes fileOf(const Image<Pixel>& image, TextureFormat format) {
    Bytes bytes;
    append(bytes, image);
    return writeKtx2({.format = format,
                      .width = image.width,
                      .height = image.height,
                      .levels = {std::move(bytes)}},
                     Packing::Quick);
}

Image<Rgba8> halved(const Image<Rgba8>& image) {
    Image<Rgba8> half(image.width / 2, image.height / 2);
    for (int y = 0; y < image.height; y += 2) {
        for (int x = 0; x < image.width; x += 2) {
            for (std::size_t channel = 0; channel < 4; ++channel) {
                const int sum = image.at(x, y)[channel] + image.at(x + 1, y)[channel] +
                                image.at(x, y + 1)[channel] + image.at(x + 1, y + 1)[channel];
                half.at(x / 2, y / 2)[channel] = static_cast<std::uint8_t>((sum + 2) / 4);
            }
        }
    }
    return half;
}

/// In steps of four, which blending by height cannot tell apart, and which pack better.
std::uint8_t coarseByte(float unit) {
    return toByte(std::round(unit * 63) / 63);
}

}  // namespace

Maps::Maps(const std::vector<Sheet>& sheets, TerrainData& terrain)
    : sheets_(sheets), terrain_(terrain) {
    const auto widthOf = [&](std::size_t index) {
        return index < sheets.size() ? roomFor(sheets[index]).x : 0;
    };
    size_.x = std::max(widthOf(0) + widthOf(3), widthOf(1) + widthOf(2));
    terrain.low = 1e30F;
    ivec2 corner(0);
    for (const Sheet& sheet : sheets) {
        corner = corner.x + roomFor(sheet).x > size_.x ? ivec2(0, size_.y) : corner;
        terrain.sheets.push_back(
            {sheet.area().min, sheet.spacing(), sheet.points, corner + kApron});
        terrain.low = std::min(terrain.low, std::ranges::min(sheet.heights.pixels));
        size_.y = std::max(size_.y, corner.y + roomFor(sheet).y);
        corner.x += roomFor(sheet).x;
    }
    heights_ = {size_.x, size_.y};
    maps_.assign(kTerrainFirstWeightMap + terrain.weightMaps(), {size_.x, size_.y});
}

void Maps::add(std::size_t index, const Coating& coating) {
    const Sheet& sheet = sheets_[index];
    const Area finer = sheets_[index > 0 ? index - 1 : 0].area();
    const vec2 firstHidden = sheet.pointAt(finer.min) + float{kReadUnder};
    const vec2 lastHidden = sheet.pointAt(finer.max) - float{kReadUnder};
    if (!coating.roads.pixels.empty() && roads_.pixels.empty()) {
        roads_ = {size_.x, size_.y};
    }
    forEachPoint(roomFor(sheet), [&](ivec2 inRoom) {
        const ivec2 at = glm::clamp(inRoom - kApron, ivec2(0), sheet.points - 1);
        if (index > 0 && glm::max(vec2(at), firstHidden) == glm::min(vec2(at), lastHidden)) {
            return;
        }
        const ivec2 texel = terrain_.sheets[index].corner - kApron + inRoom;
        const auto of = [&](const auto& field) { return field.at(at.x, at.y); };
        const auto map = [&](std::size_t number) -> Rgba8& {
            return maps_[number].at(texel.x, texel.y);
        };
        heights_.at(texel.x, texel.y) = static_cast<std::uint32_t>(
            (double{of(sheet.heights)} - terrain_.low) / kTerrainHeightStep);
        const vec3 normal = normalAt(sheet, at);
        const vec3 tilt = (normal * 127.0F / glm::dot(glm::abs(normal), vec3(1)) + 128.0F) / 255.0F;
        map(kTerrainShapeMap) = {toByte(tilt.x), toByte(tilt.z), coarseByte(of(coating.openness)),
                                 255};
        const auto tint = [&](int channel) {
            return toByte(std::sqrt(std::max(of(coating.tint[channel]), 0.0F) / 2));
        };
        map(kTerrainTintMap) = {tint(0), tint(1), tint(2), 255};
        for (std::size_t coat = 0; coat < coating.weights.size(); ++coat) {
            map(kTerrainFirstWeightMap + coat / 4)[coat % 4] =
                coarseByte(of(coating.weights[coat]));
        }
        if (!coating.roads.pixels.empty()) {
            const glm::u16vec2 words =
                glm::clamp(of(coating.roads) / terrain_.roadSpan + vec2(0.5F, 0), 0.0F, 1.0F) *
                    65535.0F +
                0.5F;
            roads_.at(texel.x, texel.y) = {words.x, words.y, 0, 0};
        }
    });
}

std::vector<pipeline::OutputFile> Maps::files() {
    Texture maps{.width = size_.x, .height = size_.y, .layers = static_cast<int>(maps_.size())};
    for (int level = 0; level < kMips; ++level) {
        Bytes bytes;
        for (Image<Rgba8>& map : maps_) {
            append(bytes, map);
            map = level + 1 < kMips ? halved(map) : Image<Rgba8>();
        }
        maps.levels.emplace_back(std::move(bytes));
    }
    std::vector<pipeline::OutputFile> files = {
        {kTerrainHeightsPath, fileOf(heights_, TextureFormat::R32Ui)},
        {kTerrainMapsPath, writeKtx2(maps, Packing::Quick)}};
    if (!roads_.pixels.empty()) {
        files.push_back({kTerrainRoadsPath, fileOf(roads_, TextureFormat::Rgba16)});
    }
    return files;
}

}  // namespace salt::kinds::terrain
