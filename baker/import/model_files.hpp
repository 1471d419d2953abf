#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/core/buffer.hpp"

namespace salt::importer {

struct ModelFiles {
    std::string path;  ///< for messages
    std::string name;  ///< of the model itself, among `contents`
    std::map<std::string, Blob> contents;
    std::vector<std::string> warnings;
};

/// In lower case, without the dot.
std::string extensionOf(const std::string& path);
/// The path that a glTF's URI means.
std::string withoutEscapes(const std::string& uri);
/// The other files that a model names, as it writes them.
std::set<std::string> companionsOf(const std::string& path, ByteView contents);

}  // namespace salt::importer
