#include "baker/kinds/terrain/source.hpp"

#include <algorithm>
#include <sstream>

#include "baker/import/image.hpp"
#include "baker/kinds/shared/shader_files.hpp"
#include "baker/kinds/terrain/terrain_schema.hpp"
#include "common/core/error.hpp"

namespace salt::kinds::terrain {
namespace {

using namespace glsl;

constexpr int kRowTexels = 1024;
/// In one run of a shader, each of which compiles it again.
constexpr std::size_t kMostAtOnce = 2'000'000;
constexpr float kBrightestTint = 2;
constexpr int kTintChannels = 3;

/// Fails where the author's function of that name takes anything but these types.
bool defines(const ExactShader& shader, std::string_view type, std::string_view function,
             const std::vector<std::string>& takes) {
    const std::array<std::string_view, 3> start = {type, function, "("};
    const std::vector<Token>& tokens = shader.unit().tokens;
    const Token* mismatch = nullptr;
    for (auto at = tokens.begin(); at != tokens.end(); ++at) {
        at = std::ranges::search(at, tokens.end(), start.begin(), start.end(), {}, &Token::text)
                 .begin();
        if (at == tokens.end() || !shader.unit().isAuthors(*at)) {
            break;
        }
        std::vector<std::string> types;
        for (auto word = at + 2; word != tokens.end() && *word != ")"; ++word) {
            if (among(" float int uint bool vec2 vec3 vec4 ", *word)) {
                types.push_back(word->text);
            }
        }
        if (types == takes) {
            return true;
        }
        mismatch = &*at;
    }
    if (mismatch != nullptr) {
        shader.unit().fail(*mismatch,
                           fmt::format("it must be {} {}({})", type, function,
                                       takes.size() == 1 ? "vec2 p" : "vec3 p, vec3 normal"));
    }
    return false;
}

int targetsFor(std::size_t masks) {
    return static_cast<int>(kTintChannels + masks + 3) / 4;
}

struct Spot {
    std::size_t sheet = 0;
    ivec2 point{0};
};

/// A run names a fault by its texel, which here is only a place in a list.
std::string inMetres(std::string message, const Image<vec4>& points) {
    const std::size_t start = message.rfind("texel (");
    if (start == std::string::npos) {
        return message;
    }
    ivec2 texel(0);
    char comma = 0;
    std::istringstream(message.substr(message.find('(', start) + 1)) >> texel.x >> comma >> texel.y;
    const vec4 point = points.wrapped(texel.x, texel.y);
    return message.replace(start, message.find(')', start) + 1 - start,
                           fmt::format("[{}, {}]", point.x, point.z));
}

/// Gives `run` the points of all sheets in a few long lists.
template <typename Describe, typename Run>
void forAllPoints(const std::vector<Sheet>& sheets, ShaderRun shared, const Describe& describe,
                  const Run& run) {
    std::vector<Spot> spots;
    const auto flush = [&] {
        shared.width = kRowTexels;
        shared.height = static_cast<int>(spots.size() / kRowTexels) + 1;
        shared.images = {{Image<vec4>(shared.width, shared.height, describe(spots.back()))}};
        std::ranges::transform(spots, shared.images[0].texels.pixels.begin(), describe);
        try {
            run(shared, spots);
        } catch (const Error& error) {
            throw Error(inMetres(error.what(), shared.images[0].texels));
        }
        spots.clear();
    };
    for (std::size_t sheet = 0; sheet < sheets.size(); ++sheet) {
        for (int y = 0; y < sheets[sheet].points.y; ++y) {
            if (spots.size() > kMostAtOnce) {
                flush();
            }
            for (int x = 0; x < sheets[sheet].points.x; ++x) {
                spots.push_back({sheet, {x, y}});
            }
        }
    }
    flush();
}

vec4 pointOf(const Sheet& sheet, ivec2 point) {
    const vec2 place = sheet.placeOf(point);
    return {place.x, sheet.heights.at(point.x, point.y), place.y, 0};
}

}  // namespace

Source::Source(pipeline::Request& request) {
    const Value& table = request.table();
    Value named = Value::table();
    for (const char* key : {"shader", "image", "layer"}) {
        if (table.has(key)) {
            named.set(key, table[key]);
        }
    }
    if (!table.has("shader") && !table.has("image")) {
        resolve(terrainSchema(), table);  // which may find one of them misspelt
        table.fail("a terrain needs a 'shader' or an 'image'");
    }
    named = resolve(terrainSchema(), named);
    if (named.has("image")) {
        image_ = request.file(named["image"]);
    }
    const Value& layers = named["layer"];
    for (const std::string& name : layers.keys()) {
        const Value* mask = layers[name].find("mask");
        if (mask != nullptr && !named.has("shader")) {
            mask->fail("a 'mask' names a function of the terrain's shader, and it has none");
        }
    }
    if (named.has("shader")) {
        loadShader(request, named);
    }
}

void Source::loadShader(pipeline::Request& request, const Value& named) {
    const ShaderFiles files = shaderFilesOf(request);
    const File source = files.readOwn(named["shader"]);
    shaderPath_ = source.path;
    const ExactShader shader(files,
                             {source, files.readBuiltIn("shaders/bake/terrain_heights.glsl")});
    if (shader.images().size() > 1) {
        fail("{}: a terrain's shader cannot read an image; give the terrain an 'image' as well",
             source.path);
    }
    if (defines(shader, "float", "height", {"vec2"})) {
        heights_ = shader;
    } else if (!image_) {
        fail("{}:1: a terrain's shader must define float height(vec2 p)", source.path);
    }
    parameters_ = shader.parameters();
    const Schema own = terrainSchema();
    for (const Param& declared : parameters_) {
        if (declared.name == "seed" || declared.name == "play" ||
            std::ranges::count(own, declared.name, &Param::name) > 0) {
            fail("{}: every terrain has the key '{}' already, so no uniform can", source.path,
                 declared.name);
        }
    }
    tints_ = defines(shader, "vec3", "tint", {"vec3", "vec3"});
    std::string calls =
        tints_ ? fmt::format("bakeOut[0].rgb = tint(bakePoint.xyz, bakeNormal) / {:.1f};",
                             kBrightestTint)
               : "";
    for (const std::string& name : named["layer"].keys()) {
        const Value* mask = named["layer"][name].find("mask");
        if (mask == nullptr || std::ranges::count(masks_, mask->text()) > 0) {
            continue;
        }
        // So it is one word, and safe to write into the shader.
        if (!defines(shader, "float", mask->text(), {"vec3", "vec3"})) {
            mask->fail(fmt::format("{} does not define float {}(vec3 p, vec3 normal)", source.path,
                                   mask->text()));
        }
        const std::size_t channel = kTintChannels + masks_.size();
        calls += fmt::format("bakeOut[{}][{}] = {}(bakePoint.xyz, bakeNormal);", channel / 4,
                             channel % 4, mask->text());
        masks_.push_back(mask->text());
    }
    if (!calls.empty()) {
        const std::string glue = fmt::format("#define BAKE_TARGETS {}\n#define BAKE_CALLS {}\n",
                                             targetsFor(masks_.size()), calls);
        paints_.emplace(files,
                        std::vector{source, File{"shaders/bake/terrain_glue.glsl", glue, true},
                                    files.readBuiltIn("shaders/bake/terrain_paints.glsl")});
    }
}

void Source::addImage(std::vector<Sheet>& sheets, const Value& params,
                      std::vector<std::string>& warnings) const {
    Field image;
    {
        const Image<vec4> texels = importer::readImage(image_->contents, image_->path).texels;
        image = Field(texels.width, texels.height);
        std::ranges::transform(texels.pixels, image.pixels.begin(),
                               [](vec4 texel) { return texel.r; });
    }
    const vec2 heights = params["heights"].vec2();
    const float step = std::abs(heights.y - heights.x) / 255;
    const auto [least, most] = std::ranges::minmax(image.pixels);
    if (step > 2 * params["tolerance"].number() && most - least > 4.0F / 255 &&
        std::ranges::all_of(image.pixels, [](float value) {
            return std::abs(value * 255 - std::round(value * 255)) < 1e-3F;
        })) {
        warnings.push_back(fmt::format(
            "its image has 8 bits, so the ground rises in steps of {:.2f} m; save it with 16",
            step));
    }
    const Area whole = areaOf(params);
    const vec2 pixelsAMetre = vec2(image.width - 1, image.height - 1) / (whole.max - whole.min);
    for (Sheet& sheet : sheets) {
        forEachPoint(sheet.points, [&, range = vec2(least, most)](ivec2 at) {
            const float value = cubicAt(image, (sheet.placeOf(at) - whole.min) * pixelsAMetre);
            sheet.heights.at(at.x, at.y) +=
                glm::mix(heights.x, heights.y, glm::clamp(value, range.x, range.y));
        });
    }
}

std::vector<Sheet> Source::sample(const std::vector<Grid>& grids, const Value& params,
                                  std::uint32_t seed, std::vector<std::string>& warnings) const {
    std::vector<Sheet> sheets;
    for (const Grid& grid : grids) {
        sheets.push_back({grid, Field(grid.points.x, grid.points.y)});
    }
    if (heights_) {
        forAllPoints(
            sheets, {.seed = seed, .uniforms = params},
            [&](Spot spot) { return pointOf(sheets[spot.sheet], spot.point); },
            [&](const ShaderRun& run, const std::vector<Spot>& spots) {
                const std::vector<Image<vec4>> found = heights_->runFloat(run);
                for (std::size_t index = 0; const auto& [sheet, point] : spots) {
                    sheets[sheet].heights.at(point.x, point.y) = found[0].pixels[index++].x;
                }
            });
    }
    if (image_) {
        addImage(sheets, params, warnings);
    }
    for (const Sheet& sheet : sheets) {
        const std::vector<float>& heights = sheet.heights.pixels;
        const auto wild = std::ranges::find_if(
            heights, [](float height) { return !(std::abs(height) <= kHighest); });
        if (wild != heights.end()) {
            const auto index = static_cast<int>(wild - heights.begin());
            const vec2 place = sheet.placeOf({index % sheet.points.x, index / sheet.points.x});
            fail("{}: the height at [{}, {}] is {} m, over the limit of {} either way",
                 heights_ ? shaderPath_ : image_->path, place.x, place.y, *wild, kHighest);
        }
    }
    return sheets;
}

std::vector<Paints> Source::paint(const std::vector<Sheet>& sheets, const Value& params,
                                  std::uint32_t seed) const {
    std::vector<Paints> paints(sheets.size());
    if (!paints_) {
        return paints;
    }
    std::vector<std::vector<Field*>> masks(sheets.size());
    for (std::size_t index = 0; index < sheets.size(); ++index) {
        const ivec2 size = sheets[index].points;
        paints[index].tints = tints_ ? Image<vec3>(size.x, size.y) : Image<vec3>();
        for (const std::string& name : masks_) {
            masks[index].push_back(&(paints[index].masks[name] = Field(size.x, size.y)));
        }
    }
    const auto describe = [&](Spot spot) {
        const ivec3 normal = normalAt(sheets[spot.sheet], spot.point) * 2047.0F + 2048.5F;
        return vec4(vec3(pointOf(sheets[spot.sheet], spot.point)), normal.x | normal.z << 12);
    };
    const auto keep = [&](const ShaderRun& run, const std::vector<Spot>& spots) {
        const std::vector<Image<Unorm4>> found = paints_->runUnorm(run);
        for (std::size_t index = 0; index < spots.size(); ++index) {
            const auto [sheet, point] = spots[index];
            const auto channel = [&](std::size_t number) {
                return static_cast<float>(found[number / 4].pixels[index][number % 4]) / 65535;
            };
            if (tints_) {
                paints[sheet].tints.at(point.x, point.y) =
                    vec3(channel(0), channel(1), channel(2)) * kBrightestTint;
            }
            for (std::size_t mask = 0; mask < masks_.size(); ++mask) {
                masks[sheet][mask]->at(point.x, point.y) = channel(kTintChannels + mask);
            }
        }
    };
    forAllPoints(sheets, {.targets = targetsFor(masks_.size()), .seed = seed, .uniforms = params},
                 describe, keep);
    return paints;
}

}  // namespace salt::kinds::terrain
