#include "baker/library/sprites/built_art.hpp"

#include <cmath>

namespace salt::library::sprites {
namespace {

using namespace kinds::sprite;

constexpr Ramp kSlate = {0x262A40, 0x3A4260, 0x525E80, 0x707EA0, 0x98A4BC};
constexpr Ramp kSandstone = {0x463C44, 0x70625E, 0x998878, 0xBBAA90, 0xDCCEB0};
constexpr Ramp kIron = {0x1C1C28, 0x30303F, 0x4C4C5E, 0x727084, 0xA09CAC};
constexpr Ramp kShingle = {0x35222A, 0x5A3434, 0x80483C, 0xA46448, 0xC48A5C};

// Pixels, with their joints.
constexpr ivec2 kAshlar(7, 4);
constexpr ivec2 kRoofTile(5, 3);

/// Columns from the nearer side of the drawing.
int insetOf(const Drawing& drawing, int x) {
    return std::min(x, drawing.width() - 1 - x);
}

/// The tone of coursed blocks, slates or shingles, each `block` pixels with its joints.
int coursed(const Drawing& drawing, int along, int up, ivec2 block) {
    const int course = up / block.y;
    const int shifted =
        along + course * (block.x / 2) + static_cast<int>(drawing.noise(course) * 2);
    if (up % block.y == 0 || shifted % block.x == 0) {
        return 1;
    }
    return drawing.noise(shifted / block.x, course + 50) < 0.35F ? 3 : 2;
}

/// Stone that is mossy in patches, most of all near the ground.
void setWeathered(Drawing& drawing, int x, int up, const Ramp& ramp, int tone) {
    const float damp = 0.17F + 0.4F / (1 + static_cast<float>(up * up) / 5);
    const float growth = drawing.patches(x, up, 4) * 0.8F + drawing.noise(x, up + 200) * 0.2F;
    drawing.set(x, up, growth < damp ? kMoss : ramp, tone);
}

/// Whether a point is inside a pointed arch that stands on the origin.
bool isInArch(float across, int up, vec2 size) {
    const float spring = size.y - size.x * 0.8F;
    const float above = std::max(static_cast<float>(up) - spring, 0.0F);
    return up >= 0 && glm::length(vec2(std::abs(across) + size.x / 2, above)) < size.x;
}

void drawWickerFence(Drawing& drawing, const Value&) {
    constexpr int kStakeSpacing = 8;
    constexpr int kBandRows = 6;  // four of withies, and a gap of two
    drawing.each([&](int x, int up) {
        const int bay = (x + kStakeSpacing / 2 + 1) / kStakeSpacing;
        const int along = (x + kStakeSpacing / 2 + 1) % kStakeSpacing;
        const int stakeTop = drawing.height() - static_cast<int>(drawing.noise(bay) * 2.5F);
        const bool isWithy = up > 0 && up < drawing.height() - 2 && (up - 1) % kBandRows < 4;
        const bool inFront = (bay + up) % 2 == 0;
        if (along < 2 && up < stakeTop && !(isWithy && inFront)) {
            drawing.set(x, up, kWood, (up == stakeTop - 1 ? 4 : 2) - along);
        } else if (isWithy) {
            const bool bulges = inFront == (along < 5);
            drawing.set(x, up, kWood, (bulges ? 3 : 1) + (drawing.noise(x / 2, up) < 0.3F ? 1 : 0));
        }
    });
}

void drawRailing(Drawing& drawing, const Value&) {
    constexpr int kBarSpacing = 5;
    const int top = drawing.height() - 1;
    drawing.each([&](int x, int up) {
        const int offBar = std::abs(x % kBarSpacing - kBarSpacing / 2);
        if (offBar == 0 || (offBar == 1 && up == top - 2)) {
            drawing.set(x, up, kIron, up > top - 2 ? 4 : 1);
        } else if (up == 1 || up == top - 5) {
            drawing.set(x, up, drawing.noise(x, up) < 0.25F ? kShingle : kIron, 1);
        }
    });
}

bool isInHeadstone(const Drawing& drawing, const std::string& shape, int x, int up) {
    const float across = std::abs(drawing.offCentre(x));
    const float half = static_cast<float>(drawing.width()) / 2 - 1;
    const float down = static_cast<float>(drawing.height() - up) - 0.5F;
    if (up < 2) {
        return across < half + (shape.ends_with("cross") ? -1.0F : 1.0F);
    }
    if (shape.ends_with("cross")) {
        const float offArms = std::abs(down - half - 0.5F);
        const float ring = std::abs(glm::length(vec2(across, offArms)) - half + 1.2F);
        return across < 1.6F || (offArms < 1.6F && across < half + 1) ||
               (shape == "ring_cross" && ring < 0.7F);
    }
    if (shape == "obelisk") {
        return across < (up < 6 ? half : std::min(down * 0.8F + 0.3F, 1.8F + down / 14));
    }
    if (shape == "broken") {
        return across < half && down > static_cast<float>(x) * 0.55F + drawing.noise(x / 2) * 2 - 1;
    }
    return glm::length(vec2(across, std::max(half - down, 0.0F))) < half + 0.1F;
}

void drawGravestone(Drawing& drawing, const Value& params) {
    const std::string& shape = params["shape"].text();
    const auto inside = [&](int x, int up) {
        return up < drawing.height() && isInHeadstone(drawing, shape, x, up);
    };
    const bool isInscribed = shape == "round" || shape == "broken";
    const Ramp& ramp = params["stone"].text() == "sandstone" ? kSandstone : kStone;
    drawing.each([&](int x, int up) {
        if (!inside(x, up)) {
            return;
        }
        const bool isLine = isInscribed && up > 3 && up % 2 == 0 && inside(x - 2, up + 2) &&
                            inside(x + 2, up + 2) && drawing.noise(x, up) < 0.8F;
        int tone = isLine || up == 0 ? 1 : 3;
        tone = inside(x + 1, up) && up != 2 ? tone : std::min(tone, 2);
        setWeathered(drawing, x, up, ramp, inside(x, up + 1) ? tone : 4);
    });
}

void drawTomb(Drawing& drawing, const Value& params) {
    const int lid = drawing.height() - params["thickness"].integer();
    drawing.each([&](int x, int up) {
        const int inset = insetOf(drawing, x);
        const int along = std::abs(2 * up - lid - drawing.height() + 1);
        const bool isCross = (along < 2 && inset > 3) || (x / 2 == 4 && along < 7);
        if (up >= lid) {
            const bool isRim = inset == 0 || up == lid || up == drawing.height() - 1;
            setWeathered(drawing, x, up, kStone, isRim ? 4 : 3 - (isCross ? 1 : 0));
        } else {
            const bool isPanel = up > 1 && up < lid - 3 && x % 7 > 1 && inset > 1;
            setWeathered(drawing, x, up, kStone, up == lid - 2 ? 0 : 2 - (isPanel ? 1 : 0));
        }
    });
}

void drawWall(Drawing& drawing, const Value& params) {
    const int coping = drawing.height() - params["thickness"].integer();
    drawing.each([&](int x, int up) {
        const int tone = up < coping ? coursed(drawing, x, up, {6, 3}) - (up == coping - 1 ? 1 : 0)
                                     : coursed(drawing, x, up - coping + 1, {8, 8}) + 1;
        setWeathered(drawing, x, up, kStone, tone);
    });
}

/// A lit, leaded window with a stone surround.
void addLancet(Drawing& drawing, vec2 sill, vec2 size) {
    drawing.each([&](int x, int up) {
        const float across = static_cast<float>(x) + 0.5F - sill.x;
        const int above = up - static_cast<int>(sill.y);
        if (isInArch(across, above, size)) {
            const bool isLead = std::abs(across) < 0.4F || above % 4 == 3;
            const std::uint32_t glass = above < 3 ? kFlameCore : kFlame;
            drawing.set(x, up, isLead ? kEmber : glass);
        } else if (isInArch(across, above + 1, size + vec2(2, 2.5F))) {
            drawing.set(x, up, kSandstone, above < 0 ? 4 : 0);
        }
    });
}

/// A roof whose ridge runs away from the viewer. Returns the height of its gable at column x.
int gableAt(const Drawing& drawing, int x, int depth, float pitch) {
    return drawing.height() - depth - static_cast<int>(std::abs(drawing.offCentre(x)) * pitch);
}

void addGableRoof(Drawing& drawing, int depth, float pitch, const Ramp& ramp) {
    drawing.each([&](int x, int up) {
        const int back = up - gableAt(drawing, x, depth, pitch);
        const float across = drawing.offCentre(x);
        const int tile = coursed(drawing, back + 8, static_cast<int>(std::abs(across)), kRoofTile);
        if (back >= -2 && back < depth) {
            const int tone = back < 0 || std::abs(across) < 1 ? 4 : tile;
            drawing.set(x, up, ramp, back == -2 ? 0 : tone - (across > 0 ? 1 : 0));
        }
    });
}

void addCross(Drawing& drawing, ivec2 foot) {
    constexpr int kHeight = 9;
    constexpr int kArms = 5;  // the lower of their two rows
    for (int rise = 0; rise < kHeight; ++rise) {
        const int half = rise == kArms || rise == kArms + 1 ? 3 : 1;
        for (int x = -half; x < half; ++x) {
            drawing.set(foot.x + x, foot.y + rise, kSandstone, x < 0 ? 4 : 3);
        }
    }
}

void drawPorch(Drawing& drawing, const Value& params) {
    constexpr float kPitch = 1;
    constexpr vec2 kDoor{12, 20};
    const int depth = params["thickness"].integer();
    drawing.each([&](int x, int up) {
        const float across = drawing.offCentre(x);
        if (up >= gableAt(drawing, x, depth, kPitch)) {
            return;
        }
        if (isInArch(across, up, kDoor)) {
            const bool isAjar = across > 0 && across < 3;
            const std::uint32_t plank = up % 8 == 4 ? kIron[1] : kWood[1 + x % 2];
            const std::uint32_t light = across < 2 ? kFlameCore : kFlame;
            drawing.set(x, up, isAjar ? light : plank);
        } else if (isInArch(across, up, kDoor + vec2(4, 3))) {
            drawing.set(x, up, kSandstone, up % 3 == 0 ? 3 : 4);
        } else {
            setWeathered(drawing, x, up, kSandstone, coursed(drawing, x, up, kAshlar));
        }
    });
    const vec2 apex(static_cast<float>(drawing.width()) / 2, drawing.height() - depth);
    addLancet(drawing, apex - vec2(0, 15), {4, 7});
    addGableRoof(drawing, depth, kPitch, kSlate);
    addCross(drawing, ivec2(apex));
}

void drawNave(Drawing& drawing, const Value&) {
    constexpr int kBay = 20;
    const int eaves = drawing.height() * 4 / 9;
    drawing.each([&](int x, int up) {
        const int inset = insetOf(drawing, x);
        if (up >= eaves) {
            const bool isEdge = inset < 2 || up >= drawing.height() - 2;
            const int tone = isEdge ? 4 : coursed(drawing, x, up - eaves, kRoofTile);
            setWeathered(drawing, x, up, kSlate, tone);
        } else if (up >= eaves - 2) {
            drawing.set(x, up, kSandstone, eaves - 1 - up);
        } else if (const int pier = (x + 2) % kBay; pier < 4) {
            setWeathered(drawing, x, up, kSandstone, pier == 3 || up % 8 == 7 ? 1 : 3);
        } else {
            setWeathered(drawing, x, up, kSandstone, coursed(drawing, x, up, kAshlar));
        }
    });
    for (int x = kBay / 2; x < drawing.width() - 4; x += kBay) {
        addLancet(drawing, vec2(static_cast<float>(x) + 0.5F, 8), vec2(5, eaves - 13));
    }
}

void drawTower(Drawing& drawing, const Value& params) {
    const float base = params["base"].number();
    const int eaves = drawing.height() * 5 / 8;
    const float radius = static_cast<float>(drawing.width()) / 2;
    drawing.each([&](int x, int up) {
        const float across = drawing.offCentre(x);
        const float spire = static_cast<float>(drawing.height() - up) /
                            static_cast<float>(drawing.height() - eaves);
        const float reach = up < eaves ? radius - 2 : radius * spire + 0.2F;
        const float side = across / reach;
        const float nearness = std::sqrt(std::max(1 - side * side, 0.0F));
        const int bowed = up - static_cast<int>((1 - nearness) * base);
        const int drip = eaves - static_cast<int>(base) / 2;
        const int turn = static_cast<int>(std::round(-side * 0.9F));
        if (std::abs(side) > 1 || bowed < 0) {
            return;
        }
        if (up >= eaves || bowed >= drip) {
            drawing.set(x, up, kSlate, coursed(drawing, x, bowed, {4, 3}) + turn);
        } else {
            const int tone = bowed >= drip - 2 ? 0 : coursed(drawing, x, bowed, {6, 4}) + turn;
            setWeathered(drawing, x, up, kSandstone, tone);
        }
    });
    addLancet(drawing, vec2(radius, eaves - 19), {4, 9});
}

void drawLychgate(Drawing& drawing, const Value& params) {
    constexpr float kPitch = 0.7F;
    constexpr int kPlinth = 7;     // rows
    constexpr int kPostOuter = 3;  // columns in from the side
    constexpr int kPostInner = 6;
    const int depth = params["thickness"].integer();
    const int beam = gableAt(drawing, 0, depth, kPitch) - 1;
    drawing.each([&](int x, int up) {
        const int inset = insetOf(drawing, x);
        if (up >= gableAt(drawing, x, depth, kPitch)) {
            return;
        }
        const int pastPost = inset - kPostInner - 1;
        const bool isBrace = pastPost >= 0 && pastPost < up - beam + 6 && pastPost > up - beam + 3;
        if (up < kPlinth && inset >= kPostOuter - 1 && inset <= kPostInner + 1) {
            const int tone = up == kPlinth - 1 ? 4 : coursed(drawing, x, up, {4, 3});
            setWeathered(drawing, x, up, kStone, tone);
        } else if (inset >= kPostOuter && inset <= kPostInner && up < beam) {
            drawing.set(x, up, kWood, inset == kPostOuter || inset == kPostInner ? 1 : 3);
        } else if (up >= beam) {
            const bool isTimber = up < beam + 2 || std::abs(drawing.offCentre(x)) < 1 ||
                                  (inset + up - beam) / 2 == drawing.width() / 4;
            drawing.set(x, up, isTimber ? kWood[2] : kSandstone[3]);
        } else if (isBrace) {
            drawing.set(x, up, kWood, 2);
        }
    });
    addGableRoof(drawing, depth, kPitch, kShingle);
}

}  // namespace

std::vector<Art> builtArt() {
    const Schema shaped = {
        param::choice("shape", {"round", "cross", "ring_cross", "obelisk", "broken"},
                      "of the stone"),
        param::choice("stone", {"granite", "sandstone"}, "grey or buff")};
    constexpr Solid kFlat = Solid::Extrude;
    constexpr Solid kBlock = Solid::Block;
    return {
        {"wicker_fence", "A woven hurdle with gaps", {32, 19}, true, kFlat, 2, {}, drawWickerFence},
        {"railing", "Iron bars with spear heads", {30, 18}, true, kFlat, 1, {}, drawRailing},
        {"gravestone", "A mossy headstone", {12, 15}, true, kFlat, 3, shaped, drawGravestone},
        {"tomb", "A chest tomb", {28, 22}, true, kBlock, 11, {}, drawTomb},
        {"wall", "A dry-stone wall", {32, 16}, true, kBlock, 5, {}, drawWall},
        {"porch", "A gable with a door ajar", {40, 62}, true, kBlock, 20, {}, drawPorch},
        {"nave", "A chapel's side, windows lit", {120, 62}, true, kBlock, 28, {}, drawNave},
        {"tower",
         "A round tower with a spire",
         {28, 68},
         true,
         Solid::Revolve,
         2,
         {},
         drawTower,
         9},
        {"lychgate", "A roofed gateway", {44, 52}, true, kBlock, 12, {}, drawLychgate},
    };
}

}  // namespace salt::library::sprites
