#pragma once

// <saltworks/cache.hpp>, the one header of Saltworks::cache. docs/cache.md says which names in it
// are promised; the rest may change in any release.
#include "common/cache/cache.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/model/glb.hpp"
#include "common/cache/sound/wav.hpp"
#include "common/cache/texture/ktx2.hpp"
