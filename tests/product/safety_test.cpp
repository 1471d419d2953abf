#include "common/cache/cache.hpp"
#include "common/core/error.hpp"
#include "tests/product/shell.hpp"

namespace salt::test {
namespace {

constexpr const char* kRecipe = R"(format = 1
include = ["more.toml"]
bake = ["sound/jump"]
mesh.wedge = { model = "wedge.obj" }
)";

class Safety : public Shell {
  protected:
    Safety() {
        folder.write("pack.toml", kRecipe);
        folder.write("more.toml", "format = 1\nmaterial.a = {}\nmaterial.b = { tint = '#123456' }");
        folder.write("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 3 4\n");
        succeed("saltbake build pack.toml -o pack");
    }

    /// `command` must be refused with `words`, and change no file.
    void expectHarmless(const std::string& command, const std::string& words) const {
        const std::string list =
            "find . -path ./.cache -prune -o -type f -print0 | sort -z | xargs -0 sha256sum";
        const std::string before = succeed(list).out;
        EXPECT_CONTAINS(refuse(command), words);
        EXPECT_EQ(succeed(list).out, before) << command;
    }
};

TEST_F(Safety, NoOutputOfTheBakerReplacesAnInput) {
    succeed("ln -s more.toml link; ln -s . here; cp -r pack other; cp -r pack a_textures");
    for (const char* command :
         {"build pack.toml -o pack --depfile pack.toml", "build pack.toml --depfile ./wedge.obj",
          "build pack.toml --depfile link", "build pack.toml --depfile here/more.toml",
          "sheet pack.toml -o wedge.obj", "sheet pack -o pack/meshes/wedge.glb",
          "diff pack other --html other/manifest.json",
          "diff pack/meshes/wedge.glb other/meshes/wedge.glb --html pack/meshes/wedge.glb"}) {
        expectHarmless(std::string("saltbake ") + command, "which this command reads");
    }
    expectHarmless("saltbake build pack.toml -o pack --depfile pack/manifest.json", "inside the");
    expectHarmless("saltbake export pack mesh/wedge -o here/pack/meshes/wedge.glb", "inside the");
    expectHarmless("saltbake build pack.toml -o pack --set mesh.wedge.model=pack/meshes/wedge.glb",
                   "which this command reads");
}

TEST_F(Safety, NorDoesAnOutputOfThePlayer) {
    succeed(fmt::format(
        "cp -r '{}' game; saltplay game --no-render --frames 2 --record run\n"
        "mkdir -p .config/saltworks; echo '{{\"format\": 1}}' > .config/saltworks/settings.json",
        bakedCache("graveyard")));
    for (const std::string flag : {"--shot", "--audio-out", "--trace", "--record"}) {
        const std::string play = "saltplay game --headless " + flag;
        expectHarmless(play + " run --replay ./run", "which this command reads");
        expectHarmless(play + " game/manifest.json", "which this command reads");
        expectHarmless(play + " game/scenes/*/map.ktx2", "which this command reads");
        expectHarmless(play + " .config/saltworks/settings.json", "keeps settings");
    }
    expectHarmless("saltplay game --headless --shot both --trace ./both", "two outputs");
}

TEST_F(Safety, AnOutputThatIsALinkOrAPipeStaysOne) {
    succeed(R"(echo old > real.d; ln -s real.d link.d; saltbake build pack.toml --depfile link.d
        test -L link.d; grep -q wedge.obj real.d
        mkfifo pipe; cat pipe > got & saltbake sheet pack -o pipe; wait $!; test -p pipe; grep -q PNG got)");
}

TEST_F(Safety, WhatOtherToolsLeaveInACacheIsKept) {
    succeed(R"(leave() {
            mkdir -p $1/meshes $1/materials $1/.git/objects/empty
            for name in .DS_Store .gitattributes meshes/.DS_Store materials/Thumbs.db .git/HEAD \
                meshes/wedge.glb.meta; do echo $name > $1/$name; done
            ln -s nowhere $1/.link
        }
        leave pack; saltbake build pack.toml -o pack; saltbake verify pack
        saltbake build pack.toml -o pack --only 'sound/*' --seed 2; saltbake verify pack
        saltbake build pack.toml -o pack --seed 3
        saltbake build pack.toml -o clean --seed 3; leave clean; diff -r --no-dereference pack clean
        mkdir new; touch new/.gitkeep new/.DS_Store; saltbake build pack.toml -o new
        test -e new/.gitkeep)");
}

TEST_F(Safety, AFolderThatIsNotOursIsStillRefused) {
    folder.write("home/.bashrc", "mine");
    folder.write("site/manifest.json", R"({"name": "an app"})");
    folder.write("site/.DS_Store", "");
    folder.write("torn/manifest.json", R"({"name": "an a)");
    folder.write("torn/meshes/mine.glb", "mine");
    folder.write("game/meshes/mine.glb", "mine");
    succeed("cp pack/meshes/wedge.glb game/meshes");
    for (const std::string name : {"home", "site", "torn", "game"}) {
        expectHarmless("saltbake build pack.toml -o " + name, "nothing was touched");
    }
}

TEST_F(Safety, AManifestCutAnywhereIsRepairedThoughAnAssetWasDropped) {
    succeed(R"(sed -i /material.b/d more.toml; saltbake build pack.toml -o clean --seed 2
        for size in 0 1 40 500 -3; do
            rm -rf cut; cp -r pack cut; truncate -s $size cut/manifest.json
            saltbake build pack.toml -o cut --seed 2; diff -r cut clean
        done
        rm -r cut; cp -r pack cut; rm cut/manifest.json
        saltbake build pack.toml -o cut --seed 2; diff -r cut clean; not ls -d cut.*)");
}

TEST_F(Safety, WhatADamagedManifestCannotVouchForIsSetAside) {
    const Result result = succeed(R"(sed -i /material.b/d more.toml; cp pack/materials/b.json .
        truncate -s 500 pack/manifest.json; saltbake build pack.toml -o pack --store fresh
        saltbake verify pack; cmp b.json pack.unclaimed/materials/b.json)");
    EXPECT_CONTAINS(result.err, "pack.unclaimed");
    succeed("truncate -s 500 pack/manifest.json; echo mine > pack/meshes/notes.txt");
    expectHarmless("saltbake build pack.toml -o pack --store fresh", "notes.txt");
}

TEST_F(Safety, VerifySeesOneWholeCacheWhileABakerPublishes) {
    // Each of its system calls on a file is slow, so the folder is replaced under its hands.
    succeed(R"(for round in $(seq 12); do
            saltbake build pack.toml -o pack --seed $((round % 2)) --set material.c$round={}
        done & baking=$!
        while kill -0 $baking; do
            strace -o /dev/null -P pack -P pack/meshes/wedge.glb -P pack/materials \
                -e inject=%file,getdents64:delay_exit=5000 saltbake verify pack
        done
        wait $baking)");
}

TEST_F(Safety, ACacheOverwrittenInPlaceIsAnErrorAndWhatWasReadStays) {
    const Cache cache(folder / "pack");
    const Blob mesh = cache.read("meshes/wedge.glb");
    const std::string expected = readText(folder / "pack/meshes/wedge.glb");
    succeed("find pack -type f -exec truncate -s 0 {} +");
    EXPECT_EQ(asText(mesh), expected);
    EXPECT_CONTAINS(errorOf([&] { cache.read("meshes/wedge.glb"); }), "wedge.glb: was cut short");
}

TEST_F(Safety, ABakeNeedsNoStandardError) {
    for (const std::string lost : {"2>&-", "2>/dev/full", "2>&3", "<&- 2>&-"}) {
        succeed(fmt::format(R"(rm -rf s quiet; exec 3> >(true); wait $!
            saltbake build pack.toml -o quiet --store s --explain {}; diff -r quiet pack)",
                            lost));
        refuse("exec 3> >(true); wait $!; saltbake build none.toml " + lost);
        refuse("exec 3> >(true); wait $!; saltplay none " + lost);
    }
    refuse("saltbake build pack.toml --json >&-");
}

TEST_F(Safety, WithNoWritableHomeABakeWarnsAndBakes) {
    for (const std::string home :
         {"unset HOME", "export HOME=$PWD/pack.toml", "export HOME=/proc"}) {
        const std::string homeless = "unset XDG_CACHE_HOME; " + home + "; rm -rf bare\n";
        const std::string said =
            succeed(homeless + "saltbake build pack.toml -o bare; diff -r bare pack").err;
        EXPECT_CONTAINS(said, "--store");
        EXPECT_EQ(said.find("warning"), said.rfind("warning")) << said;
        succeed(homeless + "saltbake sheet pack.toml");
        EXPECT_CONTAINS(refuse(homeless + "saltbake build pack.toml --shard 1/1"), "--store");
    }
    EXPECT_CONTAINS(refuse("saltbake build pack.toml --store pack.toml/s"), "cannot create");
}

}  // namespace
}  // namespace salt::test
