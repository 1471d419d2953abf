#pragma once

#include "baker/import/model_files.hpp"
#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::mesh {

struct ModelSources {
    importer::ModelFiles files;
    /// Where each of its companions was found, for messages.
    std::map<std::string, std::string> paths;
    std::vector<std::string> warnings;
};

/// The model that `written` names, and those of the files that it names which can be found.
ModelSources gatherModel(pipeline::Request& request, const Value& written, bool withImages);

}  // namespace salt::kinds::mesh
