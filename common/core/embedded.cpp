#include "common/core/embedded.hpp"

#include "common/core/error.hpp"

namespace salt::inline core {

const EmbeddedFile* EmbeddedFiles::find(std::string_view path) const {
    for (const EmbeddedFile& file : files_) {
        if (file.path == path) {
            return &file;
        }
    }
    return nullptr;
}

std::string_view EmbeddedFiles::read(std::string_view path) const {
    const EmbeddedFile* file = find(path);
    if (file == nullptr) {
        fail("{}: no such built-in file", path);
    }
    return file->contents;
}

}  // namespace salt::inline core
