#include "baker/import/model_files.hpp"

#include <algorithm>
#include <charconv>

#include "baker/base/isolation.hpp"
#include "baker/import/fbx_file.hpp"
#include "baker/import/gltf_file.hpp"
#include "baker/import/spelling.hpp"
#include "baker/import/wavefront.hpp"
#include "common/core/text.hpp"

namespace salt::importer {
namespace {

using Role = Companion::Role;

Companion companion(Role role, const std::string& name, std::string path) {
    std::ranges::replace(path, '\\', '/');
    return {role, name, std::move(path)};
}

std::vector<Companion> companionsOfGltf(const std::string& file, const Blob& contents) {
    std::vector<Companion> found;
    const GltfParts parts = partsOfGltf(contents, file);
    if (parts.json.find("\"uri\"") == std::string::npos) {
        return found;
    }
    const Value document = parseGltfJson(parts.json, file);
    for (const auto& [key, role] : {std::pair("buffers", Role::Buffer), {"images", Role::Image}}) {
        const Value* all = document.find(key);
        const auto add = [&](const Value& entry) {
            if (entry.has("uri") && !entry["uri"].text().starts_with("data:")) {
                found.push_back(
                    companion(role, entry["uri"].text(), pathOfUri(entry["uri"].text())));
            }
        };
        if (all != nullptr && all->type() == Value::Type::Table) {  // as glTF 1 has them
            std::ranges::for_each(all->keys(), [&](const std::string& id) { add((*all)[id]); });
        } else if (all != nullptr) {
            std::ranges::for_each(all->items(), add);
        }
    }
    return found;
}

std::string withoutEntities(std::string text) {
    for (const auto& [entity, letter] :
         {std::pair<std::string_view, char>("&apos;", '\''), {"&quot;", '"'}, {"&amp;", '&'}}) {
        for (std::size_t at = 0; (at = text.find(entity, at)) != std::string::npos; ++at) {
            text.replace(at, entity.size(), 1, letter);
        }
    }
    return text;
}

std::vector<std::string> imagesOfCollada(const Blob& contents) {
    const Blob decoded = inUtf8(contents);
    const std::string_view text = asText(decoded);
    std::vector<std::string> names;
    for (std::size_t at = 0; (at = text.find("<image ", at)) != std::string_view::npos;) {
        const std::size_t end = std::min(text.find("</image>", at), text.size());
        const std::string_view image = text.substr(at, end - at);
        for (const std::string_view tag : {"<ref>", "<init_from>"}) {
            if (const std::size_t start = image.find(tag); start != std::string_view::npos) {
                const std::string_view rest = image.substr(start + tag.size());
                names.push_back(
                    pathOfUri(withoutEntities(std::string(rest.substr(0, rest.find('<'))))));
                break;
            }
        }
        at = end;
    }
    return names;
}

std::vector<std::string> imagesOfFbx(const std::string& file, const Blob& contents) {
    const Blob names = isolated(file, {}, [&] {
        const std::string text = join(FbxFile(contents).imageFiles(), "\n");
        return Bytes(text.begin(), text.end());
    });
    return split(asText(names), '\n');
}

}  // namespace

std::string extensionOf(const std::string& path) {
    return lowerCase(path.substr(path.rfind('.') + 1));
}

std::string pathOfUri(std::string_view uri) {
    uri = trimmed(uri);
    uri.remove_prefix(uri.starts_with("file://") ? 7 : 0);
    std::string path;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned code = 0;
        const char* digits = uri.data() + at + 1;
        const bool escaped = uri[at] == '%' && at + 2 < uri.size() &&
                             std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        path += escaped ? static_cast<char>(code) : uri[at];
        at += escaped ? 2 : 0;
    }
    const bool hasDrive = path.size() > 2 && path[0] == '/' && path[2] == ':';
    return path.substr(hasDrive ? 1 : 0);
}

std::vector<Companion> companionsOf(const std::string& file, const std::string& format,
                                    const Blob& contents) {
    if (format == "gltf" || format == "glb") {
        return companionsOfGltf(file, contents);
    }
    std::vector<std::string> names;
    if (format == "obj") {
        names = librariesOfObj(contents);
    } else if (format == "mtl") {
        names = imagesOfMtl(contents);
    } else if (format == "dae") {
        names = imagesOfCollada(contents);
    } else if (format == "fbx") {
        names = imagesOfFbx(file, contents);
    } else if (format == "ply") {
        names = {imageOfPly(contents)};
    }
    std::vector<Companion> found;
    for (const std::string& name : names) {
        if (!name.empty()) {
            found.push_back(companion(format == "obj" ? Role::Library : Role::Image, name, name));
        }
    }
    return found;
}

}  // namespace salt::importer
