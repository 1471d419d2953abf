#include "baker/library/props/access.hpp"

#include <algorithm>
#include <cmath>

#include "baker/library/props/hardware.hpp"

namespace salt::library::props {
namespace {

using namespace geometry;

// Metres, after ISO 14122.
constexpr float kRiser = 0.19F;
constexpr float kRailHeight = 1.05F;
constexpr float kRailRadius = 0.022F;
constexpr float kPostSpacing = 1.4F;
constexpr vec2 kChannel(0.06F, 0.2F);
constexpr float kRungPitch = 0.28F;
constexpr Finish kFrame = livery(painted(0x4A565E));
constexpr Finish kRail = painted(kSafetyYellow);

/// Posts, a handrail and a knee rail above the line between two points.
void addRailing(const PartList& parts, vec3 from, vec3 to) {
    const PartList rail = parts.with(kRail);
    const vec3 up(0, kRailHeight, 0);
    const vec3 root(0, -0.16F, 0);
    rail.add(bentPipe({from + root, from + up, to + up, to + root}, kRailRadius, 0.11F, 8))
        .coarse(0.025F, pipe({from, from + up, to + up, to}, kRailRadius * 1.2F, 4));
    rail.add(rod(from + 0.5F * up, to + 0.5F * up, 0.017F));
    const int bays = piecesIn(glm::distance(from, to), kPostSpacing);
    for (const float share : spreadEvenly(bays + 1, 1)) {
        const vec3 foot = glm::mix(from, to, share + 0.5F);
        if (std::abs(share) < 0.499F) {
            rail.add(rod(foot + root, foot + up, kRailRadius, 8));
        }
        rail.add(sphere(0.034F, 8)).at(foot + 0.5F * up).goneAt(0.025F);
        rail.add(cylinder(0.032F, 0.15F, 8)).at(foot + 0.5F * root).finish(kGalvanised);
    }
}

void addTread(const PartList& step, float width, float going) {
    step.add(block({-width / 2, -0.035F, -going - 0.02F}, {width / 2, 0, -0.04F}, 0.004F))
        .finish(kTreadPlate);
    step.add(block({-width / 2, -0.05F, -0.045F}, {width / 2, 0.003F, 0}, 0.008F))
        .finish(kRail)
        .worn(0.9F);
    for (const PartList& side : step.bothSides()) {
        addBolts(onRight(side, {width / 2 + 0.012F, -0.04F, -going / 2}).with(kSteel),
                 {{-0.06F, 0}, {0.04F, 0}});
    }
}

void buildStairs(const PartList& parts, const Value& params, Random& /*random*/) {
    const float rise = params["rise"].number();
    const float width = params["width"].number();
    const float run = params.has("run") ? params["run"].number() : 1.4F * rise;
    const std::string& rails = params["rails"].text();
    const int steps = piecesIn(rise, kRiser);
    const vec2 pitch = vec2(run, rise) / static_cast<float>(steps);  // going and riser
    const auto noseOf = [&](int step) {
        const auto before = static_cast<float>(step);
        return vec3(0, (before + 1) * pitch.y, run / 2 - before * pitch.x);
    };
    for (int step = 0; step < steps; ++step) {
        const PartList tread = parts.at(noseOf(step));
        addTread(tread, width, pitch.x - (step + 1 == steps ? 0.02F : 0));
        tread.collider({0, -pitch.y / 2, -pitch.x / 2}, {width, pitch.y, pitch.x},
                       SurfaceType::Metal);
    }
    const float front = run / 2 + 0.02F;
    const float back = -run / 2;
    const Outline stringer = {
        {front, 0},           {front, pitch.y + 0.04F},      {back + pitch.x, rise + 0.04F},
        {back, rise + 0.04F}, {back, rise - 0.6F * pitch.y}, {front - 0.5F * pitch.x, 0}};
    for (const float side : {-1.0F, 1.0F}) {
        const PartList edge = parts.at({side * (width / 2 + 0.006F), 0, 0}).with(kFrame);
        edge.add(sideProfile(stringer, 0.012F));
        const vec3 flange(side * 0.02F, 0.04F, 0);
        edge.add(beam(noseOf(0) + flange, noseOf(steps - 1) + flange, {0.06F, 0.012F}, 0.003F));
        addBasePlate(edge.at({side * 0.03F, 0, front - 0.1F}), {0.16F, 0.24F});
        if (rails != "both" && rails != (side < 0 ? "left" : "right")) {
            continue;
        }
        const PartList railing = edge.at({side * 0.035F, 0, -0.05F});
        addRailing(railing, noseOf(0), noseOf(steps - 1));
        mat4 raked(1);
        raked[2].y = -pitch.y / pitch.x;
        railing.at((noseOf(0) + noseOf(steps - 1)) / 2.0F)
            .within(raked)
            .collider({0, kRailHeight / 2, 0}, {0.06F, kRailHeight, run - pitch.x + 0.05F},
                      SurfaceType::ChainLink);
    }
}

/// A railing and a toe board along X, on the deck's edge at z = 0.
void addGuardedEdge(const PartList& edge, float length) {
    const float end = length / 2 - 0.05F;
    addRailing(edge, {-end, 0, 0.03F}, {end, 0, 0.03F});
    edge.add(block({-length / 2, 0.005F, 0}, {length / 2, 0.11F, 0.006F}, 0)).finish(kRail);
    edge.collider({0, kRailHeight / 2, 0.03F}, {length, kRailHeight, 0.06F},
                  SurfaceType::ChainLink);
}

/// Two columns under the deck, with knee braces that leave headroom between them.
void addTrestle(const PartList& trestle, float width, float height) {
    constexpr float kColumn = 0.11F;
    const float top = height - kChannel.y;
    const float knee = std::min({0.45F, 0.4F * width, 0.5F * top});
    for (const PartList& side : trestle.with(kFrame).bothSides(2)) {
        const float z = width / 2 - kColumn / 2;
        side.add(planProfile(iSection(vec2(kColumn), 0.012F), top))
            .at({0, 0, z})
            .solid(SurfaceType::Metal, Fit::Box);
        side.add(beam({0, top - knee, z}, {0, top, z - knee}, angleSection(vec2(0.05F), 0.008F)));
        side.add(chamferBox({0.22F, 0.014F, 0.16F}, 0.003F)).at({0, top - 0.007F, z});
        addBasePlate(side.at({0, 0, z}), vec2(0.26F));
    }
    trestle
        .add(block({-0.04F, top, -width / 2 + 0.02F}, {0.04F, height - 0.04F, width / 2 - 0.02F}))
        .finish(kFrame);
}

void buildCatwalk(const PartList& parts, const Value& params, Random& /*random*/) {
    const float length = params["length"].number();
    const float width = params["width"].number();
    const float height = params["height"].number();
    const std::string& rails = params["rails"].text();
    const std::string& ends = params["ends"].text();
    const PartList deck = parts.at({0, height, 0}).with(kFrame);
    deck.add(facingUp(sheet({length, width - 0.02F}))).at({0, -0.002F, 0}).finish(kGrating);
    for (const PartList& side : deck.bothSides(2)) {
        const vec3 end(length / 2, -kChannel.y / 2, width / 2 - kChannel.x / 2);
        side.add(beam(end, end * vec3(-1, 1, 1), channelSection(kChannel, 0.012F)));
    }
    for (const float x : spreadEvenly(piecesIn(length, 1) + 1, length - 0.05F)) {
        deck.add(chamferBox({0.05F, 0.08F, width - 0.1F}, 0.004F)).at({x, -0.039F, 0});
    }
    deck.add(box({length - 0.1F, 0.04F, 0.02F})).at({0, -0.026F, 0});
    deck.collider({0, -kChannel.y / 2, 0}, {length, kChannel.y, width}, SurfaceType::Metal);
    if (rails == "both" || rails == "front") {
        addGuardedEdge(deck.at({0, 0, width / 2}), length);
    }
    if (rails == "both" || rails == "back") {
        addGuardedEdge(onBack(deck, {0, 0, -width / 2}), length);
    }
    if (ends == "both" || ends == "right") {
        addGuardedEdge(onRight(deck, {length / 2, 0, 0}), width);
    }
    if (ends == "both" || ends == "left") {
        addGuardedEdge(onLeft(deck, {-length / 2, 0, 0}), width);
    }
    if (params["legs"].flag()) {
        for (const float x : spreadEvenly(piecesIn(length, 3.5F) + 1, length - 0.3F)) {
            addTrestle(parts.at({x, 0, 0}), width, height);
        }
    }
}

/// Hoops from above head height, joined by straps.
void addCage(const PartList& ladder, float top) {
    constexpr float kFirstHoop = 2.2F;
    constexpr float kRadius = 0.38F;
    const PartList cage = ladder.at({0, 0, 0.32F});
    const float span = top - kFirstHoop;
    const float sweep = radians(280);
    for (const float y : spreadEvenly(piecesIn(span, 0.8F) + 1, span)) {
        cage.add(twoSided(lathe({{kRadius, -0.025F}, {kRadius, 0.025F}}, 14, sweep)))
            .yawed(-sweep / 2)
            .at({0, kFirstHoop + span / 2 + y, 0});
    }
    for (const float angle : spreadEvenly(5, radians(190))) {
        cage.at(vec3(0), angle)
            .add(block({-0.02F, kFirstHoop, kRadius}, {0.02F, top, kRadius + 0.006F}, 0));
    }
}

void buildLadder(const PartList& parts, const Value& params, Random& /*random*/) {
    constexpr float kHalfWidth = 0.25F;
    constexpr float kStandOff = 0.16F;
    const float height = params["height"].number();
    const PartList ladder = parts.at({0, 0, kStandOff}).with(livery(kRail));
    for (const PartList& side : ladder.bothSides()) {
        side.add(
            block({kHalfWidth, 0, -0.03F}, {kHalfWidth + 0.016F, height + 0.05F, 0.03F}, 0.004F));
        const float flare = kHalfWidth + 0.17F;
        side.add(bentPipe({{kHalfWidth + 0.01F, height - 0.1F, 0},
                           {flare, height + 0.3F, 0},
                           {flare, height + 1, 0},
                           {flare, height + 1, -0.45F},
                           {flare, height, -0.45F}},
                          0.02F, 0.14F, 8));
        for (const float y : spreadEvenly(piecesIn(height, 1.5F) + 1, height - 0.5F)) {
            const PartList bracket = side.at({kHalfWidth + 0.02F, height / 2 + y, -kStandOff});
            bracket.add(block({-0.004F, -0.03F, 0}, {0.006F, 0.03F, kStandOff + 0.02F}, 0));
            bracket.add(block({0, -0.03F, 0}, {0.08F, 0.03F, 0.008F}, 0));
            addBolts(bracket.at({0.045F, 0, 0.008F}).with(kSteel), {vec2(0)});
        }
    }
    const int rungs = piecesIn(height, kRungPitch);
    for (int rung = 1; rung <= rungs; ++rung) {
        const float y = height * static_cast<float>(rung) / static_cast<float>(rungs) - 0.015F;
        ladder.add(rod({-kHalfWidth - 0.022F, y, 0}, {kHalfWidth + 0.022F, y, 0}, 0.015F))
            .finish(kSteel);
    }
    if (params["cage"].flag() && height > 2) {
        addCage(ladder, height + 0.85F);
    }
    parts.collider({0, height / 2, 0.1F}, {2 * kHalfWidth + 0.04F, height, 0.2F},
                   SurfaceType::Ladder);
}

}  // namespace

std::vector<kinds::mesh::Prop> accessProps() {
    return {
        {"stairs",
         "A steel flight that climbs toward -Z",
         {param::number("rise", 2.6, 0.5, 8, "the height of the top tread"),
          param::number("run", 3.6, 0.6, 16, "its length; 1.4 times the rise if left out")
              .optional(),
          param::number("width", 1.1, 0.7, 4, "between the rails"),
          param::choice("rails", {"both", "left", "right", "none"}, "as seen from the foot")},
         buildStairs},
        {"catwalk",
         "A railed deck of grating, long along X",
         {param::number("length", 6, 1, 40, "along X"),
          param::number("width", 1.2, 0.7, 6, "between the rails"),
          param::number("height", 2.6, 0.3, 12, "of the deck's top"),
          param::choice("rails", {"both", "front", "back", "none"}, "the long sides that have one"),
          param::choice("ends", {"none", "left", "right", "both"}, "the railed ends; left is -X"),
          param::flag("legs", true, "whether it stands on columns")},
         buildCatwalk},
        {"ladder",
         "A fixed ladder on a wall at z = 0",
         {param::number("height", 2.6, 1, 20, "of the floor that it leads to"),
          param::flag("cage", false, "hoops from 2.2 m up")},
         buildLadder},
    };
}

}  // namespace salt::library::props
