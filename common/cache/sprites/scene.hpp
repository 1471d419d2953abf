#pragma once

#include <optional>

#include "common/cache/sprites/sprite.hpp"
#include "common/cache/voxel/voxel_volume.hpp"
#include "common/core/value.hpp"

// A baked [scene.NAME], which lies in scenes/NAME:
//
//   scene.json    the recipe's settings, the sprites' names, and every standing piece
//   ground.ktx2   the picture under them
//   map.ktx2      RGBA16: the numbers, from 1, of up to four pieces over each pixel of ground
//   volume.ktx2   R32UI: VoxelVolume's bricks, two texels each, low bits first
namespace salt::inline cache::sprites {

constexpr int kSceneFormat = 1;
constexpr int kLargestScene = 2048;  // pixels a side
constexpr int kMostSprites = 128;
constexpr int kMostPieces = 20'000;
constexpr int kMostGuards = 15;
constexpr int kMostLights = 64;

using MapCell = std::array<std::uint16_t, 4>;

/// A light, fixed or on its round. A guard is one that has a figure to carry it.
struct Bearer {
    std::vector<vec2> route;  ///< a closed loop, or one point
    float speed = 0;          ///< pixels a second
    float pause = 0;          ///< seconds at each corner
    vec3 colour{0};
    int height = 0;
    int radius = 0;
    float flicker = 0;
    std::optional<std::size_t> lamp;  ///< the sprite drawn at the light
    std::vector<std::size_t> frames;  ///< standing, and then the steps of the walk

    bool isGuard() const { return !frames.empty(); }
};

struct Look {
    vec3 ambient{1};
    vec3 moon{0};
    ivec3 towardMoon{0, 1, 0};
    vec3 shadowTint{0};
    float mist = 0;
    float vignette = 0;
    int viewHeight = 0;
    int shadowMapSize = 0;
};

struct Scene {
    Value settings;  ///< the recipe's table, resolved
    std::vector<std::string> spriteNames;
    std::vector<Sprite> sprites;
    std::vector<Piece> pieces;
    Image<Rgba8> ground;
    Image<MapCell> map;
    VoxelVolume volume{ivec3(0)};

    // These follow from the settings; see applySettings.
    Look look;
    std::vector<Bearer> bearers;
    std::vector<std::size_t> playerFrames;  ///< none in a scene that is only looked at
    ivec2 start{0};
    ivec2 goal{0};
    int goalRadius = 0;

    ivec2 size() const { return {ground.width, ground.height}; }
    std::size_t spriteNamed(const Value& name) const;
};

/// Needs the settings, the sprites' names and the ground.
void applySettings(Scene& scene);

Files writeScene(const Scene& scene, const std::string& name);
Scene readScene(const ReadFile& read, const std::string& name);

/// Where a figure can stand, and how far it then has to go. This is all that play knows of solids.
class Footing {
  public:
    static constexpr int kUnreachable = 1 << 30;

    explicit Footing(const Scene& scene);

    bool isFree(ivec2 at) const;
    /// For each pixel, the steps along the axes to the scene's goal.
    Image<int> distancesToGoal(const Scene& scene) const;

  private:
    Image<std::uint8_t> blocked_;
};

bool isAtGoal(const Scene& scene, ivec2 at);

}  // namespace salt::inline cache::sprites
