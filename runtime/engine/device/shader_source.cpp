#include "runtime/engine/device/shader_source.hpp"

#include <algorithm>

#include "common/core/embedded.hpp"
#include "common/core/text.hpp"

namespace salt::inline engine::device {

EmbeddedFiles runtimeShaders();

namespace {

/// From the end of `before` up to one of `ends`.
std::string after(const std::string& line, std::string_view before, const char* ends) {
    const std::size_t start = line.find(before) + before.size();
    return line.substr(start, line.find_first_of(ends, start) - start);
}

/// Of a uniform that is not a block.
std::string nameIn(const std::string& line) {
    return split(after(line, "uniform ", "[;"), ' ').back();
}

}  // namespace

ShaderSource::ShaderSource(std::string_view file, const std::vector<std::string>& defines) {
    for (const std::string& define : defines) {
        text += fmt::format("#define {}\n", define);
    }
    include(std::string(file));
}

void ShaderSource::include(const std::string& file) {
    if (std::ranges::count(files, file) > 0) {
        return;
    }
    const std::size_t number = files.size();
    files.push_back(file);
    text += fmt::format("#line 1 {}\n", number);
    int nextLine = 1;
    for (const std::string& line : split(runtimeShaders().read(file), '\n')) {
        ++nextLine;
        if (line.starts_with("#include \"")) {
            include(split(line, '"')[1]);
            text += fmt::format("#line {} {}\n", nextLine, number);
            continue;
        }
        if (line.starts_with("const int ")) {
            constants_[after(line, "const int ", " ")] = after(line, "= ", ";");
        } else if (line.starts_with("uniform ")) {
            plainUniforms.push_back(nameIn(line));
        }
        const bool binds = line.starts_with("layout(") && line.find("binding = ") != line.npos;
        text += binds ? takeBinding(line) : line;
        text += '\n';
    }
}

std::string ShaderSource::takeBinding(const std::string& line) {
    const std::string given = after(line, "binding = ", ")");
    const int binding = std::stoi(constants_.contains(given) ? constants_[given] : given);
    const std::string declaration = line.substr(line.find("uniform "));
    if (line.starts_with("layout(std140")) {
        blockBindings[after(line, "uniform ", " ")] = binding;
        return "layout(std140) " + declaration;
    }
    textureUnits[nameIn(line)] = binding;
    return declaration;
}

}  // namespace salt::inline engine::device
