#include "baker/kinds/texture/surface.hpp"

#include <algorithm>
#include <bit>

#include "baker/kinds/texture/mesh_maps.hpp"
#include "baker/kinds/texture/seams.hpp"
#include "baker/kit/encoding/coverage.hpp"
#include "baker/kit/encoding/encode.hpp"
#include "baker/kit/glsl/parameters.hpp"
#include "common/core/error.hpp"

namespace salt::kinds::texture {
namespace {

using namespace encoding;
using namespace glsl;

constexpr int kSmallestSize = 4;
constexpr int kLargestSize = 4096;
constexpr int kSmallestDefaultSize = 256;
constexpr std::array<int, 4> kSizeByQuality = {256, 512, 1024, 2048};
constexpr std::array<std::string_view, 7> kReservedKeys = {
    "family", "shader", "seed", "size", "compression", "tile_size", "relief"};

enum Target { Albedo, Orm, Height, TargetCount };

Param tileSizeParam() {
    return param::number("tile_size", 1, 0.001, 1000, "The metres that one repeat covers");
}

Param reliefParam() {
    return param::number("relief", 0.01, 0, 100, "The metres from height 0 to height 1");
}

Value readPragmas(const glsl::Unit& unit) {
    const Schema known = {
        tileSizeParam(), reliefParam(),
        param::number("detail", 1, 0.25, 1, "Scales the size at each quality"),
        param::integer("coverage", 0, 0, 1, "1 if the tint channel holds coverage instead"),
        param::number("cutoff", 0, 0, 1, "With coverage: as many texels pass this in every mip")};
    Value given = Value::table();
    for (const std::vector<glsl::Token>& pragma : unit.pragmas) {
        // GLSL's own pragmas, such as optimize(on), have another form, and mean nothing here.
        if (pragma.size() < 2 || pragma[1] == "(" || pragma[0] == "STDGL") {
            continue;
        }
        if (pragma.size() != 2) {
            unit.fail(pragma[0], "expected: #pragma NAME NUMBER");
        }
        Value number = glsl::readNumber(unit, pragma[1]);
        number.setPlace(unit.placeOf(pragma[0]));
        given.set(pragma[0].text, std::move(number));
    }
    return resolve(known, given);
}

bool defines(const ExactShader& shader, std::string_view type, std::string_view function) {
    const std::array<std::string_view, 3> start = {type, function, "("};
    return !std::ranges::search(shader.unit().tokens, start, {}, &Token::text).empty();
}

ExactShader framed(const ShaderFiles& files, const glsl::File& source) {
    const auto endedBy = [&](std::string_view tail) {
        return ExactShader(files, {files.readBuiltIn("shaders/bake/surface_head.glsl"), source,
                                   files.readBuiltIn(tail)});
    };
    ExactShader shader = endedBy("shaders/bake/surface_tail.glsl");
    if (defines(shader, "Surface", "surf")) {
        return shader;
    }
    if (!defines(shader, "void", "mainImage")) {
        fail("{}:1: a surface shader must define Surface surf(vec2 uv), or Shadertoy's mainImage",
             source.path);
    }
    return endedBy("shaders/bake/main_image_tail.glsl");
}

void checkDeclarations(const glsl::Unit& unit) {
    for (std::size_t at = 2; at < unit.tokens.size(); ++at) {
        const glsl::Token& name = unit.tokens[at];
        if (unit.tokens[at - 2] == "uniform" &&
            std::ranges::count(kReservedKeys, glsl::snakeCase(name.text)) != 0) {
            unit.fail(name, fmt::format("every texture has the key '{}' already; a shader reads "
                                        "bakeSeed, bakeSize, bakeTileSize and bakeRelief",
                                        glsl::snakeCase(name.text)));
        }
    }
}

std::vector<std::string> seamWarnings(const std::vector<Image<Unorm4>>& targets) {
    constexpr std::array<std::array<std::string_view, 4>, TargetCount> kNames = {
        {{"albedo", "albedo", "albedo", "tint"},
         {"occlusion", "roughness", "metalness", ""},
         {"height", "height", "height", "height"}}};
    std::string_view across;
    std::string_view down;
    for (std::size_t target = targets.size(); target-- > 0;) {
        const Seams seams = findSeams(targets[target]);
        for (std::size_t channel = 4; channel-- > 0;) {
            across = seams.leftToRight[channel] ? kNames[target][channel] : across;
            down = seams.topToBottom[channel] ? kNames[target][channel] : down;
        }
    }
    std::vector<std::string> warnings;
    for (const auto& [name, edges] :
         {std::pair(across, "left and right"), {down, "top and bottom"}}) {
        if (!name.empty()) {
            warnings.push_back(fmt::format(
                "a seam will show: the {} of its {} edges does not match", name, edges));
        }
    }
    return warnings;
}

/// Frees `words`, as a large bake holds several such images at once.
Image<vec4> takeFractions(Image<Unorm4>& words) {
    Image<vec4> image(words.width, words.height);
    std::ranges::transform(words.pixels, image.pixels.begin(), [](const Unorm4& texel) {
        return vec4(texel[0], texel[1], texel[2], texel[3]) / 65535.0F;
    });
    words = {};
    return image;
}

Image<float> inMetres(const Image<Unorm4>& heights, float relief) {
    Image<float> image(heights.width, heights.height);
    std::ranges::transform(heights.pixels, image.pixels.begin(), [relief](const Unorm4& texel) {
        return static_cast<float>(texel[0]) * (relief / 65535);
    });
    return image;
}

}  // namespace

SurfaceShader::SurfaceShader(const ShaderFiles& files, const glsl::File& source)
    : shader_(framed(files, source)), pragmas_(readPragmas(shader_.unit())) {
    checkDeclarations(shader_.unit());
    if (source.text.starts_with("// ")) {
        summary_ = source.text.substr(3, source.text.find('\n') - 3);
    }
}

Schema SurfaceShader::schema(Quality quality) const {
    const auto wanted = static_cast<unsigned>(kSizeByQuality[static_cast<int>(quality)] *
                                              pragmas_["detail"].wideNumber());
    const int size = std::max(kSmallestDefaultSize, static_cast<int>(std::bit_floor(wanted)));
    return joined({param::integer("size", size, kSmallestSize, kLargestSize,
                                  "Texels a side, a power of two; by default it follows --quality"),
                   param::choice("compression", {"block", "none"},
                                 "BC1, 3, 4 and 5 with the height at half size, or lossless"),
                   tileSizeParam().withDefault(pragmas_["tile_size"]),
                   reliefParam().withDefault(pragmas_["relief"])},
                  shader_.parameters());
}

void SurfaceShader::check(const Value& params) {
    const Value& size = params["size"];
    const auto texels = static_cast<unsigned>(size.integer());
    if (!std::has_single_bit(texels)) {
        size.fail(fmt::format("'size' is {}, but must be a power of two, such as {} or {}", texels,
                              std::bit_floor(texels), std::bit_ceil(texels)));
    }
}

SurfaceMaps SurfaceShader::bake(const Value& params, std::uint32_t seed, gl::Device device,
                                std::vector<ShaderImage> images, const MeshMaps* mesh) const {
    const int size = params["size"].integer();
    const bool tiles = mesh == nullptr;
    const Edges edges = tiles ? Edges::Wrap : Edges::Clamp;
    const float tileSize = tiles ? params["tile_size"].number() : mesh->metresPerTile;
    const float relief = params["relief"].number();

    ShaderRun run{size, size, TargetCount, seed, params, device, std::move(images)};
    run.uniforms.set("bake_tile_size", tileSize);
    run.uniforms.set("bake_relief", relief);
    std::vector<Image<Unorm4>> targets = shader_.runUnorm(run);
    run.images.clear();

    SurfaceMaps maps{.warnings = tiles ? seamWarnings(targets) : mesh->warnings};
    const float cutoff = pragmas_["coverage"].integer() == 1 ? pragmas_["cutoff"].number() : 0;
    Image<vec4> albedo = takeFractions(targets[Albedo]);
    maps.albedo = cutoff > 0
                      ? encodeCoverage(std::move(albedo), TextureFormat::Rgba8Srgb, edges, cutoff)
                      : encodeTexture(std::move(albedo), TextureFormat::Rgba8Srgb, edges);
    Image<vec4> normals = !tiles ? normalsOnMesh(*mesh, inMetres(targets[Height], relief))
                                 : normalsFromHeight(inMetres(targets[Height], relief),
                                                     tileSize / static_cast<float>(size), edges);
    ShadingMaps shading = encodeShading(takeFractions(targets[Orm]), std::move(normals), edges);
    maps.orm = std::move(shading.orm);
    maps.normal = std::move(shading.normal);
    maps.height = encodeHeights(takeFractions(targets[Height]), lossAskedBy(params), edges);
    maps.albedo.metadata.set("alpha", pragmas_["coverage"].integer() == 1 ? "coverage" : "tint");
    maps.height.metadata.set("relief", relief);
    for (Texture* map : {&maps.albedo, &maps.orm, &maps.normal, &maps.height}) {
        map->tileSize = tiles ? tileSize : 1;
    }
    return maps;
}

}  // namespace salt::kinds::texture
