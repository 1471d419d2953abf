#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/support/support.hpp"

namespace salt::test {
namespace {

/// Checks a project of two libraries: one whose header defines `a::b::Wave`, and one of `source`.
Result checkBeside(const std::string& source) {
    const Scratch folder;
    folder.write("sea/wave.hpp", "namespace a::b {\nstruct Wave { float height; };\n}\n");
    folder.write("sea/sea.cpp", "#include \"sea/wave.hpp\"\n");
    folder.write("other/other.cpp", source);
    folder.write("build/compile_commands.json",
                 fmt::format(R"([{{"file": "{0}/sea/sea.cpp", "command": "c++ -I{0} -c"}},
                                 {{"file": "{0}/other/other.cpp", "command": "c++ -c"}}])",
                             folder.path()));
    return run(folder, fmt::format(R"(python3 '{}' "$PWD" "$PWD/build" build/stamp)",
                                   sourcePath("tools/one_definition.py")));
}

TEST(OneDefinition, FindsASecondTypeOfOneName) {
    for (const std::string definition :
         {"struct Wave { int hounds; };", "class Wave final : public Base<int> {};",
          "union Wave {};", "enum class Wave : std::uint8_t { Sine };", "enum Wave {};",
          "template <class T>\nstruct [[nodiscard]] alignas(16) Wave {};",
          "char open = '{'; int n = 1'000; auto text = R\"x(\"{)x\";  // {\nstruct Wave {};",
          "namespace { struct Hidden {}; } extern \"C\" { struct Wave {}; }"}) {
        const Result result = checkBeside("namespace a { namespace b {\n" + definition + "\n} }");
        EXPECT_EQ(result.status, 1) << definition;
        EXPECT_CONTAINS(result.err, "wave.hpp:2: error: 'a::b::Wave' is also defined at");
    }
}

TEST(OneDefinition, AllowsWhatTheLanguageDoes) {
    for (const std::string definition :
         {"struct Wave;", "namespace { struct Wave {}; }", "namespace c { struct Wave {}; }",
          "struct Sea { struct Wave {}; };", "void f() { struct Wave {}; }",
          "template <class Wave> void f(Wave) {}", "void f(struct Wave* wave) {}",
          "/* struct Wave {}; */ auto text = \"struct Wave {};\";"}) {
        const Result result = checkBeside("namespace a::b {\n" + definition + "\n}");
        EXPECT_EQ(result.status, 0) << definition << result.err;
    }
}

TEST(OneDefinition, FailsOnAFileThatItCannotFollow) {
    EXPECT_CONTAINS(checkBeside("namespace a {").err, "other.cpp: error: its braces");
}

}  // namespace
}  // namespace salt::test
