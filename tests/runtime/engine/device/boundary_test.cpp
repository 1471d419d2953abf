#include <gtest/gtest.h>

#include "tests/support/support.hpp"

namespace salt::test {
namespace {

/// The lines that match, in the source tree. `where` is given to grep.
std::string linesWith(const std::string& pattern, const std::string& where) {
    const Scratch scratch;
    const Result result =
        run(scratch, "cd '" + sourcePath("") + "'; grep -rnE '" + pattern + "' " + where);
    EXPECT_LE(result.status, 1) << result.err;
    return result.out;
}

TEST(Boundary, NoOtherFolderOfTheRuntimeNamesOpenGl) {
    for (const char* pattern :
         {"[Ee]poxy|<(E?GL|GLES[23]?)/|SDL_opengl|GetProcAddress", "common/gl\\b|salt_gl\\b",
          "\\bgl::", "\\be?gl[A-Z]\\w*", "\\bE?GL_[A-Z]", "\\bE?GL[a-z]+\\b"}) {
        EXPECT_NE(linesWith(pattern, "runtime/engine/device"), "") << pattern;
        EXPECT_EQ(linesWith(pattern, "runtime --exclude-dir=device"), "");
        EXPECT_EQ(linesWith(pattern, "runtime/engine/device --include=*.hpp"), "");
    }
}

TEST(Boundary, ShadersAreGivenDataOnlyInWaysThatWebGlHas) {
    const std::string shaders = "shaders/{render,post,effects,ui,sprites} --exclude=device.glsl";
    EXPECT_NE(linesWith("std140", shaders), "");
    EXPECT_EQ(linesWith("std430|[)y] buffer \\w+ \\{|samplerBuffer|image[123]D|textureGather|"
                        "location.*\\) uniform|gl_(DrawID|Base)",
                        shaders),
              "");
}

}  // namespace
}  // namespace salt::test
