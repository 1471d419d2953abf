#include "baker/library/decals/stamps.hpp"

#include "common/image/colour.hpp"

// What is painted or riveted on cargo: the logos of four invented lines, plates and stencils.
namespace salt::library::decals {

using namespace canvas;
using namespace kinds::decals;

namespace {

constexpr ivec2 kLogoPixels(960, 208);
// A stamp is 2 tall about its middle, and y runs down.
constexpr vec2 kEmblemCentre(-3.6F, 0);
constexpr float kLetteringCentre = 1.05F;
constexpr float kMottoWidth = 6.8F;

Stamp ink(std::string name, ivec2 pixels, const Path& path) {
    return {std::move(name), pixels, Finish::Ink,
            [path](Canvas& canvas, Random&) { canvas.fill(path, solid(vec3(1))); }};
}

Stamp logo(int line, const Path& emblem, const Path& name, const Path& motto) {
    return ink(kShippingLines.at(line).logo, kLogoPixels,
               emblem.moved(kEmblemCentre) + name.fitted({kLetteringCentre, -0.24F}, {6.9F, 1.2F}) +
                   motto.fitted({kLetteringCentre, 0.7F}, {kMottoWidth, 0.4F}));
}

Path compassStar() {
    const Path darkHalf = polygon({{0, -0.97F}, {0.2F, -0.2F}, {0, 0}});
    const Path lightHalf = stroke({{0, -0.93F}, {-0.18F, -0.2F}, {0, 0}}, 0.04F);
    const Path ring = stroke(arc({0, 0}, 0.68F, 0.3F, kPi / 2 - 0.3F), 0.13F, Cap::Flat);
    Path star;
    for (const float quarter : {0.0F, 1.0F, 2.0F, 3.0F}) {
        star += (darkHalf + lightHalf + ring).turned(quarter * kPi / 2);
    }
    return star;
}

Path divingBird() {
    Path bird;
    for (const float feather : {0.0F, 1.0F, 2.0F}) {
        const float drop = 0.5F * feather;
        Line edge = {{-0.98F + 0.8F * drop, -0.85F + 1.3F * drop}};
        addCubic(edge, {-0.2F + 0.4F * drop, -0.4F + drop}, {0.3F, -0.9F + drop},
                 {0.95F, -0.7F + drop});
        addCubic(edge, {0.3F, -0.55F + drop}, {-0.3F + 0.6F * drop, 0.15F + drop * 0.8F},
                 edge.front());
        bird += polygon(edge);
    }
    return bird;
}

Path wavesInARing() {
    Path emblem = disc({0, 0}, 0.95F).without(disc({0, 0}, 0.82F));
    for (const float level : {-0.36F, 0.0F, 0.36F}) {
        const float reach = level == 0 ? 0.68F : 0.56F;
        Line wave = {{-reach, level}};
        addCubic(wave, {-0.15F, level - 0.45F}, {0.15F, level + 0.45F}, {reach, level});
        emblem += stroke(wave, 0.17F);
    }
    return emblem;
}

Path cubeInAnOctagon() {
    const Path face = polygon({{0, -0.05F}, {0.48F, -0.33F}, {0, -0.6F}, {-0.48F, -0.33F}});
    return regularPolygon(8, 1.02F).without(regularPolygon(8, 0.84F)).turned(kPi / 8) + face +
           face.turned(kTau / 3) + face.turned(-kTau / 3);
}

Path arrow() {
    constexpr float kBridge = 0.07F;
    return polygon({{0, -0.97F}, {0.62F, -0.15F}, {-0.62F, -0.15F}}) +
           rectangle({0, 0.4F + kBridge / 2}, {0.44F, 1.1F - kBridge});
}

Path thisWayUp() {
    const Path one = arrow().scaled({0.6F, 0.78F});
    return one.moved({-0.45F, -0.18F}) + one.moved({0.45F, -0.18F}) +
           rectangle({0, 0.82F}, {1.6F, 0.2F});
}

Path wineGlass() {
    constexpr float kRim = -0.92F;
    constexpr float kRadius = 0.45F;
    const Line crack = {{0.2F, kRim},    {0.05F, -0.62F}, {0.17F, -0.55F}, {-0.06F, -0.25F},
                        {0.03F, -0.52F}, {-0.12F, -0.6F}, {0.03F, kRim}};
    Line bowl = {{-kRadius, kRim}};
    addCubic(bowl, {-0.6F, 0.4F}, {0.6F, 0.4F}, {kRadius, kRim});
    bowl.insert(bowl.end(), crack.begin(), crack.end());
    const Path stem = rectangle({0, 0.4F}, {0.11F, 0.8F});
    const Path foot = polygon({{0, 0.68F}, {kRadius, -kRim}, {-kRadius, -kRim}});
    return polygon(bowl) + stem + foot;
}

/// The approval plate that the Convention for Safe Containers puts on every left door.
Stamp safetyPlate(const Fonts& fonts) {
    constexpr const char* kRatings =
        "ZZ-SW 4471/09\nDATE MANUFACTURED  04/2014\nMAX GROSS MASS   30 480 KG\n"
        "STACKING 1.8 G  192 000 KG\nRACKING TEST      15 240 KG";
    const Path title = fonts.sans.text("CSC SAFETY APPROVAL", 0.2F);
    const Path ratings = fonts.mono.text(kRatings, 0.15F, Align::Left);
    const Path rule = rectangle({0, -0.42F}, {2.6F, 0.025F});
    const Path lettering =
        title.fitted({0, -0.62F}, {2.3F, 0.3F}) + ratings.fitted({0, 0.2F}, {2.55F, 1.2F}) + rule;
    return {"safety_plate", {288, 192}, Finish::Sign, [lettering](Canvas& canvas, Random&) {
                constexpr vec2 kPlate(2.8F, 1.8F);
                constexpr float kRivet = 0.07F;  // its radius, and that of the plate's corners
                canvas.fill(grown(rectangle({0, 0}, kPlate), kRivet),
                            linearGradient({-1, -1}, vec4(hexColour(0xC4C6C4), 1), {1, 1},
                                           vec4(hexColour(0x8F9190), 1)));
                canvas.fill(lettering, solid(hexColour(0x1A1B1D)));
                for (const vec2 corner : {vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, 1)}) {
                    const vec2 rivet = corner * vec2(1.33F, 0.83F);
                    canvas.fill(disc(rivet, kRivet),
                                radialGradient(rivet - 0.02F, vec4(vec3(0.7F), 1), 0.08F,
                                               {0.08F, 0.04F, 0.02F, 1}));
                }
            }};
}

Stamp chevrons() {
    return {"chevrons", {384, 64}, Finish::Sign, [](Canvas& canvas, Random&) {
                canvas.fill(rectangle({0, 0}, canvas.size() - 0.1F), solid(hexColour(0xE3A90E)));
                for (int stripe = -3; stripe <= 3; ++stripe) {
                    canvas.fill(rectangle(vec2(2 * stripe, 0), {1, 2}).slanted(0.8F),
                                solid(hexColour(0x141416)), Blend::Atop);
                }
            }};
}

}  // namespace

std::vector<Stamp> markStamps(const Fonts& fonts) {
    const auto motto = [&](const char* words) { return fonts.mono.text(words, 0.26F); };
    std::vector<Stamp> stamps = {
        logo(0, compassStar(), fonts.sans.text("NORVANE", 1.15F),
             motto("C O N T A I N E R   L I N E")),
        logo(1, divingBird(), fonts.sans.text("Halcyra", 1.1F).scaled({1.3F, 1}).slanted(0.22F),
             motto("O C E A N   F R E I G H T")),
        logo(2, wavesInARing(), fonts.mono.text("BRINEWAY", 1.15F),
             rectangle({0, 0}, {kMottoWidth, 0.14F})),
        logo(3, cubeInAnOctagon(), fonts.stencil.text("OKTAMAR", 1.2F),
             motto("I N T E R M O D A L")),
        safetyPlate(fonts),
        chevrons(),
        ink("arrow", {112, 160}, arrow()),
        ink("this_way_up", {112, 112}, thisWayUp()),
        ink("fragile", {112, 112}, wineGlass()),
    };
    for (int digit = 0; digit < 10; ++digit) {
        const std::string text = std::to_string(digit);
        stamps.push_back(ink("numeral_" + text, {128, 160}, fonts.stencil.text(text, 1.8F)));
    }
    return stamps;
}

}  // namespace salt::library::decals
