#include "baker/kinds/sprite/ground_art.hpp"

#include <cmath>

#include "baker/kinds/sprite/art.hpp"

namespace salt::kinds::sprite {
namespace {

using namespace sprites;

constexpr Ramp kGrass = {0x3E5444, 0x4E664A, 0x5E7650, 0x728856, 0x96A466};
constexpr Ramp kEarth = {0x42443E, 0x555246, 0x66604E, 0x787056, 0x948866};
constexpr Ramp kCobble = {0x4A4448, 0x6E6868, 0x847E7A, 0x9A948A, 0xB4AC9C};
constexpr std::array<std::uint32_t, 3> kPetals = {0xE8E4F0, 0xB8A0E8, 0xF0D890};
constexpr float kFarFromPaths = 16;  // pixels
constexpr ivec2 kCobbleSize{7, 5};
constexpr int kPixelsATuft = 55;

struct Cobble {
    ivec2 centre{0};
    float margin = 0;  ///< pixels to the joint
};

Cobble cobbleAt(const Drawing& drawing, ivec2 at) {
    Cobble cobble;
    float nearest = 1e9F;
    float second = 1e9F;
    for (int index = 0; index < 9; ++index) {
        const ivec2 cell = at / kCobbleSize + ivec2(index % 3 - 1, index / 3 - 1);
        const vec2 shift(drawing.noise(cell.x, cell.y + 3000),
                         drawing.noise(cell.x, cell.y + 6000));
        const vec2 centre = (vec2(cell) + 0.15F + shift * 0.7F) * vec2(kCobbleSize);
        const float away = glm::length((vec2(at) - centre) * vec2(0.8F, 1.1F));
        second = std::min(second, std::max(away, nearest));
        if (away < nearest) {
            nearest = away;
            cobble.centre = centre;
        }
    }
    cobble.margin = second - nearest;
    return cobble;
}

void paintSoil(Drawing& drawing, const Image<float>& offPath, const Image<MapCell>& map, ivec2 at) {
    const int up = drawing.height() - 1 - at.y;
    const float grain = drawing.noise(at.x, at.y / 2);
    const float verge = offPath.at(at.x, at.y) + drawing.patches(at.x, at.y, 6) * 6 + grain * 2 - 5;
    const float lush = drawing.patches(at.x, at.y * 3 / 2, 44) * 0.6F +
                       drawing.patches(at.x, at.y * 3 / 2, 11) * 0.3F + grain * 0.16F;
    const bool isCovered =
        map.at(at.x, at.y)[0] != 0 || map.at(at.x, std::max(at.y - 1, 0))[0] != 0;
    if (verge > 1) {
        drawing.set(at.x, up, kGrass, static_cast<int>(lush * 4.4F - (isCovered ? 0.8F : 0.3F)));
        return;
    }
    drawing.set(at.x, up, kEarth, grain < 0.2F || verge > 0 ? 1 : 2);
    const Cobble cobble = cobbleAt(drawing, at);
    const ivec2 centre = glm::clamp(cobble.centre, ivec2(0), sizeOf(offPath) - 1);
    const float luck = drawing.noise(centre.x, centre.y + 9000);
    if (cobble.margin > 0.8F && offPath.at(centre.x, centre.y) < -1 && luck > 0.14F) {
        const bool isEdge = cobble.margin < 1.8F;
        const int rounding = at.y < cobble.centre.y ? 1 : -1;
        drawing.set(at.x, up, kCobble, (luck > 0.6F ? 3 : 2) + (isEdge ? rounding : 0));
    }
}

void addTuft(Drawing& drawing, ivec2 root, Random& random) {
    const int tone = 3 + random.below(2);
    for (const int side : {-1, 0, 1}) {
        const int length = random.below(3) + (side == 0 ? 1 : 0);
        for (int step = 0; step < length; ++step) {
            const int x = root.x + side * (1 + step / 2 + step % 2);
            drawing.set(x, root.y + step, kGrass, step + 1 == length ? tone : tone - 1);
        }
        drawing.set(root.x + side, root.y - 1, kGrass, 0);
    }
    if (drawing.patches(root.x, root.y, 23) > 0.72F) {
        const std::size_t kind = static_cast<int>(drawing.noise(root.x / 46, root.y / 46) * 3);
        drawing.set(root.x, root.y + 3, kPetals[kind]);
    }
}

}  // namespace

Image<float> pathDistances(ivec2 size, const Value& paths) {
    Image<float> distances(size.x, size.y, kFarFromPaths);
    for (const std::string& name : paths.keys()) {
        const std::vector<Value>& points = paths[name]["route"].items();
        const float half = paths[name]["width"].number() / 2;
        for (std::size_t index = 1; index < points.size(); ++index) {
            const vec2 from = points[index - 1].vec2();
            const vec2 along = points[index].vec2() - from;
            const float reach = half + kFarFromPaths;
            const ivec2 low = glm::max(ivec2(glm::min(from, from + along) - reach), 0);
            const ivec2 high = glm::min(ivec2(glm::max(from, from + along) + reach), size - 1);
            for (int z = low.y; z <= high.y; ++z) {
                for (int x = low.x; x <= high.x; ++x) {
                    const vec2 at = vec2(x, z) - from;
                    const float share =
                        glm::dot(at, along) / std::max(glm::dot(along, along), 1.0F);
                    const float away = glm::distance(at, along * std::clamp(share, 0.0F, 1.0F));
                    distances.at(x, z) = std::min(distances.at(x, z), away - half);
                }
            }
        }
    }
    return distances;
}

Image<Rgba8> drawGround(const Image<float>& offPath, const Image<MapCell>& map,
                        std::uint32_t seed) {
    Drawing drawing(sizeOf(map), seed);
    drawing.each([&](int x, int z) { paintSoil(drawing, offPath, map, {x, z}); });
    Random random(seed);
    for (int tuft = 0; tuft < map.width * map.height / kPixelsATuft; ++tuft) {
        const int x = random.below(map.width);
        const int z = random.below(map.height);
        if (offPath.at(x, z) > 1 && drawing.patches(x, z, 17) > random.range(0.3F, 0.9F)) {
            addTuft(drawing, {x, map.height - 1 - z}, random);
        }
    }
    return drawing.picture();
}

void addPlot(Image<Rgba8>& ground, ivec2 foot, std::uint32_t seed) {
    constexpr ivec2 kSize{10, 9};
    Drawing mound(kSize, seed);
    const Ramp& ramp = mound.noise(-1) < 0.4F ? kEarth : kGrass;
    mound.each([&](int x, int up) {
        const float across = std::abs(mound.offCentre(x)) + mound.noise(x, up) * 0.9F;
        const float inset = std::min(5 - across, static_cast<float>(up) + 3.4F - across);
        const int flank = x < kSize.x / 2 && up > 0 ? 3 : 1;
        if (inset > 0) {
            mound.set(x, up, ramp,
                      inset < 1.2F || up == 0 ? flank : 2 + (mound.noise(up, x) < 0.3F ? 1 : 0));
        }
    });
    if (const float luck = mound.noise(-2); luck < 0.4F) {
        for (const ivec2 petal : {ivec2(3, 6), ivec2(5, 5), ivec2(4, 4)}) {
            mound.set(petal.x, petal.y, kPetals[static_cast<std::size_t>(luck * 7)]);
        }
    }
    mound.each([&](int x, int down) {
        const ivec2 at = foot + ivec2(x - kSize.x / 2, down + 1);
        if (holds(ground, at) && mound.picture().at(x, down)[3] != 0) {
            ground.at(at.x, at.y) = mound.picture().at(x, down);
        }
    });
}

}  // namespace salt::kinds::sprite
