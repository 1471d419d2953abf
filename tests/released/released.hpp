#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "common/core/json.hpp"
#include "tests/support/support.hpp"

namespace salt::test {

/// A folder with the released caches `dock` and `night` in it. Scripts stop at their first failure,
/// and have $old, the fixtures' folder, and `bake RECIPE`, which bakes one of them anew.
class Released : public testing::Test {
  protected:
    void SetUp() override { succeed(R"(tar -xf "$old/caches.tar.xz")"); }

    Result shell(const std::string& script) const {
        return run(scratch, fmt::format(R"(set -e
            old='{}'
            bake() {{
                saltbake build "$old/recipe/$1.toml" --quality low --store '{}' "${{@:2}}" >&2
            }}
            {})",
                                        old, buildPath("tests/store"), script));
    }
    Result succeed(const std::string& script) const {
        const Result result = shell(script);
        EXPECT_EQ(result.status, 0) << script << '\n' << result.out << result.err;
        return result;
    }
    Result onDesktop(const std::string& script) const {
        return succeed(
            fmt::format("source '{}'\n{}", sourcePath("tests/support/desktop.sh"), script));
    }
    Value play(const std::string& arguments) const {
        return parseJson(succeed("saltplay --json " + arguments).out, arguments);
    }
    void expectRefusal(const std::string& script, int status, const char* message) const {
        const Result result = shell(script);
        EXPECT_EQ(result.status, status) << script;
        EXPECT_CONTAINS(result.err, message);
    }
    Value json(const std::string& name) const { return parseJson(readText(scratch / name), name); }

    Scratch scratch;
    std::string old = sourcePath("tests/released/0.1.0");
};

}  // namespace salt::test
