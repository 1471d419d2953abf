#include "baker/import/model_files.hpp"

#include <cstdlib>

#include "common/core/json.hpp"
#include "common/core/text.hpp"

namespace salt::importer {

std::string extensionOf(const std::string& path) {
    return lowerCase(path.substr(path.rfind('.') + 1));
}

std::string withoutEscapes(const std::string& uri) {
    std::string path;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        const bool escaped = uri[at] == '%' && at + 2 < uri.size();
        path += escaped ? static_cast<char>(std::strtol(uri.substr(at + 1, 2).c_str(), nullptr, 16))
                        : uri[at];
        at += escaped ? 2 : 0;
    }
    return path;
}

std::set<std::string> companionsOf(const std::string& path, ByteView contents) {
    constexpr std::string_view kLibrary = "mtllib ";
    const std::string_view text = asText(contents);
    std::set<std::string> names;
    if (extensionOf(path) == "obj") {
        for (std::size_t at = text.find(kLibrary); at != std::string_view::npos;
             at = text.find(kLibrary, at + 1)) {
            const std::size_t first = at + kLibrary.size();
            if (at == 0 || text[at - 1] == '\n') {
                names.emplace(text.substr(first, text.find_first_of("\r\n", first) - first));
            }
        }
    } else if (extensionOf(path) == "gltf") {
        const Value document = parseJson(normaliseText(text), path);
        const Value buffers = document.has("buffers") ? document["buffers"] : Value::list();
        for (const Value& buffer : buffers.items()) {
            if (buffer.has("uri") && !buffer["uri"].text().starts_with("data:")) {
                names.insert(buffer["uri"].text());
            }
        }
    }
    return names;
}

}  // namespace salt::importer
