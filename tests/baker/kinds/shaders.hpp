#pragma once

#include "baker/kinds/texture/surface.hpp"
#include "baker/kit/glsl/exact_shader.hpp"
#include "tests/support/support.hpp"

namespace salt::test {

using namespace glsl;
using namespace kinds::texture;

inline ExactShader load(const std::string& text) {
    return {ShaderFiles::embedded(), {{"mine.glsl", text}}};
}

/// Runs `body`, which sets out0 and out1 from x in (0, 1), along one row.
inline std::vector<Image<vec4>> runRow(const std::string& head, const std::string& body,
                                       int width) {
    const std::string text = head +
                             "\n#define out0 targets[0]\n#define out1 targets[1]\n"
                             "void bakeTexel(ivec2 texel, inout vec4 targets[2]) {\n"
                             "float x = (float(texel.x) + 0.5) / bakeSize.x;\n" +
                             body + "}\n";
    return load(text).runFloat({.width = width, .height = 1, .targets = 2});
}

inline std::string bakeError(const std::string& text) {
    return test::errorOf([&] {
        const SurfaceShader shader(ShaderFiles::embedded(), {"mine.glsl", text});
        shader.bake(resolve(shader.schema(Quality::Low), Value::table({{"size", 8}})), 1);
    });
}

/// `body` starts on line 3.
inline std::string surfWith(const std::string& body) {
    return "Surface surf(vec2 uv) {\n    Surface s;\n" + body + "\n    return s;\n}\n";
}

}  // namespace salt::test
