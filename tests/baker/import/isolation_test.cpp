#include <gtest/gtest.h>

#include <csignal>

#include "baker/base/isolation.hpp"
#include "tests/support/support.hpp"

namespace salt::test {
namespace {

std::string failureOf(const std::function<Bytes()>& work) {
    return errorOf([&] { isolated("a.png", {.seconds = 1, .megabytes = 200}, work); });
}

TEST(Isolation, HandsBackWhatWasPacked) {
    const std::vector<int> many(300'000, 7);
    Unpacker answer(isolated("a.png", {}, [&] {
        Packer packer;
        packer.put(2.5F);
        packer.put(many);
        packer.put(std::string("end"));
        return packer.take();
    }));
    EXPECT_EQ(answer.get<float>(), 2.5F);
    EXPECT_EQ(answer.get<std::vector<int>>(), many);
    EXPECT_EQ(answer.get<std::string>(), "end");
    EXPECT_CONTAINS(errorOf([&] { answer.get<char>(); }), "cut short");
}

TEST(Isolation, AnErrorACrashAHangAndGreedAllNameTheFile) {
    EXPECT_EQ(failureOf([]() -> Bytes { fail("no header"); }), "a.png: no header");
    EXPECT_CONTAINS(failureOf([] { return Bytes(std::raise(SIGILL)); }),
                    "a.png: its reader crashed");
    EXPECT_CONTAINS(failureOf([]() -> Bytes {
                        while (true) {
                            std::raise(0);
                        }
                    }),
                    "a.png: reading it takes over the limit of 1 s");
    EXPECT_CONTAINS(failureOf([] { return Bytes(std::size_t{1} << 30); }), "200 MB");
}

}  // namespace
}  // namespace salt::test
