#include "baker/library/decals/stamps.hpp"

#include "common/image/colour.hpp"

// Safety signs, in the shapes and colours that ISO 7010 gives each class.
namespace salt::library::decals {

using namespace canvas;
using namespace kinds::decals;

namespace {

constexpr ivec2 kSignPixels(176);
constexpr float kRoundSign = 0.98F;  // its radius, where the stamp spans -1 to 1 and y runs down
constexpr std::uint32_t kBlack = 0x141416;
constexpr std::uint32_t kWhite = 0xE6E4DE;
constexpr std::uint32_t kYellow = 0xEDB20C;
constexpr std::uint32_t kRed = 0xB81E1C;
constexpr std::uint32_t kBlue = 0x14508F;
constexpr std::uint32_t kGreen = 0x1B7A48;

struct Coat {
    Path path;
    std::uint32_t colour = kBlack;
};

Stamp sign(std::string name, const std::vector<Coat>& coats) {
    return {std::move(name), kSignPixels, Finish::Sign, [coats](Canvas& canvas, Random&) {
                for (const Coat& coat : coats) {
                    canvas.fill(coat.path, solid(hexColour(coat.colour)));
                }
            }};
}

// ---- Pictograms, each within the square from -1 to 1

Path lightningBolt() {
    Line edge = {{0.05F, -1}, {0.42F, -1}, {0.02F, -0.2F}, {0.5F, -0.36F}};
    const Line arrowhead = {
        {0.1F, 0.55F}, {0.3F, 0.53F}, {-0.14F, 1}, {-0.24F, 0.38F}, {-0.08F, 0.5F}};
    edge.insert(edge.end(), arrowhead.begin(), arrowhead.end());
    edge.insert(edge.end(), {{0.12F, 0.02F}, {-0.42F, 0.2F}});
    return polygon(edge);
}

Path exclamationMark() {
    return grown(polygon({{-0.1F, -0.85F}, {0.1F, -0.85F}, {0, 0.25F}}), 0.12F) +
           disc({0, 0.78F}, 0.2F);
}

/// Three tongues, from left to right, over a hollow and a base line.
Path flame() {
    constexpr vec2 kLeftFoot(-0.2F, 0.7F);
    constexpr vec2 kRightFoot(0.2F, 0.7F);
    constexpr vec2 kLeftTip(-0.6F, -0.3F);
    constexpr vec2 kMiddleTip(0.02F, -1);
    constexpr vec2 kRightTip(0.6F, -0.45F);
    constexpr vec2 kHollowTip(0.02F, 0.02F);
    Line edge = {kLeftFoot};
    addCubic(edge, {-0.8F, 0.6F}, {-0.75F, 0}, kLeftTip);
    addQuadratic(edge, {-0.55F, -0.05F}, {-0.38F, 0});
    addCubic(edge, {-0.45F, -0.5F}, {0, -0.55F}, kMiddleTip);
    addCubic(edge, {0.4F, -0.65F}, {0.25F, -0.4F}, {0.36F, -0.12F});
    addQuadratic(edge, {0.55F, -0.2F}, kRightTip);
    addCubic(edge, {0.8F, 0.1F}, {0.7F, 0.6F}, kRightFoot);
    addCubic(edge, {0.4F, 0.4F}, {0.1F, 0.3F}, kHollowTip);
    addCubic(edge, {-0.1F, 0.3F}, {-0.4F, 0.4F}, kLeftFoot);
    return polygon(edge) + rectangle({0, 0.9F}, {1.3F, 0.16F});
}

Path forklift() {
    constexpr float kBack = -0.95F;
    constexpr float kFront = 0.3F;
    constexpr float kFloor = 0.45F;
    const Line body = {{kBack, kFloor}, {kBack, -0.05F}, {-0.35F, -0.05F},
                       {-0.2F, 0.15F},  {kFront, 0.1F},  {kFront, kFloor}};
    const Path cage = stroke({{-0.6F, 0}, {-0.55F, -0.7F}, {0, -0.7F}, {0.25F, 0.1F}}, 0.1F);
    const Path mast = stroke({{0.45F, -0.9F}, {0.45F, 0.68F}, {1, 0.68F}}, 0.12F, Cap::Flat);
    const Path driver = disc({-0.25F, -0.42F}, 0.12F) + stroke({{-0.3F, -0.2F}, {-0.3F, 0}}, 0.2F);
    const Path wheels = disc({-0.62F, 0.62F}, 0.22F) + disc({0.08F, 0.6F}, 0.24F);
    return polygon(body) + cage + mast + driver + wheels;
}

Path hangingLoad() {
    const Path rope = stroke({{0, -1}, {0, -0.55F}}, 0.12F);
    const Path ring = outline(disc({0, -0.44F}, 0.13F), 0.09F);
    const Path slings = stroke({{-0.6F, 0.35F}, {0, -0.3F}, {0.6F, 0.2F}}, 0.09F);
    const Path load = rectangle({0.08F, 0.55F}, {1.5F, 0.6F}).turned(-0.12F);
    return rope + ring + slings + load;
}

Path swimmer() {
    const Path head = disc({0, -0.35F}, 0.22F);
    const Path chest = stroke({{0, 0}, {0, 0.2F}}, 0.4F);
    const Line arms = {
        {-0.5F, -0.65F}, {-0.42F, -0.15F}, {0, 0.05F}, {0.42F, -0.15F}, {0.5F, -0.65F}};
    Path path = head + chest + stroke(arms, 0.15F);
    for (const float level : {0.3F, 0.68F}) {
        for (const float wave : {-0.75F, -0.25F, 0.25F, 0.75F}) {
            path += stroke(arc({wave, level}, 0.27F, 0.4F, kPi - 0.4F), 0.12F);
        }
    }
    return path;
}

Path cigarette() {
    const auto piece = [](float x, float length) { return rectangle({x, 0.2F}, {length, 0.28F}); };
    const Path ash = piece(0.7F, 0.1F) + piece(0.88F, 0.1F);
    const Line smoke = spline({{0.85F, -0.08F}, {0.9F, -0.4F}, {0.4F, -0.4F}, {0.5F, -0.8F}});
    return piece(-0.2F, 1.5F) + ash + stroke(smoke, 0.09F);
}

Path helmetedHead() {
    const Path dome = polygon(arc({0, -0.2F}, 0.66F, kPi, kTau));
    const Path brim = stroke({{-0.8F, -0.17F}, {0.8F, -0.17F}}, 0.14F);
    const Path crest = rectangle({0, -0.85F}, {0.26F, 0.16F});
    const Line jaw = {{-0.52F, 0.05F}, {-0.5F, 0.6F}, {0, 0.95F}, {0.5F, 0.6F}, {0.52F, 0.05F}};
    return dome + brim + crest + stroke(spline(jaw), 0.12F);
}

Path gatheringArrows() {
    const Path arrow =
        polygon({{0, -0.5F}, {0.3F, -0.85F}, {-0.3F, -0.85F}}) + rectangle({0, -1}, {0.2F, 0.4F});
    Path path = disc({0, -0.22F}, 0.13F) + stroke({{0, 0.08F}, {0, 0.28F}}, 0.3F);
    for (const float angle : {45.0F, 135.0F, 225.0F, 315.0F}) {
        path += arrow.turned(radians(angle));
    }
    return path;
}

// ---- Classes of sign

Stamp warning(const std::string& name, const Path& pictogram) {
    const auto triangle = [](float radius, float rounding) {
        return grown(regularPolygon(3, radius), rounding).moved({0, 0.25F});
    };
    return sign("warning_" + name, {{triangle(1, 0.11F)},
                                    {triangle(0.92F, 0.02F), kYellow},
                                    {pictogram.scaled(vec2(0.39F)).moved({0, 0.26F})}});
}

std::vector<Coat> redRing(const Path& content) {
    return {{disc({0, 0}, kRoundSign), kWhite},
            {content},
            {disc({0, 0}, 0.94F).without(disc({0, 0}, 0.74F)), kRed}};
}

Stamp prohibition(std::string name, const Path& pictogram) {
    std::vector<Coat> coats = redRing(pictogram.scaled(vec2(0.62F)));
    coats.push_back({rectangle({0, 0}, {1.6F, 0.16F}).turned(kPi / 4), kRed});
    return sign(std::move(name), coats);
}

Stamp filledSign(std::string name, const Path& shape, std::uint32_t colour, const Path& content) {
    return sign(std::move(name),
                {{shape, kWhite}, {shape.scaled(vec2(0.94F)), colour}, {content, kWhite}});
}

Stamp placard(std::string name, std::uint32_t colour, const Path& pictogram, const Path& number) {
    return sign(std::move(name), {{regularPolygon(4, 0.99F), colour},
                                  {outline(regularPolygon(4, 0.86F), 0.03F)},
                                  {pictogram.scaled(vec2(0.32F)).moved({0, -0.27F})},
                                  {number.moved({0, 0.42F})}});
}

}  // namespace

std::vector<Stamp> signStamps(const Fonts& fonts) {
    const Path round = disc({0, 0}, kRoundSign);
    const Path oxidiser = flame().moved({0, -0.1F}) + outline(disc({0, 0.35F}, 0.36F), 0.14F);
    return {
        warning("high_voltage", lightningBolt()),
        warning("danger", exclamationMark()),
        warning("flammable", flame()),
        warning("forklift", forklift().moved({0, 0.15F})),
        warning("overhead_load", hangingLoad()),
        warning("deep_water", swimmer()),
        prohibition("no_smoking", cigarette()),
        sign("speed_limit", redRing(fonts.sans.text("15", 0.72F))),
        filledSign("no_entry", round, kRed, rectangle({0, 0}, {1.45F, 0.34F})),
        filledSign("stop", regularPolygon(8, 1.06F).turned(kPi / 8), kRed,
                   fonts.sans.text("STOP", 0.6F).fitted({0, 0}, {1.55F, 1})),
        filledSign("hard_hat", round, kBlue, helmetedHead().scaled(vec2(0.68F))),
        filledSign("muster_point", grown(rectangle({0, 0}, vec2(1.8F)), 0.08F), kGreen,
                   gatheringArrows().scaled(vec2(0.88F))),
        placard("placard_flammable", kRed, flame(), fonts.sans.text("3", 0.3F)),
        placard("placard_oxidiser", kYellow, oxidiser, fonts.sans.text("5.1", 0.26F)),
        placard("placard_other", kWhite, exclamationMark(), fonts.sans.text("9", 0.3F)),
    };
}

}  // namespace salt::library::decals
