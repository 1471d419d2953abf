#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace salt::inline engine::device {

/// An embedded shader as a driver gets it, but for its #version. Its includes are expanded. GLSL ES
/// 3.00 has no `layout(binding = N)`, so each is taken out and listed, for the back end to set.
/// A uniform's declaration starts its line, and N is a number or an earlier `const int`.
struct ShaderSource {
    /// Each define is a name, or a name, a space and its value.
    ShaderSource(std::string_view file, const std::vector<std::string>& defines);

    std::string text;
    std::vector<std::string> files;  ///< as the driver's messages number them
    std::map<std::string, int> textureUnits;
    std::map<std::string, int> blockBindings;
    std::vector<std::string> plainUniforms;

  private:
    void include(const std::string& file);
    std::string takeBinding(const std::string& line);

    std::map<std::string, std::string> constants_;
};

}  // namespace salt::inline engine::device
