#pragma once

#include "common/core/buffer.hpp"

namespace salt::exporter {

/// Assimp 5.2.5 leaves out the empty record that must end each list of a binary FBX file, so that
/// neither it nor Blender can read what it wrote. This puts them in; a sound file stays sound.
Bytes withEndRecords(ByteView fbx);

}  // namespace salt::exporter
