#include "common/core/error.hpp"
#include "tests/product/shell.hpp"

namespace salt::test {
namespace {

struct Tool {
    std::string name;
    /// Bash that sets it up in the working folder, to bake "$recipe" and to leave a line in `log`
    /// each time; and that defines `build`, and `$cache`.
    std::string setUp;
};

void PrintTo(const Tool& tool, std::ostream* stream) {  // NOLINT: GoogleTest's name
    *stream << tool.name;
}

/// The baker that the tools find. It logs each run and, if the file `hold` exists, stops the real
/// one just before it publishes.
constexpr const char* kLoggingBaker = R"sh(
mkdir bin
cat > bin/saltbake <<END
#!/bin/bash
echo ran >> '$PWD/log'
if [ -e '$PWD/hold' ]; then
    exec strace -f -o '$PWD/held' -e trace=flock -e inject=flock:signal=STOP:when=1 \
        '$(command -v saltbake)' "\$@"
fi
exec '$(command -v saltbake)' "\$@"
END
chmod +x bin/saltbake
top=$PWD
PATH=$top/bin:$PATH
runs() { [ "$(wc -l < "$top/log")" = "$1" ] || { echo "not $1 runs" >&2; exit 1; }; }
)sh";

constexpr const char* kNinja = R"sh(
printf 'rule bake\n command = saltbake build "$$recipe" -o out --depfile pack.d\n' > build.ninja
printf ' depfile = pack.d\nbuild out/manifest.json: bake\n' >> build.ninja
build() { ninja; }; cache=out)sh";

constexpr const char* kMake = R"sh(
printf 'out/manifest.json:\n\tsaltbake build "$$recipe" -o out --depfile pack.d\n' > Makefile
echo '-include pack.d' >> Makefile
build() { make; }; cache=out)sh";

std::string cmakeWith(const std::string& generator) {
    return fmt::format(R"sh(
cat > CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(game NONE)
add_executable(Saltworks::saltbake IMPORTED)
set_target_properties(Saltworks::saltbake PROPERTIES IMPORTED_LOCATION $top/bin/saltbake)
include({})
saltworks_bake(assets RECIPE [[$recipe]])
END
cmake -B b -G '{}'
build() {{ cmake --build b; }}; cache=b/assets)sh",
                       sourcePath("cmake/SaltworksBake.cmake"), generator);
}

class BuildTool : public Shell, public testing::WithParamInterface<Tool> {
  protected:
    /// Runs `script` in the folder `project`, whose recipe lies in `sources` below it.
    void inProject(const std::string& project, const std::string& sources,
                   const std::string& script) const {
        const std::string home = project + "/" + sources;
        folder.write(home + "/pack.toml", "format = 1\ninclude = ['more.toml']\n");
        folder.write(home + "/more.toml", "format = 1\nmaterial.a = {}\n");
        folder.write("names", project + "\n" + sources + "\n");
        succeed(fmt::format(R"sh(rm -rf bin log; {}
            {{ read -r project; read -r sources; }} < names
            cd "$project"; export recipe=$PWD/$sources/pack.toml
            {}
            edit() {{ sleep 0.02; echo "$1" >> "$sources/more.toml"; }}
            {})sh",
                            kLoggingBaker, GetParam().setUp, script));
    }
};

TEST_P(BuildTool, BakesOnceForEachEditWhateverTheFoldersAreCalled) {
    const std::pair<const char*, const char*> names[] = {
        {"plain", "a b"}, {"Tom's & Jo's", "art"}, {"odd", "a=b"}, {"odder", "50% (new) é:~! #1"}};
    for (const auto& [project, sources] : names) {
        inProject(project, sources, R"(build; build; runs 1
            edit 'material.b = {}'; build; build; runs 2; test -e $cache/materials/b.json
            edit '# no byte changes'; build; build; runs 3
            rm "$sources/more.toml"; echo 'format = 1' > "$recipe"; build; build; runs 4)");
    }
}

TEST_P(BuildTool, AnEditDuringTheBakeIsBakedNextTime) {
    inProject("project", "art", R"sh(touch "$top/hold"; build & building=$!
        await 'grep -qs "stopped by SIGSTOP" "$top/held"'
        edit 'material.b = {}'; rm "$top/hold"; sleep 0.02
        kill -CONT $(grep -m 1 'stopped by' "$top/held" | cut -d ' ' -f 1); wait $building
        not test -e $cache/materials/b.json
        build; build; runs 2; test -e $cache/materials/b.json)sh");
}

TEST_P(BuildTool, AMissingMaterialFileBakesOnceAndAgainWhenItAppears) {
    for (const char* sources : {"art", "."}) {
        inProject(sources == std::string(".") ? "flat" : "project", sources, R"sh(
            build; rm "$top/log"  # the tool makes its own files, perhaps beside the model
            printf 'mtllib b.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n' > $sources/b.obj
            edit 'mesh.b.model = "b.obj"'; build; build; runs 1; cp $cache/meshes/b.glb "$top/was"
            sleep 0.02; printf 'newmtl m\nKd 1 0 0\n' > $sources/b.mtl
            build; build; runs 2; not cmp $cache/meshes/b.glb "$top/was")sh");
    }
}

INSTANTIATE_TEST_SUITE_P(With, BuildTool,
                         testing::Values(Tool{"Make", kMake}, Tool{"Ninja", kNinja},
                                         Tool{"CMakeAndMake", cmakeWith("Unix Makefiles")},
                                         Tool{"CMakeAndNinja", cmakeWith("Ninja")}),
                         testing::PrintToStringParamName());

using Depfile = Shell;

TEST_F(Depfile, OneThatCannotBeWrittenLeavesTheOldCache) {
    folder.write("pack.toml", "format = 1\nmaterial.a = {}\n");
    succeed("saltbake build pack.toml -o out; cp -r out old; echo 'material.b = {}' >> pack.toml");
    EXPECT_CONTAINS(refuse("saltbake build pack.toml -o out --depfile none/pack.d"), "none/pack.d");
    succeed("diff -r out old");
}

using Watch = Shell;

TEST_F(Watch, SeesAFileThatIsCreatedAfterItsError) {
    folder.write("pack.toml", "format = 1\ninclude = ['extra', 'sub/more.toml']\n");
    succeed(R"sh(saltbake build pack.toml --watch >log 2>&1 & trap "kill $!" EXIT
        rounds() { await "[ \$(grep -c watching log) = $1 ]"; }
        rounds 1; echo 'format = 1' > extra
        rounds 2; mkdir sub
        printf 'format = 1\ntexture.a = { shader = "a.glsl", size = 16 }' > sub/more.toml
        rounds 3; echo '#include "b.glsl"' > sub/a.glsl
        rounds 4; echo 'Surface surf(vec2 uv) { Surface s; return s; }' > sub/b.glsl
        rounds 5; saltbake verify out/pack)sh");
}

}  // namespace
}  // namespace salt::test
