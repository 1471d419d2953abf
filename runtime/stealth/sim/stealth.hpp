#pragma once

#include <span>

#include "common/cache/sprites/scene.hpp"

// The rules of a sprite scene: (state, one tick's keys) to state, with no GL or clock. Movement is
// flat. Only sight is solid, and it follows the very rays that the shadows do.
namespace salt::stealth::sim {

using namespace sprites;

constexpr int kTicksASecond = 60;
constexpr int kSubpixels = 256;
constexpr int kTicksToBeCaught = 24;

using Keys = std::uint8_t;
constexpr Keys kWest = 1;
constexpr Keys kEast = 2;
constexpr Keys kNorth = 4;
constexpr Keys kSouth = 8;
constexpr Keys kAgain = 16;

enum class Outcome { Playing, Won, Caught };

struct State {
    int tick = 0;       ///< the guards' clock; it stops with the game
    ivec2 position{0};  ///< in subpixels
    bool facesWest = false;
    int walked = 0;  ///< ticks since the player last stood still
    int alarm = 0;   ///< rises each tick in a guard's light, and falls outside it
    Outcome outcome = Outcome::Playing;
    int sinceEnd = 0;

    ivec2 at() const { return position / kSubpixels; }
};

struct Light {
    ivec3 position{0};  ///< or, with no radius, the way to a light that is far off
    vec3 colour{0};
    int radius = 0;
};

/// All that moves, at one tick.
struct Cast {
    std::vector<Piece> guards;
    std::optional<Piece> player;
    std::vector<Piece> lamps;
    std::vector<Light> lights;
};

/// Whether no voxel of the volume or of a figure lies between two voxels' centres. The ray takes
/// one sample for each voxel along its longest axis, in 16.16 fixed point, leaving out the last.
/// shaders/sprites/rays.glsl takes the same samples.
bool isClearBetween(const Scene& scene, std::span<const Piece> figures, ivec3 from, ivec3 to);

class Stealth {
  public:
    /// The scene must outlive it.
    explicit Stealth(const Scene& scene) : scene_(scene), footing_(scene) {}

    const Scene& scene() const { return scene_; }
    State start() const;
    /// A game moved into a new bake. The player keeps her place if she can stand there.
    State carryOver(const State& old) const;
    State advance(State state, Keys keys) const;
    Cast cast(const State& state) const;
    bool isSeen(const State& state) const;

    /// Keys for each tick of a way to the goal on which no guard gets a glimpse; none if the
    /// search gives up.
    std::vector<Keys> findWay() const;

  private:
    const Scene& scene_;
    Footing footing_;
};

}  // namespace salt::stealth::sim
