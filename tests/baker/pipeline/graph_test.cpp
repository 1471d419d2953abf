#include <gtest/gtest.h>

#include <atomic>
#include <filesystem>
#include <set>
#include <thread>

#include "baker/pipeline/graph/bake.hpp"
#include "baker/pipeline/graph/causes.hpp"
#include "baker/pipeline/store/publish.hpp"
#include "common/cache/cache.hpp"
#include "common/core/error.hpp"
#include "common/math/random.hpp"
#include "tests/support/support.hpp"

namespace salt {
namespace {

using namespace pipeline;

using Texts = std::vector<std::string>;
using test::errorOf;

/// A [note] is its text followed by those of its inputs, so the right answer is plain to see.
Plan planNote(Request& request) {
    const Value params = resolve(
        {param::text("text", "", ""), param::number("size", 1, 0, 9, ""),
         param::text("file", "", "").optional(), param::listOf(param::text("from", "", "")),
         param::listOf(param::text("late", "", "")), param::listOf(param::text("needs", "", ""))},
        request.table());
    std::string text = params["text"].text();
    if (params.has("file")) {
        text += asText(request.shaderFile(params["file"]).contents);
    }
    Plan plan{.generator = "note", .params = params, .cost = params["size"].number()};
    plan.foreseeNeeds = [needs = params["needs"]](std::uint32_t /*seed*/) {
        return needs.items().empty() ? Texts() : Texts{"note/" + needs.items()[0].text()};
    };
    for (const Value& name : params["from"].items()) {
        plan.inputs.push_back(request.reference("note", name));
    }
    plan.generate = [text, path = "notes/" + request.name()](Job& job) {
        if (text == "fail") {
            fail("no ink");
        }
        std::string whole = text;
        for (const char* key : {"from", "late"}) {
            for (const Value& name : job.params()[key].items()) {
                whole += asText(job.input("note/" + name.text()).front().contents);
            }
        }
        Output output{{{path, toBlob(whole)}}};
        for (const Value& name : job.params()["needs"].items()) {
            output.needs.push_back("note/" + name.text());
        }
        return output;
    };
    return plan;
}

/// Puts each note in brackets, and needs a legend, which quotes note a.
Target bracketing(const std::string& brackets) {
    const auto encode = [brackets](const EncodingRequest& request) {
        const auto enclose = [brackets, id = request.asset.id](Job& job) {
            const OutputFile& file = job.input(id).front();
            const std::string text = brackets[0] + std::string(asText(file.contents)) + brackets[1];
            return Output{.files = {{file.path, toBlob(text)}}, .needs = {"legend"}};
        };
        return Plan{.generator = "brackets", .params = brackets, .generate = enclose};
    };
    const auto derive = [](const std::string& /*id*/, Quality /*quality*/) {
        return Plan{.generator = "legend", .inputs = {"note/a"}, .generate = [](Job& job) {
                        return Output{{{"notes/legend", job.input("note/a").front().contents}}};
                    }};
    };
    return {brackets, encode, derive};
}

class Graph : public testing::Test {
  protected:
    Bake bakeText(const std::string& text, const Texts& sets = {}, const Texts& only = {}) {
        const std::vector<AssetKind> kinds = {{.section = "note",
                                               .plan =
                                                   [&](Request& request) {
                                                       ++plans;
                                                       Plan plan = planNote(request);
                                                       plan.foreseeNeeds =
                                                           notedUnder ? nullptr : plan.foreseeNeeds;
                                                       return plan;
                                                   },
                                               .notedUnder = notedUnder}};
        const Recipe recipe =
            loadRecipe(scratch.write("r.toml", "format = 1\n" + text),
                       {.sections = sectionsOf(kinds), .sets = sets, .onRead = [&](auto& path) {
                            read.insert(path);
                        }});
        const SourceRow code[] = {{__FILE__, "", "", ""}};
        Planner planner(kinds, recipe, Quality::Low, target, code);
        return bake(planner, {.store = &store, .threads = 4, .shard = shard, .only = only});
    }

    std::string failure(const std::string& text, const Texts& sets = {}) {
        return errorOf([&] { bakeText(text, sets); });
    }

    static Texts built(const Bake& baked, Outcome outcome = Outcome::Built) {
        Texts ids;
        for (const BakedAsset& asset : baked.assets) {
            if (asset.outcome == outcome) {
                ids.push_back(asset.entry.id);
            }
        }
        return ids;
    }

    static std::string note(const Bake& baked, const std::string& name) {
        return std::string(asText(baked.files.at("notes/" + name)));
    }

    test::Scratch scratch;
    Store store{scratch / "store"};
    Target target;
    Shard shard;
    std::optional<std::string> notedUnder;
    std::atomic<int> plans = 0;
    std::set<std::string> read;
};

constexpr const char* kChain = R"(
    note.a = {text = 'a'}
    note.b = {text = 'b', from = ['a']}
    note.c = {text = 'c', late = ['b']}
    note.d = {text = 'd', needs = ['a']})";

TEST_F(Graph, ANotedPlanIsMadeAgainOnlyToGenerateOrIfWhatItAskedForHasChanged) {
    notedUnder = "";
    const std::string file = scratch.write("a.glsl", "one");
    const std::string text = "note.a.file = 'a.glsl'\nnote.b = {text = 'b', from = ['a']}";
    const auto plansOf = [&](const Texts& sets, const std::string& expected) {
        plans = 0;
        EXPECT_EQ(note(bakeText(text, sets), "b"), expected);
        return plans.load();
    };
    const std::string manifest = writeManifest(bakeText(text).manifest);
    read.clear();
    EXPECT_EQ(plansOf({}, "bone"), 0);
    EXPECT_TRUE(read.contains(file)) << "a depfile and --watch must still hear of it";
    EXPECT_EQ(writeManifest(bakeText(text).manifest), manifest);
    EXPECT_EQ(plansOf({"note.b.text=c"}, "cone"), 1);
    scratch.write("a.glsl", "two");
    EXPECT_EQ(plansOf({}, "btwo"), 2) << "b's note holds, but b has to be generated";
    notedUnder = "another device";
    EXPECT_EQ(plansOf({}, "btwo"), 2);

    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(scratch / "store/plans")) {
        if (entry.is_regular_file()) {
            std::string damaged = test::readText(entry.path());
            damaged.replace(damaged.find("\"text\":"), 6, "\"texT\"");
            writeFile(entry.path(), asBytes(damaged));
        }
    }
    EXPECT_EQ(plansOf({}, "btwo"), 2);
    EXPECT_EQ(plansOf({}, "btwo"), 0);
    EXPECT_CONTAINS(failure("\nnote.b = {text = 'b', from = ['a']}"),
                    "r.toml:3: there is no note 'a'");
    std::filesystem::remove(file);
    EXPECT_CONTAINS(failure(text), "r.toml:2: ");
    store.shrinkTo(0);
    scratch.write("a.glsl", "two");
    EXPECT_EQ(plansOf({}, "btwo"), 2);
}

TEST_F(Graph, ANoteIsNotTakenForTheSameTableInAnotherFolder) {
    notedUnder = "";
    for (const std::string folder : {"one", "two"}) {
        scratch.write(folder + "/a.glsl", folder);
        scratch.write(folder + "/a.toml", "format = 1\nnote.a.file = 'a.glsl'");
        EXPECT_EQ(note(bakeText("include = ['" + folder + "/a.toml']"), "a"), folder);
    }
}

TEST_F(Graph, RebuildsExactlyWhatAChangeReaches) {
    const Bake first = bakeText(kChain);
    EXPECT_EQ(note(first, "c"), "cba");
    EXPECT_EQ(built(bakeText(kChain)), Texts{});
    const Bake changed = bakeText(kChain, {"note.a.text=x,y"});
    EXPECT_EQ(built(changed), (Texts{"note/a", "note/b", "note/c"}));
    EXPECT_EQ(note(changed, "c"), "cbx,y");
    EXPECT_EQ(causesOfChange(first.assets[0].entry, changed.assets[0].entry),
              Texts{"text \"a\" -> \"x,y\""});
    EXPECT_EQ(causesOfChange(first.assets[2].entry, changed.assets[2].entry),
              Texts{"through note/b"});
    EXPECT_EQ(built(bakeText(kChain)), Texts{}) << "the store keeps both versions";
}

TEST_F(Graph, StopsWhereTheBytesDoNotChange) {
    bakeText(kChain);
    EXPECT_EQ(built(bakeText(kChain, {"note.a.size=2"})), Texts{"note/a"});
    EXPECT_EQ(built(bakeText(kChain, {"note.a.size=2.0"})), Texts{});
    EXPECT_EQ(built(bakeText(std::string(kChain) + "\nnote.aa = {}")), Texts{"note/aa"});
}

TEST_F(Graph, AnotherTargetOnlyEncodes) {
    bakeText(kChain);
    target = bracketing("()");
    const Bake round = bakeText(kChain);
    EXPECT_EQ(built(round), Texts{});
    EXPECT_EQ(built(round, Outcome::Encoded),
              (Texts{"legend", "note/a", "note/b", "note/c", "note/d"}));
    EXPECT_EQ(note(round, "c"), "(cba)") << "generators read masters";
    EXPECT_EQ(note(round, "legend"), "a");
    EXPECT_EQ(built(bakeText(kChain), Outcome::Reused).size(), 5);
    target = bracketing("[]");
    const Bake square = bakeText(kChain);
    EXPECT_EQ(square.manifest.target, "[]");
    EXPECT_EQ(note(square, "c"), "[cba]");
    EXPECT_EQ(causesOfChange(round.assets[1].entry, square.assets[1].entry),
              Texts{"encoding changed"});
}

TEST_F(Graph, AMasterIsReadOnlyWhenSomethingIsMadeFromIt) {
    const auto lose = [&](const std::string& text) {
        const std::string hash = describeFile("", asBytes(text)).sha256;
        ASSERT_TRUE(
            std::filesystem::remove(scratch / ("store/cas/" + hash.substr(0, 2) + "/" + hash)));
    };
    target = bracketing("()");
    bakeText(kChain);
    lose("ba");
    lose("cba");
    EXPECT_EQ(built(bakeText(kChain), Outcome::Reused).size(), 5);
    lose("(cba)");
    const Bake mended = bakeText(kChain);
    EXPECT_EQ(built(mended, Outcome::Repaired), (Texts{"note/b", "note/c"}));
    EXPECT_EQ(note(mended, "c"), "(cba)");
}

TEST_F(Graph, ShardsOfRandomGraphsLeaveNothingToMake) {
    Random random(9);
    target = bracketing("()");
    for (std::uint32_t count = 2; count < 12; ++count) {
        std::string text = fmt::format("note.a.text = '{}'\nnote.n0.text = 'n{}'\n", count, count);
        for (int index = 1; index < 20; ++index) {
            const char* link = std::array{"from", "late", "needs"}[random.below(3)];
            text += fmt::format("note.n{} = {{text = '{}', size = {}, {} = ['n{}']}}\n", index,
                                count * 100 + index, random.below(9), link, random.below(index));
        }
        const Texts only = {"note/n1?"};
        for (shard = {0, count}; shard.index < count; ++shard.index) {
            bakeText(text, {}, only);
        }
        shard = {};
        const Bake whole = bakeText(text, {}, only);
        ASSERT_EQ(built(whole, Outcome::Reused).size(), whole.assets.size());
    }
}

TEST(Shares, AreEvenAndKeepWhatHasADearInputTogether) {
    Random random(3);
    std::map<std::string, Work> assets = {{"level", {.generating = 6}},
                                          {"light", {.generating = 2, .inputs = {"level"}}},
                                          {"decals", {.generating = 1, .inputs = {"level"}}}};
    float total = 9;
    for (int index = 0; index < 60; ++index) {
        const Work work{random.range(0, 2), random.range(0, 1)};
        assets[std::to_string(index)] = work;
        total += work.generating + work.encoding;
    }
    std::multiset<std::string> all;
    for (std::uint32_t index = 0; index < 4; ++index) {
        const std::set<std::string> own = shareOf({index, 4}, assets);
        float load = 0;
        for (const std::string& id : own) {
            load += assets[id].generating + assets[id].encoding;
        }
        EXPECT_NEAR(load, total / 4, total / 100);
        EXPECT_EQ(own.contains("light"), own.contains("level"));
        EXPECT_EQ(own.contains("decals"), own.contains("level"));
        all.insert(own.begin(), own.end());
    }
    EXPECT_EQ(all.size(), assets.size());
    EXPECT_EQ(std::set(all.begin(), all.end()).size(), assets.size());
}

TEST(Shares, AnInputIsNotMadeAgainByAnIdleShard) {
    const std::map<std::string, Work> assets = {{"light", {.generating = 30, .inputs = {"sky"}}},
                                                {"sky", {.generating = 5}}};
    EXPECT_EQ(shareOf({0, 2}, assets), (std::set<std::string>{"light", "sky"}));
    EXPECT_EQ(shareOf({1, 2}, assets), std::set<std::string>{});
}

TEST_F(Graph, OnlyBakesMatchesAndWhatTheyNeed) {
    EXPECT_EQ(built(bakeText(kChain, {}, {"*/d"})), (Texts{"note/a", "note/d"}));
    EXPECT_CONTAINS(errorOf([&] { bakeText(kChain, {}, {"mush/*"}); }), "no asset matches");
}

TEST_F(Graph, RandomGraphsEqualTheirSequentialAnswer) {
    Random random(5);
    for (int trial = 0; trial < 20; ++trial) {
        std::string text = "note.n0 = {}\n";
        Texts expected = {""};
        for (int index = 1; index < 30; ++index) {
            const int early = random.below(index);
            const int late = random.below(index);
            const int letter = random.below(2);
            text += fmt::format("note.n{} = {{text = '{}', from = ['n{}'], late = ['n{}']}}\n",
                                index, letter, early, late);
            expected.push_back(std::to_string(letter) + expected[early] + expected[late]);
        }
        ASSERT_EQ(note(bakeText(text, {}, {"note/n29"}), "n29"), expected.back());
    }
}

TEST_F(Graph, AFileIsPartOfTheKeyButItsLineEndingsAreNot) {
    const std::string recipe = "note.a = {file = 'a.txt'}";
    scratch.write("a.txt", "one\n");
    const Bake first = bakeText(recipe);
    scratch.write("a.txt", "\xEF\xBB\xBFone\r\n");
    EXPECT_EQ(built(bakeText(recipe)), Texts{});
    scratch.write("a.txt", "two\n");
    EXPECT_EQ(causesOfChange(first.assets[0].entry, bakeText(recipe).assets[0].entry),
              Texts{"a.txt edited"});
}

TEST_F(Graph, SetRemovesATableAsALaterFileDoes) {
    const std::string text = "note.a.text = 'a'\nnote.hull.text = 'b'";
    EXPECT_EQ(built(bakeText(text, {"note.hull.remove=true"})), (Texts{"note/a"}));
    EXPECT_CONTAINS(failure(text, {"note.hul.remove=true"}),
                    "--set note.hul.remove: there is no 'hul' to remove; did you mean 'hull'?");
}

TEST_F(Graph, IncludesMergeKeyByKeyAndOnce) {
    scratch.write("lib/base.toml",
                  "format = 1\nnote.a = {text = 'a', file = 'a.txt'}\n"
                  "note.b = {text = 'b'}\nnote.c = {text = 'c'}");
    scratch.write("lib/a.txt", "!");
    scratch.write("one.toml", "format = 1\ninclude = 'lib/base.toml'\nnote.a.text = 'A'");
    scratch.write("two.toml", "format = 1\ninclude = ['lib/base.toml']\nnote.b.remove = true");
    const Bake baked = bakeText("include = ['one.toml', 'two.toml']\nnote.c.replace = true");
    EXPECT_EQ(built(baked), (Texts{"note/a", "note/c"}));
    EXPECT_EQ(note(baked, "a"), "A!");
    EXPECT_EQ(note(baked, "c"), "");
}

TEST_F(Graph, MistakesNameTheirFileLineAndCause) {
    scratch.write("loop.toml", "format = 1\n\ninclude = ['r.toml']");
    scratch.write("new.toml", "format = 2");
    const std::pair<const char*, const char*> cases[] = {
        {"[note.a]\nsiez = 1", "r.toml:3: unknown key 'siez'; did you mean 'size'?"},
        {"[notes.a]", "r.toml:2: unknown key 'notes'; did you mean 'note'?"},
        {"[note.a]\nsize = 10", "r.toml:3: 'size' is 10, but must be from 0 to 9"},
        {"[note.a]\nsize = nan", "r.toml:3: 'size' is nan"},
        {"[note.a]\nsize = '1'", "r.toml:3: 'size' must be a number, not text"},
        {"[note.a]\nseed = -1", "r.toml:3: -1 is out of range"},
        {"[note]\nsize = 1", "r.toml:3: 'size' must be a table"},
        {"[note.'../a']", "r.toml:2: the name '../a'"},
        {"name = '../x'", "r.toml:2: the name '../x'"},
        {"[note.hull]\n[note.a]\nfrom = ['hul']", "r.toml:4: there is no note 'hul'; did you"},
        {"[note.a]\nfrom = ['a']", "r.toml:2: note/a is made from itself"},
        {"[note.a]\nlate = ['a']", "note/a is made from itself"},
        {"[note.a]\nfile = 'none.txt'", "r.toml:3: "},
        {"include = ['loop.toml']", "loop.toml:3: include cycle"},
        {"include = ['none.toml']", "r.toml:2: "},
        {"include = ['new.toml']", "new.toml:1: format 2 is newer"},
        {"[note.a]\ntext = 'fail'", "r.toml:2: while baking note/a"},
    };
    for (const auto& [text, message] : cases) {
        EXPECT_CONTAINS(failure(text), message);
    }
    EXPECT_CONTAINS(failure("[note.hull]", {"note.hul.size=1"}), "did you mean 'hull'?");
    EXPECT_CONTAINS(failure("[note.a]", {"note.a.size=11"}), "--set note.a.size: 'size' is 11");
    EXPECT_CONTAINS(failure("[note.a]", {"note.a.size"}), "expected KEY=VALUE");
}

TEST_F(Graph, AReaderNeverSeesAMix) {
    const Bake versions[] = {bakeText(kChain), bakeText(kChain, {"note.a.text=z"})};
    const std::string folder = scratch / "out";
    publish(folder, versions[0].manifest, versions[0].files);
    std::atomic<bool> done = false;
    const std::jthread writer([&] {
        for (int round = 1; round < 200; ++round) {
            publish(folder, versions[round % 2].manifest, versions[round % 2].files);
        }
        done = true;
    });
    while (!done) {
        const Cache cache(folder);
        ASSERT_EQ(asText(cache.read("notes/c")).back(), asText(cache.read("notes/a")).back());
    }
}

}  // namespace
}  // namespace salt
