#include "baker/kinds/shared/shader_files.hpp"

namespace salt::kinds {

glsl::ShaderFiles shaderFilesOf(pipeline::Request& request) {
    return {[&request](std::string_view path) { return request.builtInFile(path); },
            [&request](const Value& path) -> glsl::File {
                const pipeline::SourceFile file = request.shaderFile(path);
                return {file.path, std::string(asText(file.contents))};
            }};
}

}  // namespace salt::kinds
