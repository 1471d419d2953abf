#include "baker/kinds/decals/glyphs.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "baker/base/parallel.hpp"
#include "baker/kinds/decals/atlas.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"

namespace salt::kinds::decals {
namespace {

using namespace pipeline;

using canvas::Font;

constexpr int kPageSide = 2048;
constexpr int kLargestGlyph = 512;  // texels
constexpr std::size_t kMostCharacters = 600;
/// Of these, what the font has: Latin, Greek, Cyrillic, punctuation and the euro.
constexpr std::array<std::pair<char32_t, char32_t>, 6> kUsualCharacters = {{{0x20, 0x7E},
                                                                            {0xA0, 0x17F},
                                                                            {0x386, 0x3CE},
                                                                            {0x400, 0x45F},
                                                                            {0x2010, 0x2026},
                                                                            {0x20AC, 0x20AC}}};

struct Face {
    const char* name;
    Font font;
    int capital;  ///< texels
    int spread;
    /// Titles are in capitals, and what this face lacks is taken from the bold one.
    bool onlyAscii = false;
};

struct Glyph {
    const Face* face = nullptr;
    char32_t code = 0;
    ivec2 corner{0};  ///< from the pen
    float advance = 0;
    Image<std::uint8_t> field;
};

/// To the nearest edge, in texels, up to `spread`.
Image<float> distancesTo(const canvas::Path& outline, ivec2 size, float spread) {
    Image<float> squares(size.x, size.y, spread * spread);
    for (const canvas::Line& contour : outline.contours) {
        for (std::size_t index = 0; index < contour.size(); ++index) {
            const vec2 from = contour[index];
            const vec2 to = contour[(index + 1) % contour.size()];
            const vec2 edge = to - from;
            const float lengthSquared = std::max(glm::dot(edge, edge), 1e-12F);
            const ivec2 low = glm::max(ivec2(glm::min(from, to) - spread), 0);
            const ivec2 high = glm::min(ivec2(glm::max(from, to) + spread) + 1, size);
            for (int y = low.y; y < high.y; ++y) {
                for (int x = low.x; x < high.x; ++x) {
                    vec2 offset = vec2(x, y) + 0.5F - from;
                    offset -= edge * std::clamp(glm::dot(offset, edge) / lengthSquared, 0.0F, 1.0F);
                    squares.at(x, y) = std::min(squares.at(x, y), glm::dot(offset, offset));
                }
            }
        }
    }
    for (float& square : squares.pixels) {
        square = std::sqrt(square);
    }
    return squares;
}

void drawField(Glyph& glyph) {
    const Face& face = *glyph.face;
    const auto capital = static_cast<float>(face.capital);
    const auto spread = static_cast<float>(face.spread);
    glyph.advance = face.font.advance(glyph.code) * capital;
    canvas::Path outline = face.font.outline(glyph.code).scaled(vec2(capital));
    const Bounds bounds = outline.bounds();
    if (bounds.empty()) {
        return;
    }
    if (std::max(bounds.size().x, bounds.size().y) > kLargestGlyph) {
        fail("the font's U+{:04X} is far larger than its capitals", std::uint32_t{glyph.code});
    }
    glyph.corner = ivec2(glm::floor(vec2(bounds.min))) - face.spread;
    const ivec2 size = ivec2(glm::ceil(vec2(bounds.max))) + face.spread - glyph.corner;
    outline = outline.moved(-vec2(glyph.corner));

    canvas::Canvas filled(size, static_cast<float>(size.y), vec2(size) / 2.0F);
    filled.fill(outline, canvas::solid(vec3(1)));
    const Image<float> distances = distancesTo(outline, size, spread);
    glyph.field = Image<std::uint8_t>(size.x, size.y);
    for (std::size_t index = 0; index < distances.pixels.size(); ++index) {
        // Where contours overlap, an edge can run through the inside.
        const float covered = filled.premultiplied().pixels[index].a - 0.5F;
        const float inside =
            std::copysign(std::max(distances.pixels[index], std::abs(covered)), covered);
        glyph.field.pixels[index] = static_cast<std::uint8_t>(128 + 127.5F * inside / spread);
    }
}

std::u32string withUsualCharacters(std::u32string codes) {
    for (const auto& [first, last] : kUsualCharacters) {
        for (char32_t code = first; code <= last; ++code) {
            codes += code;
        }
    }
    std::ranges::sort(codes);
    codes.erase(std::unique(codes.begin(), codes.end()), codes.end());
    return codes;
}

std::vector<Glyph> chooseGlyphs(const std::vector<Face>& faces, const std::u32string& codes) {
    std::vector<Glyph> glyphs;
    for (const Face& face : faces) {
        for (const char32_t code : codes) {
            if (face.font.has(code) && (!face.onlyAscii || code < 'a')) {
                glyphs.push_back({&face, code});
            }
        }
    }
    return glyphs;
}

Output bakeGlyphs(const std::vector<Face>& faces, const std::u32string& extra,
                  const std::string& folder) {
    std::vector<Glyph> glyphs = chooseGlyphs(faces, withUsualCharacters(extra));
    parallelFor(glyphs.size(), [&](std::size_t index) { drawField(glyphs[index]); });
    std::vector<ivec2> sizes;
    sizes.reserve(glyphs.size());
    for (const Glyph& glyph : glyphs) {
        sizes.emplace_back(glyph.field.width, glyph.field.height);
    }
    const std::vector<Cell> cells = packShelves(sizes, kPageSide, 1);

    Value listing = Value::table();
    for (const Face& face : faces) {
        listing.set(face.name, Value::table({{"capital", face.capital},
                                             {"spread", face.spread},
                                             {"glyphs", Value::list()}}));
    }
    Bytes texels(kPageSide);
    for (std::size_t index = 0; index < glyphs.size(); ++index) {
        const Glyph& glyph = glyphs[index];
        const auto [page, at, size] = cells[index];
        if (page > 0) {
            fail("the glyphs do not fit {0} x {0} texels; list fewer 'characters'", kPageSide);
        }
        texels.resize(
            std::max(texels.size(), static_cast<std::size_t>(at.y + size.y + 1) * kPageSide));
        for (int y = 0; y < size.y; ++y) {
            std::copy_n(&glyph.field.at(0, y), size.x, &texels[(at.y + y) * kPageSide + at.x]);
        }
        listing.find(glyph.face->name)
            ->find("glyphs")
            ->push(Value::list({std::uint32_t{glyph.code}, at.x, at.y, size.x, size.y,
                                glyph.corner.x, glyph.corner.y, glyph.advance}));
    }
    Texture page{.format = TextureFormat::R8,
                 .width = kPageSide,
                 .height = static_cast<int>(texels.size() / kPageSide)};
    page.levels.emplace_back(std::move(texels));
    return {.files = {{folder + "/atlas.json",
                       toBlob(toIndentedJson(Value::table({{"format", 1}, {"faces", listing}})))},
                      {folder + "/albedo.ktx2", writeKtx2(page)}}};
}

}  // namespace

Schema glyphsSchema() {
    return {param::text("font", "", "a TrueType or OpenType file beside the recipe, for all text")
                .optional(),
            fontIndexParam(),
            param::text("characters", "",
                        "up to 600 to bake besides the font's Latin, Greek and Cyrillic")};
}

std::function<Output(Job&)> planGlyphs(const Value& params, Request& request,
                                       const std::string& folder) {
    const Fonts fonts(request);
    const Font regular(toBlob(request.builtInFile("fonts/B612-Regular.otf")), "B612-Regular.otf");
    std::vector<Face> faces = {{"regular", regular, 26, 5},
                               {"bold", fonts.sans, 30, 5},
                               {"title", fonts.stencil, 80, 7, true}};
    const Value& characters = params["characters"];
    const std::u32string extra = canvas::characters(characters.text());
    if (extra.size() > kMostCharacters) {
        characters.fail(fmt::format("'characters' is limited to {}", kMostCharacters));
    }
    if (params.has("font")) {
        const Font own = readFont(params, withUsualCharacters(extra), request);
        for (Face& face : faces) {
            face.font = own;
        }
    }
    faces.front().font.checkCovers(characters);
    return [=](Job&) { return bakeGlyphs(faces, extra, folder); };
}

}  // namespace salt::kinds::decals
