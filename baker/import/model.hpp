#pragma once

#include "baker/import/model_files.hpp"
#include "baker/import/scene.hpp"

namespace salt::importer {

struct ReadOptions {
    /// Whether the up axis that the file declares counts.
    bool turnsUpright = true;
    /// If not, a glTF may require extensions for its materials and textures that we lack.
    bool looksMatter = true;
};

/// Reads a user's own model in a child process, and checks the result. Errors name `files.path`.
Scene readScene(const ModelFiles& files, ReadOptions options = {});

}  // namespace salt::importer
