#pragma once

#include <map>
#include <string>
#include <vector>

#include "baker/graph/asset.hpp"
#include "baker/props/prop.hpp"

// A user's own model, read by Assimp. Its files are gathered while planning, so that the key covers
// them, and Assimp sees only those.
namespace salt {

struct ModelFiles {
    std::string path;  ///< for messages
    std::string name;  ///< of the model itself, among `contents`
    std::map<std::string, Blob> contents;
    std::vector<std::string> warnings;
};

Schema importSchema();
/// The model and the .mtl or .bin files that it names. Also checks the materials in `params`.
ModelFiles gatherModel(Request& request, const Value& params);
/// Returns warnings.
std::vector<std::string> addImported(const PartList& parts, const ModelFiles& files,
                                     const Value& params);

}  // namespace salt
