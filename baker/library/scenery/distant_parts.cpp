#include "baker/library/scenery/distant_parts.hpp"

#include <algorithm>
#include <array>

namespace salt::library::scenery {
namespace {

using namespace geometry;
using namespace props;

constexpr std::array<Paint, 10> kLiveries = {0x8E3320, 0x1F4A73, 0x2C6152, 0xA8A498, 0xB06E1E,
                                             0x6B2420, 0x27666E, 0x4A5057, 0x9A4A22, 0x1C3555};

void addRibbedWall(const PartList& parts, float width) {
    constexpr float kFrame = 0.16F;
    const float height = kFortyFootBox.y;
    const vec2 panel(width - 2 * kFrame, height - 2 * kFrame);
    parts.add(corrugated({.size = panel, .period = 0.36F, .depth = 0.045F, .grooveShade = 0.7F}))
        .at({0, height / 2, -0.02F})
        .coarse(0.08F, sheet(panel));
    const Mesh frame = polygon(rectangle({width, height}), {rectangle(panel)});
    addWhole(parts, frame).at({0, height / 2, 0}).shade(0.7F);
}

}  // namespace

Part& addWhole(const PartList& parts, const Mesh& mesh) {
    return parts.add(mesh).coarse(kLodErrors.front(), mesh);
}

Mesh tower(vec3 foot, vec3 size) {
    const Mesh whole = box(size);
    Mesh open{whole.vertices, {}};
    for (std::size_t first = 0; first < whole.indices.size(); first += 3) {
        if (whole.areaNormal(first).y >= 0) {
            open.addTriangle(whole.indices[first], whole.indices[first + 1],
                             whole.indices[first + 2]);
        }
    }
    return moved(open, foot + vec3(0, size.y / 2, 0));
}

Mesh handrail(vec3 from, vec3 to, float thickness) {
    constexpr float kHeight = 1.05F;
    constexpr float kPostSpacing = 1.6F;
    Mesh rail;
    for (const float height : {kHeight, kHeight / 2}) {
        rail.append(moved(beam(from, to, vec2(thickness)), {0, height, 0}));
    }
    const int bays = std::max(1, static_cast<int>(glm::distance(from, to) / kPostSpacing));
    for (int post = 0; post <= bays; ++post) {
        const vec3 foot = glm::mix(from, to, static_cast<float>(post) / static_cast<float>(bays));
        rail.append(tower(foot, {thickness, kHeight, thickness}));
    }
    return rail;
}

Mesh lattice(vec3 from, vec3 to, vec3 rise, int bays, float thickness) {
    Mesh girder = beam(from, to, vec2(thickness));
    girder.append(beam(from + rise, to + rise, vec2(thickness)));
    const auto joint = [&](int index) {
        const float share = static_cast<float>(index) / static_cast<float>(2 * bays);
        return glm::mix(from, to, share) + (index % 2 == 0 ? vec3(0) : rise);
    };
    for (int index = 0; index < 2 * bays; ++index) {
        girder.append(beam(joint(index), joint(index + 1), vec2(thickness * 0.6F)));
    }
    return girder;
}

void addPlainContainer(const PartList& parts, vec3 size, Paint paint, bool ribbed) {
    const PartList steel = parts.with({.material = "container_paint", .paint = paint});
    if (!ribbed) {
        constexpr float kPost = 0.18F;
        const Mesh skin = tower({0, kPost, 0}, size - vec3(0.1F, kPost + 0.04F, 0.1F));
        Mesh frame = tower(vec3(0), {size.x, kPost, size.z});
        for (const vec2 corner : cornersOf(vec2(size.x, size.z) - kPost)) {
            frame.append(tower({corner.x, 0, corner.y}, {kPost, size.y, kPost}));
        }
        addWhole(steel, skin).material("ribbed_cladding");
        addWhole(steel, frame).shade(0.55F).goneAt(kLodErrors.back());
        return;
    }
    steel.add(box({size.x - 0.16F, size.y, size.z - 0.16F})).at({0, size.y / 2, 0}).shade(0.7F);
    for (const float side : {-1.0F, 1.0F}) {
        addRibbedWall(steel.at({side * size.x / 2, 0, 0}, side * kQuarterTurn), size.z);
        addRibbedWall(steel.at({0, 0, side * size.z / 2}, side > 0 ? 0 : kPi), size.x);
    }
}

void addContainerPiles(const PartList& parts, ivec2 piles, int tallest, Random& random) {
    const vec2 pitch(kFortyFootBox.x + 0.16F, kFortyFootBox.z + 0.5F);
    const vec2 span = pitch * vec2(piles - 1);
    for (const float z : spreadEvenly(piles.y, span.y)) {
        for (const float x : spreadEvenly(piles.x, span.x)) {
            const int height = tallest - random.below(std::min(tallest, 3));
            for (int layer = 0; layer < height; ++layer) {
                const float slip = random.spread(0.1F);
                const Paint paint = kLiveries[random.below(kLiveries.size())];
                const vec3 foot(x, static_cast<float>(layer) * kFortyFootBox.y, z + slip);
                addPlainContainer(parts.at(foot), kFortyFootBox, paint, false);
            }
            const vec3 pile = kFortyFootBox * vec3(1, height, 1);
            parts.collider({x, pile.y / 2, z}, pile, SurfaceType::Metal);
        }
    }
}

void addWindows(const PartList& parts, const WindowGrid& grid, std::uint32_t seed) {
    const vec2 span = grid.spacing * vec2(grid.count - 1);
    std::uint32_t number = 0;
    const Mesh pane = sheet(grid.size);
    for (const float y : spreadEvenly(grid.count.y, span.y)) {
        for (const float x : spreadEvenly(grid.count.x, span.x)) {
            const float chance = Random(deriveSeed(seed, number++)).unit();
            if (chance < grid.litShare) {
                const float brightness = 0.35F + chance / grid.litShare;
                addWhole(parts, pane).at({x, y, 0}).finish(glowing("window_lit")).shade(brightness);
            } else if (!grid.litOnly) {
                addWhole(parts, pane).at({x, y, 0}).finish(glowing("window"));
            }
        }
    }
}

}  // namespace salt::library::scenery
