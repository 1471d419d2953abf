#pragma once

#include "common/image/image.hpp"
#include "common/math/vectors.hpp"

namespace salt::kinds::sky {

/// A picture of all directions by longitude and latitude, as HDR skies come.
class Panorama {
  public:
    /// The picture's middle is at `yaw`, in radians.
    Panorama(Image<vec4> radiance, float yaw);

    /// The sky above the horizon, laid out as environment.hpp says.
    Image<vec4> upperHalf(int width) const;

    struct Sun {
        vec3 direction{0, 1, 0};
        vec3 irradiance{0};  ///< none in an overcast sky
    };
    /// Finds the sun, and dims its disc to the sky around it: it becomes a light of its own.
    Sun takeSun();

  private:
    vec3 directionOf(int x, int y) const;

    Image<vec4> radiance_;
    float yaw_;
};

}  // namespace salt::kinds::sky
