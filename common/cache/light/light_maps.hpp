#pragma once

// The files of the baked sky and light. shaders/render/ambient.glsl reads them, and
// docs/light.md gives their layout.
namespace salt::inline cache {

/// RGBA16F: the sky above the horizon as the eye sees it. Alpha is how lightning shows there.
constexpr const char* kSkyMapPath = "level/sky.ktx2";
/// RGBA16F volume: the whole sphere without the sun, one slice for each roughness from 0 to 1.
constexpr const char* kEnvironmentPath = "level/environment.ktx2";

/// The irradiance volume, a texel for each probe. A white surface with normal n has the radiance
///     mean.rgb * (1 + dot(n, slope) + (1, 0, -1) * dot(n, warmth))
/// RGBA16F: the mean, and the share of the sky that is seen. Its metadata has the grid's "origin"
/// and "spacing", the "voxel" size, and "open_air": the mean, slope and warmth that stand for
/// everything outside the grid.
constexpr const char* kLightMeanPath = "level/light_mean.ktx2";
/// RGBA8, both: a byte b stands for (b - 128) / kLightSlopeSteps.
constexpr const char* kLightSlopePath = "level/light_slope.ktx2";
constexpr const char* kLightWarmthPath = "level/light_warmth.ktx2";
constexpr float kLightSlopeSteps = 64;
/// RGBA8: for the cell that starts at each probe, where a wall crosses each axis, from 1 to 255;
/// or 0 for no wall. Light is not blended across a wall.
constexpr const char* kLightWallsPath = "level/light_walls.ktx2";

/// R16: the depth of what never moves, through the sun's and the rain's DepthView. A software
/// driver would spend a third of its start on drawing them.
constexpr const char* kSunDepthPath = "level/sun_depth.ktx2";
constexpr const char* kRainDepthPath = "level/rain_depth.ktx2";
constexpr int kSunDepthSide = 2048;
constexpr int kRainDepthSide = 512;

}  // namespace salt::inline cache
