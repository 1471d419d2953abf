#include "runtime/stealth/sim/world_hash.hpp"

#include <algorithm>

#include "runtime/engine/replay/fingerprint.hpp"

// Each struct is taken apart by a structured binding, which stops compiling when the struct gains a
// field. A field that is named but not added is one that the rules must not read.
namespace salt::stealth::sim {
namespace {

using namespace sprites;

using replay::Fingerprint;

/// Only the bricks that hold something, so that the empty room above them does not count.
void addSolids(Fingerprint& print, const VoxelVolume& volume) {
    constexpr int kSide = VoxelVolume::kBrickSide;
    static_assert(kSide == 4, "stored hashes are of bricks of this size");
    const ivec3 size = volume.size();
    for (int z = 0; z < size.z; z += kSide) {
        for (int y = 0; y < size.y; y += kSide) {
            for (int x = 0; x < size.x; x += kSide) {
                if (const std::uint64_t bits = volume.bricks()[volume.brickOf({x, y, z})]) {
                    print.add(x, y, z, bits, bits >> 32);
                }
            }
        }
    }
}

std::string hashOfGuard(const Scene& scene, const Bearer& guard) {
    const auto& [route, speed, pause, colour, height, radius, flicker, lamp, frames] = guard;
    Fingerprint print;
    print.addEach(route);
    print.add(speed, pause, height, radius);
    print.addEach(frames, [&](std::size_t frame) {
        const auto& [picture, relief, depth, front, slices] = scene.sprites[frame];
        print.add(picture.width, picture.height, depth, front);
        print.addEach(slices, [&](std::uint8_t voxel) { print.add(voxel != 0); });
    });
    return print.text();
}

}  // namespace

std::string worldHash(const Scene& scene) {
    // The volume is made of the pieces, and the map only tells Footing where to look in it.
    const auto& [settings, spriteNames, sprites, pieces, ground, map, volume, look, bearers,
                 playerFrames, start, goal, goalRadius] = scene;
    Fingerprint print;
    print.add(scene.size(), start);
    if (playerFrames.empty()) {
        return print.text();
    }
    print.add(goal, goalRadius, sprites[playerFrames.front()].picture.height);
    std::vector<std::string> guards;
    for (const Bearer& bearer : bearers) {
        if (bearer.isGuard()) {
            guards.push_back(hashOfGuard(scene, bearer));
        }
    }
    // They come in the order of their names, which changes nothing.
    std::ranges::sort(guards);
    print.addEach(guards, [&](const std::string& hash) { print.addEach(hash); });
    addSolids(print, volume);
    return print.text();
}

}  // namespace salt::stealth::sim
