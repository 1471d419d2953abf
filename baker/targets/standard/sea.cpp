#include "baker/targets/standard/sea.hpp"

#include "baker/kit/encoding/encode.hpp"
#include "common/math/exact.hpp"
#include "common/math/random.hpp"

namespace salt::targets::standard {
namespace {

constexpr int kSide = 256;   // texels
constexpr float kTile = 24;  // metres
constexpr int kWaveCount = 48;
constexpr int kMostCrests = 28;       // of one wave, across the tile
constexpr float kSteepness = 0.022F;  // the greatest slope of each

}  // namespace

Bytes ripplesMaster() {
    std::array<float, kSide> cosines{};
    for (int step = 0; step < kSide; ++step) {
        cosines[step] = exact::cos(kTau * static_cast<float>(step) / kSide);
    }
    // Each wave has whole numbers of crests both ways, so the sum tiles.
    Image<vec4> normals(kSide, kSide, vec4(0, 0, 1, 0));
    Random random(1);
    for (int wave = 0; wave < kWaveCount; ++wave) {
        const int along = 2 + random.below(kMostCrests);
        const int across = random.below(2 * along + 1) - along;
        const int phase = random.below(kSide);
        const vec4 lean = kSteepness * glm::normalize(vec4(across, -along, 0, 0));
        for (int y = 0; y < kSide; ++y) {
            for (int x = 0; x < kSide; ++x) {
                normals.at(x, y) +=
                    lean * cosines[((kSide + across) * x + along * y + phase) % kSide];
            }
        }
    }
    for (vec4& normal : normals.pixels) {
        normal = vec4(glm::normalize(vec3(normal)) * 0.5F + 0.5F, 1);
    }
    using namespace encoding;
    return writeMaster(encodeTexture(std::move(normals), TextureFormat::Rgba8Linear, Edges::Wrap),
                       Loss::Allowed);
}

Model seaModel(float level, vec3 middle, float reach) {
    constexpr int kTiles = 8;  // smaller triangles nearby keep depth precise
    constexpr Rgba8 kWhite = {255, 255, 255, 255};
    constexpr Rgba8 kUnpainted = {255, 255, 255, 0};
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (int z = 0; z <= kTiles; ++z) {
        for (int x = 0; x <= kTiles; ++x) {
            const vec2 side = vec2(x, z) * (2.0F / kTiles) - 1.0F;
            const vec2 at = vec2(middle.x, middle.z) + side * side * side * reach;
            const auto here = static_cast<std::uint32_t>(vertices.size());
            vertices.push_back({{at.x, level, at.y}, {0, 1, 0}, at / kTile, kWhite, kUnpainted});
            if (x < kTiles && z < kTiles) {
                const std::uint32_t next = here + kTiles + 1;
                indices.insert(indices.end(), {here, next, here + 1, here + 1, next, next + 1});
            }
        }
    }
    const Primitive water{
        .castsShadow = false, .vertices = std::move(vertices), .indices = std::move(indices)};
    return {.nodes = {{.name = "sea", .primitives = {water}}},
            .materials = {{.name = "sea",
                           .maps = "level/sea",
                           .tint = {0.008F, 0.021F, 0.025F},
                           .roughness = 0.15F,
                           .metalness = 0}}};
}

Model poolsModel(const std::vector<Pool>& pools) {
    Model model;
    for (const Pool& pool : pools) {
        std::vector<Vertex> vertices;
        for (const vec2 corner : {vec2(-1, -1), vec2(-1, 1), vec2(1, 1), vec2(1, -1)}) {
            const vec2 at = corner * pool.size / 2.0F;
            vertices.push_back(
                {{at.x, 0, at.y}, {0, 1, 0}, at, {255, 255, 255, 255}, {255, 255, 255, 0}});
        }
        const std::string name = "pool." + std::to_string(model.nodes.size() + 1);
        const Primitive water{.material = model.materials.size(),
                              .castsShadow = false,
                              .vertices = std::move(vertices),
                              .indices = std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3}};
        model.nodes.push_back({.name = name,
                               .transform = translation(pool.centre) * orientation(pool.yaw),
                               .primitives = {water}});
        model.materials.push_back({.name = name,
                                   .tint = pool.colour,
                                   .roughness = 0.05F,
                                   .metalness = 0,
                                   .alphaMode = AlphaMode::Blend,
                                   .imported = ImportedMaterial{.opacity = 0.8F}});
    }
    return model;
}

}  // namespace salt::targets::standard
