#include <gtest/gtest.h>
#include <sys/ptrace.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>
#include <random>
#include <thread>

#include "baker/pipeline/store/in_place.hpp"
#include "baker/pipeline/store/publish.hpp"
#include "common/cache/bake_sign.hpp"
#include "common/cache/cache.hpp"
#include "common/core/error.hpp"
#include "tests/support/support.hpp"

namespace salt {
namespace {

using namespace pipeline;

namespace fs = std::filesystem;

/// Contents by path; a folder's are "/".
using Tree = std::map<std::string, std::string>;

// Equal sizes, so that only the contents show a mix. A file turns into a folder, and the reverse.
const Tree kOld = {{"a/same", "s"}, {"a/edited", "1"}, {"b/c/gone", "g"}, {"d", "f"}, {"e/f", "f"}};
const Tree kNew = {{"a/same", "s"}, {"a/edited", "2"}, {"n/o/new", "n"}, {"d/f", "f"}, {"e", "f"}};

Manifest manifestOf(const Tree& tree) {
    AssetEntry asset{.id = "all"};
    for (const auto& [path, text] : tree) {
        asset.files.push_back(describeFile(path, asBytes(text)));
    }
    return {.assets = {asset}};
}

enum class Way : std::uint8_t { Exchange, InPlace };

void put(const std::string& folder, const Tree& tree, Way way) {
    const Manifest manifest = manifestOf(tree);
    std::map<std::string, Blob> files;
    for (const auto& [path, text] : tree) {
        files[path] = toBlob(text);
    }
    if (way == Way::Exchange) {
        publish(folder, manifest, files);
        return;
    }
    files[kManifestName] = toBlob(writeManifest(manifest));
    publishInPlace(
        {folder, fs::weakly_canonical(folder), manifest, files, fs::file_time_type::clock::now()});
}

Tree readCache(const std::string& folder) {
    const Cache cache(folder);
    Tree tree;
    for (const FileEntry& file : cache.manifest().assets.at(0).files) {
        tree[file.path] = asText(cache.read(file.path));
    }
    return tree;
}

Tree listing(const fs::path& folder) {
    Tree tree;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        tree[entry.path().lexically_relative(folder)] =
            entry.is_directory() ? "/" : test::readText(entry.path());
    }
    return tree;
}

/// A process that goes from one system call to the next as it is told, and is killed with this.
class Stepped {
  public:
    explicit Stepped(const std::function<bool()>& action) : child_(fork()) {
        if (child_ == 0) {
            ptrace(PTRACE_TRACEME, 0, nullptr, nullptr);
            std::ignore = raise(SIGSTOP);
            try {
                _exit(action() ? 0 : 1);
            } catch (...) {
                _exit(2);
            }
        }
        waitpid(child_, &status_, 0);
    }
    Stepped(const Stepped&) = delete;
    Stepped& operator=(const Stepped&) = delete;
    ~Stepped() {
        if (WIFSTOPPED(status_)) {
            kill(child_, SIGKILL);
            waitpid(child_, &status_, 0);
        }
    }

    /// False once it has ended.
    bool step(int calls) {
        for (int stop = 0; stop < 2 * calls && WIFSTOPPED(status_); ++stop) {
            ptrace(PTRACE_SYSCALL, child_, nullptr, nullptr);
            waitpid(child_, &status_, 0);
        }
        return WIFSTOPPED(status_);
    }
    bool succeeded() const { return status_ == 0; }

  private:
    pid_t child_;
    int status_ = 0;
};

class Publishing : public testing::TestWithParam<Way> {
  protected:
    void start(const Tree& tree) const {
        fs::remove_all(scratch / "live");
        put(folder, tree, Way::Exchange);
    }
    Stepped publisher(const Tree& tree) const {
        return Stepped([&] {
            put(folder, tree, GetParam());
            return true;
        });
    }
    void expectClean(const Tree& tree, const char* parent = "live") const {
        put(scratch / "clean/out", tree, Way::Exchange);
        ASSERT_EQ(listing(scratch / parent), listing(scratch / "clean"));
    }

    test::Scratch scratch;
    std::string folder = scratch / "live/out";
};

TEST(BakeSign, ShowsWhileItIsHeldAndKeepsNoBakerOut) {
    const test::Scratch scratch;
    const std::string folder = scratch / "cache";
    const FileDescriptor nowhere = putUpBakeSign(folder);
    put(folder, kOld, Way::Exchange);
    EXPECT_FALSE(hasBakeSign(folder));
    {
        const FileDescriptor sign = putUpBakeSign(folder);
        EXPECT_TRUE(hasBakeSign(folder));
        put(folder, kNew, Way::InPlace);
        EXPECT_TRUE(hasBakeSign(folder));
    }
    EXPECT_FALSE(hasBakeSign(folder));
    EXPECT_EQ(readCache(folder), kNew);
}

TEST_P(Publishing, AKillAtAnySystemCallLeavesAWholeCacheAndTheNextEqualsACleanOne) {
    start(kOld);
    std::set<Tree> seen;
    Tree left;
    // What a kill would leave is what there is while the baker stands still.
    for (Stepped baker = publisher(kNew); baker.step(1) && !HasFailure();) {
        if (const Tree now = listing(scratch / "live"); std::exchange(left, now) == now) {
            continue;
        }
        SCOPED_TRACE(testing::PrintToString(left));
        const Tree found = *seen.insert(readCache(folder)).first;
        // To another program, a manifest means that the files are simply there.
        if (fs::exists(folder + "/manifest.json")) {
            for (const auto& [path, text] : found) {
                EXPECT_EQ(test::readText(folder + "/" + path), text);
            }
        }
        EXPECT_TRUE(checkPublishable(folder));
        for (const Tree& next : {kOld, kNew}) {
            fs::remove_all(scratch / "copy");
            fs::copy(scratch / "live", scratch / "copy", fs::copy_options::recursive);
            put(scratch / "copy/out", next, Way::Exchange);
            expectClean(next, "copy");
        }
    }
    EXPECT_EQ(seen, (std::set{kOld, kNew}));
}

TEST_P(Publishing, SoDoSeededKillsOneAfterAnother) {
    std::mt19937 random(1);
    Tree last;
    for (int round = 0; round < 60; ++round) {
        SCOPED_TRACE(round);
        Tree next = {{"always", "."}};
        for (const char* path : {"a/1", "a/2", "a/b/3", "c/d/4", "e/5"}) {
            if (random() % 3 != 0) {
                next[path] = std::to_string(random() % 2);
            }
        }
        publisher(next).step(static_cast<int>(random() % 300));
        if (checkPublishable(folder) || !last.empty()) {
            const Tree found = readCache(folder);
            ASSERT_TRUE(found == last || found == next);
            last = found;
        }
    }
    put(folder, kNew, GetParam());
    expectClean(kNew);
}

TEST_P(Publishing, AReaderGetsOneVersionHoweverItsStepsFallAmongTheBakers) {
    std::mt19937 random(2);
    for (int round = 0; round < 60; ++round) {
        start(kOld);
        Stepped baker = publisher(kNew);
        baker.step(static_cast<int>(random() % 250));
        Stepped reader([&] {
            const Tree found = readCache(folder);
            return found == kOld || found == kNew;
        });
        while (reader.step(1)) {
            baker.step(static_cast<int>(random() % 12));
        }
        ASSERT_TRUE(reader.succeeded()) << round;
    }
}

TEST_P(Publishing, BakersTakeTurns) {
    start(kOld);
    std::vector<std::jthread> bakers;
    for (const Tree* tree : {&kOld, &kNew, &kOld, &kNew}) {
        bakers.emplace_back([this, tree] {
            for (int round = 0; round < 30; ++round) {
                EXPECT_EQ(test::errorOf([&] {
                              checkPublishable(folder);
                              put(folder, *tree, GetParam());
                          }),
                          "no error");
            }
        });
    }
    bakers.clear();
    expectClean(readCache(folder));
}

TEST_P(Publishing, WhatIsUnchangedKeepsItsDateAndWhatIsNotOursStays) {
    start(kOld);
    scratch.write("live/out/b/c/gone.meta", "an engine's");
    const auto date = fs::last_write_time(folder + "/a/same") - std::chrono::hours(1);
    fs::last_write_time(folder + "/a/same", date);
    put(folder, kNew, GetParam());
    EXPECT_EQ(fs::last_write_time(folder + "/a/same"), date);
    EXPECT_EQ(test::readText(folder + "/b/c/gone.meta"), "an engine's");

    scratch.write("live/out/a/notes.txt", "mine");
    const Tree before = listing(scratch / "live");
    EXPECT_CONTAINS(test::errorOf([&] { put(folder, kOld, GetParam()); }), "a/notes.txt");
    EXPECT_EQ(listing(scratch / "live"), before);
}

TEST_P(Publishing, NothingIsWrittenOrRemovedThroughALink) {
    start(kOld);
    for (const std::string name : {"a", "b"}) {
        fs::create_directories(scratch / "away");
        fs::rename(folder + "/" + name, scratch / ("away/" + name));
        fs::create_directory_symlink(scratch / ("away/" + name), folder + "/" + name);
    }
    const Tree before = listing(scratch / "away");
    put(folder, kNew, GetParam());
    expectClean(kNew);
    EXPECT_EQ(listing(scratch / "away"), before);
}

INSTANTIATE_TEST_SUITE_P(By, Publishing, testing::Values(Way::Exchange, Way::InPlace),
                         [](const auto& each) {
                             return each.param == Way::Exchange ? "Exchange" : "InPlace";
                         });

}  // namespace
}  // namespace salt
