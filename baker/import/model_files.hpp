#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/core/buffer.hpp"

// A model's reader sees no disk. The files that it may need are found beforehand, by a look at the
// model that is quick enough for planning.
namespace salt::importer {

struct ModelFiles {
    std::string path;    ///< for messages
    std::string format;  ///< the model's extension
    Blob model;
    /// By their names as the model writes them.
    std::map<std::string, Blob> companions;
};

struct Companion {
    enum class Role { Buffer, Library, Image };

    Role role = Role::Image;
    std::string name;  ///< as the model writes it
    std::string path;  ///< what that means, relative to the file that names it unless absolute
};

/// In lower case, without the dot.
std::string extensionOf(const std::string& path);
/// The path that a URI means.
std::string pathOfUri(std::string_view uri);
/// The other files that a model or a material library names. `format` is its extension.
std::vector<Companion> companionsOf(const std::string& file, const std::string& format,
                                    const Blob& contents);

}  // namespace salt::importer
