#pragma once

#include "baker/pipeline/graph/asset.hpp"

// A sound that is a user's own recording: [sound.NAME] with `file`.
namespace salt::kinds::sound {

Schema recordedSoundSchema();
pipeline::Plan planRecordedSound(pipeline::Request& request);

}  // namespace salt::kinds::sound
