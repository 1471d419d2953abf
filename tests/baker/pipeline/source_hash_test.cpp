#include <gtest/gtest.h>

#include "baker/base/comments.hpp"
#include "baker/pipeline/graph/source_hash.hpp"
#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/math/random.hpp"
#include "tests/support/support.hpp"

namespace salt::test {
namespace {

using namespace pipeline;

SourceHasher::Code codeWithEditTo(std::string_view edited, const std::string& compiled) {
    std::vector<SourceRow> rows = {{"p/crate.cpp", "1", "p/crate.hpp;kit.hpp", ""},
                                   {"p/crate.hpp", "2", "", ""},
                                   {"p/cone.cpp", "3", "p/cone.hpp;kit.hpp", "assimp"},
                                   {"p/cone.hpp", "4", "", ""},
                                   {"kit.hpp", "5", "", "glm"},
                                   {"lathe.cpp", "6", "kit.hpp", "meshoptimizer"}};
    for (SourceRow& row : rows) {
        row.sha256 = row.path == edited ? "x" : row.sha256;
    }
    return SourceHasher(rows).hash({compiled});
}

TEST(SourceHash, CoversWhatAFileReachesAndNoMore) {
    const auto hashWithEditTo = [](std::string_view edited) {
        return codeWithEditTo(edited, "/any/where/p/crate.cpp").sha256;
    };
    EXPECT_NE(hashWithEditTo("p/crate.cpp"), hashWithEditTo(""));
    EXPECT_NE(hashWithEditTo("lathe.cpp"), hashWithEditTo(""));
    EXPECT_EQ(hashWithEditTo("p/cone.cpp"), hashWithEditTo(""));
    EXPECT_EQ(codeWithEditTo("", "p/crate.cpp").libraries,
              (std::set<std::string>{"glm", "meshoptimizer"}));
    EXPECT_CONTAINS(errorOf([] { codeWithEditTo("", "/x/up/crate.cpp"); }), "is no source");
}

TEST(Comments, DoNotCountWhereverTheyStand) {
    const std::vector<std::string> words =
        split("int f ( char c ) { return c == '\"' ? \"//\" [ 0 ] : c - - 1'000 ; }", ' ');
    const std::array kGaps = {" ", "\n\t", " // it's \"odd\n", "/* a\n// b */", "/**/ /*/*/"};
    Random random(4);
    for (int trial = 0; trial < 200; ++trial) {
        std::string code = "#define A 1 // one\n";
        for (const std::string& word : words) {
            code += word + kGaps[random.below(kGaps.size())];
        }
        ASSERT_EQ(withoutComments(code), withoutComments("#define A 1\n" + join(words, " ")));
    }
}

TEST(Comments, AllElseDoes) {
    const std::pair<const char*, const char*> different[] = {
        {"a - -b", "a --b"},
        {"int a", "inta"},
        {"\"a // b\"", "\"a // c\""},
        {"\"a \\\" /* b */\"", "\"a \\\" /* c */\""},
        {"f('\"', \"/* a */\")", "f('\"', \"/* b */\")"},
        {"f(' ')", "f('\t')"},
        {"R\"(\n// a\n)\"", "R\"(\n// b\n)\""},
        {"#define A (x)", "#define A(x)"},
        {"#define A 1\n+ 2", "#define A 1 + 2"},
        {"#define A \\\n(1)", "#define A \\ \n(1)"},
        {"a;\n#if 0", "a; #if 0"},
        {"f(__LINE__)", "// moved\nf(__LINE__)"},
        {"a /* never closed", "a"}};
    for (const auto& [one, other] : different) {
        EXPECT_NE(withoutComments(one), withoutComments(other)) << one;
    }
}

/// The build's own step, on a small project.
class SourceTable : public testing::Test {
  protected:
    SourceTable() {
        folder.write("kit/box.hpp", "int box();\nint lid();\n");
        folder.write("kit/box.cpp", "#include \"kit/box.hpp\"\nint box() { return 1; }\n");
        folder.write("kit/lid.cpp", "#include \"kit/box.hpp\"\nint lid() { return 2; }\n");
        folder.write("kit/other.hpp", "");
        folder.write("kit/crate.cpp",
                     "#include \"kit/other.hpp\"\n#include \"kit/box.hpp\"\n"
                     "int crate() { return box() + lid(); }\n");
        folder.write("key.json", fmt::format(R"({{"root": "{0}", "built_in": "{0}/b",
            "folders": "kit", "configurations": "", "neutral_headers": "unistd.h",
            "libraries": {{}}}})",
                                             folder.path()));
    }

    /// Prints the table.
    Result build(const std::string& edit) const {
        return run(folder, fmt::format(R"sh({0}
            '{1}' write key.json table.cpp
            for source in */*.cpp; do
                mkdir -p b/${{source%/*}}/CMakeFiles/a.dir
                g++ -I. -c $source -o b/${{source%/*}}/CMakeFiles/a.dir/${{source#*/}}.o
            done
            nm -A -P -g b/*/*/*/*.o > symbols; '{1}' check key.json symbols; cat table.cpp)sh",
                                       edit, buildPath("tools/source_table/source_table")));
    }

    std::string failure(const std::string& edit) const {
        const Result result = build(edit);
        EXPECT_EQ(result.status, 1);
        return result.err;
    }

    Scratch folder;
};

TEST_F(SourceTable, ChangesWithCodeAndNotWithComments) {
    const Result first = build("");
    ASSERT_EQ(first.status, 0) << first.err;
    EXPECT_EQ(build("sed -i -e '1i // #include \"gone.hpp\"' -e 's|$|  // why|' kit/*.?pp").out,
              first.out);
    const Result edited = build("sed -i s/2/3/ kit/lid.cpp");
    EXPECT_EQ(edited.status, 0) << edited.err;
    EXPECT_NE(edited.out, first.out);
}

TEST_F(SourceTable, ASourceThatDoesNotBeginWithItsHeaderStopsTheBuild) {
    EXPECT_CONTAINS(failure("sed -i '1i #include \"kit/other.hpp\"' kit/box.cpp"),
                    "kit/box.cpp: must include \"kit/box.hpp\" first");
}

TEST_F(SourceTable, SoDoesOneThatIsCalledButNotReached) {
    EXPECT_CONTAINS(failure("touch kit/far.hpp; sed -i '1i #include \"kit/far.hpp\"' kit/lid.cpp"),
                    "kit/lid.cpp: drops out of the store's key for kit/crate.cpp");
}

TEST_F(SourceTable, SoDoesAnIncludeThatIsNotFound) {
    EXPECT_CONTAINS(failure("echo '#  include \"other.hpp\"' >> kit/box.cpp"),
                    "kit/box.cpp: includes \"other.hpp\"");
}

TEST_F(SourceTable, SoDoesAnUnlistedLibrary) {
    EXPECT_CONTAINS(failure("printf '#include <unistd.h>\\n#include <zlib.h>' >> kit/box.cpp"),
                    "kit/box.cpp: includes <zlib.h>");
}

TEST_F(SourceTable, SoDoesASourceOutsideItsFolders) {
    EXPECT_CONTAINS(failure("mkdir new; echo 'int more() { return 4; }' > new/more.cpp"),
                    "new/more.cpp: is compiled into the baker");
}

}  // namespace
}  // namespace salt::test
