#include "baker/library/sprites/living_art.hpp"

#include <cmath>
#include <map>

#include "common/math/exact.hpp"

namespace salt::library::sprites {
namespace {

using namespace kinds::sprite;

constexpr Ramp kNeedles = {0x12282E, 0x1D443E, 0x2E644C, 0x4B8A5C, 0x84B574};
constexpr Ramp kBark = {0x251E28, 0x40343A, 0x61504C, 0x877265, 0xAC9A86};

void drawFir(Drawing& drawing, const Value&) {
    constexpr float kTierRows = 8;
    constexpr float kTipReach = 0.6F;  // pixels: just over half, so that the tip is never empty
    const int trunk = std::max(drawing.height() / 16, 1);
    const int skirt = drawing.width() / 7;  // rows by which the nearest boughs hang lower
    const auto crown = static_cast<float>(drawing.height() - trunk - skirt);
    const float tiers = std::max(std::round(crown / kTierRows), 3.0F);
    const float radius = static_cast<float>(drawing.width()) / 2;
    drawing.each([&](int x, int up) {
        const float across = drawing.offCentre(x);
        if (up <= trunk + skirt && std::abs(across) < std::max(radius / 7, 1.0F)) {
            drawing.set(x, up, kWood, across < 0 && up < trunk ? 2 : 1);
        }
        const float down = static_cast<float>(drawing.height() - up) / crown;
        const float tier = std::min(std::ceil(down * tiers - 0.01F), tiers);
        const float flare = down * tiers - tier + 1;
        const float ragged = (drawing.noise(up, across < 0 ? 1 : 2) - 0.5F) * radius / 9;
        const float spread = std::min(0.72F * down + 0.28F * flare * tier / tiers, 1.0F);
        const float reach = kTipReach + (radius - kTipReach) * spread;
        if (up < trunk || std::abs(across) > std::max(reach + ragged, kTipReach)) {
            return;
        }
        // Each tier hangs lower toward the viewer, in sprays of uneven length.
        const float side = across / reach;
        const float spray = std::abs(std::fmod(std::abs(across) + tier * 1.7F, 4.0F) - 2) * 0.13F;
        const float droop = (1 - side * side) * static_cast<float>(skirt) * tiers / crown;
        const float hang =
            droop * std::min(down, 1.0F) + spray - 0.13F + drawing.noise(x, 7) * 0.1F;
        if (down * tiers - hang >= tiers) {
            return;
        }
        const float shifted = std::max(down * tiers - hang, 0.0F);
        const float tipward = shifted < 1 ? 0.45F + shifted / 2 : shifted - std::floor(shifted);
        const float tone = 0.35F + tipward * 3.3F - side * 0.6F + drawing.noise(x, up + 9) * 0.6F;
        drawing.set(x, up, kNeedles, static_cast<int>(tone));
    });
}

void drawBush(Drawing& drawing, const Value&) {
    const vec2 half = vec2(drawing.width(), drawing.height()) / 2.0F;
    drawing.each([&](int x, int up) {
        const vec2 at(drawing.offCentre(x) / half.x,
                      static_cast<float>(up) / half.y * 0.9F - 0.75F);
        const float leaf = drawing.noise((x + up / 2) / 2, up / 2);
        if (glm::length(at) < 0.9F + leaf * 0.14F) {
            drawing.set(x, up, kMoss,
                        static_cast<int>(0.6F + at.y * 1.3F + 0.4F - at.x * 0.6F + leaf * 2));
        }
    });
}

struct Bough {
    vec2 from;
    float lean = 0;  ///< radians from upright
    float length = 0;
    float girth = 0;
};

void drawDeadTree(Drawing& drawing, const Value&) {
    constexpr float kTrunkGirth = 4.4F;  // pixels
    constexpr float kTwigGirth = 0.9F;
    constexpr float kThinning = 0.64F;  // at each fork
    Random random(static_cast<std::uint32_t>(drawing.noise(0) * 1e6F));
    const vec2 size(drawing.width(), drawing.height());
    std::vector<Bough> boughs = {{{size.x / 2, 0}, 0, size.y * 0.33F, kTrunkGirth}};
    while (!boughs.empty()) {
        Bough bough = boughs.back();
        boughs.pop_back();
        for (int step = 0; step < static_cast<int>(bough.length); ++step) {
            const float girth = bough.girth + std::max(3 - bough.from.y, 0.0F);
            const int across = std::max(static_cast<int>(girth), 1);
            const ivec2 left(bough.from - vec2(girth / 2 - 0.5F, 0));
            for (int x = 0; x < across; ++x) {
                const int knot = drawing.noise(left.x + x, left.y / 3) < 0.25F ? 1 : 0;
                drawing.set(left.x + x, left.y, kBark, 3 - 3 * x / across - knot);
            }
            bough.lean = bough.lean * 0.96F + random.spread(0.17F);
            bough.from += vec2(exact::sin(bough.lean), exact::cos(bough.lean));
        }
        for (const float side : {-1.0F, 1.0F}) {
            const float fork = random.range(0.35F, 0.85F);
            const float length = bough.length * random.range(0.6F, 0.82F);
            if (bough.girth > kTwigGirth) {
                boughs.push_back(
                    {bough.from, bough.lean + side * fork, length, bough.girth * kThinning});
            }
        }
    }
}

using Rows = std::vector<std::string_view>;
using Palette = std::map<char, std::uint32_t>;

/// With its last row at the height `bottom`.
void stamp(Drawing& drawing, const Rows& rows, const Palette& palette, int bottom = 0) {
    int up = bottom + static_cast<int>(rows.size());
    for (const std::string_view row : rows) {
        --up;
        for (int x = 0; x < std::ssize(row); ++x) {
            if (palette.contains(row[x])) {
                drawing.set(x, up, palette.at(row[x]));
            }
        }
    }
}

/// Faces east. The body sinks a pixel in mid-stride.
void drawFigure(Drawing& drawing, const Value& params, const Rows& body, const Palette& palette) {
    // clang-format off
    const std::map<std::string, Rows> legs = {
        {"stand",  {"....ll.ll...",
                    "....ll.ll...",
                    "....bbbbbb.."}},
        {"stride", {"....ll.ll...",
                    "..bll...ll..",
                    "..bb....bbb."}},
        {"pass",   {".....lll....",
                    "....bbll....",
                    "......bbb..."}}};
    // clang-format on
    const std::string& pose = params["pose"].text();
    stamp(drawing, legs.at(pose), palette);
    stamp(drawing, body, palette, pose == "stride" ? 2 : 3);
}

// clang-format off
void drawGuard(Drawing& drawing, const Value& params) {
    drawFigure(drawing, params,
               {"....HHHh....",
                "....HHhh....",
                "....gggg....",
                "..HHHhhhhh..",
                "....wsSsS...",
                "....wsses...",
                "....wwwww...",
                "...CCcwwc...",
                "..CCCcccccss",
                "..CCcccgcdd.",
                "..Cdccccc...",
                "..sdcccgc...",
                "...bbbbgb...",
                "...Ccccdc...",
                "..CCcccdcc..",
                "..Ccdccdcd.."},
               {{'H', 0x5A5F80}, {'h', 0x34364E}, {'g', 0xE8C060}, {'s', 0xE8B48C}, {'S', 0xC48868},
                {'e', 0x2A2030}, {'w', 0xD8D4CC}, {'C', 0x6A86C8}, {'c', 0x455CA0}, {'d', 0x2E3A70},
                {'l', 0xB8B0A0}, {'b', 0x30242A}});
}

void drawRunaway(Drawing& drawing, const Value& params) {
    drawFigure(drawing, params,
               {"....RRRr....",
                "..RRRRrrr...",
                ".RrRRrhhhr..",
                "...Rrhsses..",
                "...rrhssss..",
                "....drrss...",
                "...RRrrgr...",
                "..RRrrdwwr..",
                "..Rrrrdwws..",
                ".RRrrdwww...",
                ".Rrrddwwww.."},
               {{'R', 0xFF6A55}, {'r', 0xD4353C}, {'d', 0x8A2038}, {'h', 0x6A3C28}, {'s', 0xFFD0A8},
                {'e', 0x2A2030}, {'g', 0xF0D070}, {'w', 0xF0E8D8}, {'l', 0x8A7A88}, {'b', 0x50342C}});
}

void drawLantern(Drawing& drawing, const Value&) {
    stamp(drawing,
          {"..i..",
           ".iii.",
           "efffe",
           "efcfe",
           "efcfe",
           ".iii."},
          {{'i', 0x4A3A34}, {'e', kEmber}, {'f', kFlame}, {'c', kFlameCore}});
}

void drawCandles(Drawing& drawing, const Value&) {
    stamp(drawing,
          {"..f...",
           "..c...",
           "..w..f",
           "f.w..c",
           "c.w..w",
           "w.ww.w"},
          {{'w', 0xF0E4C8}, {'f', kFlame}, {'c', kFlameCore}});
}

void drawWisp(Drawing& drawing, const Value&) {
    stamp(drawing,
          {"...g.",
           ".....",
           "..g..",
           ".ggg.",
           "ggcgg",
           "gcccg",
           ".ggg."},
          {{'g', kGhostly}, {'c', kFlameCore}});
}
// clang-format on

}  // namespace

std::vector<Art> livingArt() {
    const Schema posed = {param::choice("pose", {"stand", "stride", "pass"}, "frame of the walk")};
    return {
        {"fir", "A fir in tiers", {16, 16}, true, Solid::Revolve, 2, {}, drawFir},
        {"bush", "A round shrub", {16, 14}, true, Solid::Revolve, 2, {}, drawBush, 4},
        {"dead_tree", "A bare, forking tree", {52, 50}, true, Solid::Extrude, 3, {}, drawDeadTree},
        {"guard", "A watchman, arm held out", {12, 19}, false, Solid::Extrude, 4, posed, drawGuard},
        {"runaway",
         "A child in a red hood",
         {12, 14},
         false,
         Solid::Extrude,
         4,
         posed,
         drawRunaway},
        {"lantern", "A glowing lantern", {5, 6}, false, Solid::Extrude, 2, {}, drawLantern},
        {"candles", "Three lit candles", {6, 6}, false, Solid::Extrude, 1, {}, drawCandles},
        {"wisp", "A will-o'-the-wisp", {5, 7}, false, Solid::Extrude, 2, {}, drawWisp},
    };
}

}  // namespace salt::library::sprites
