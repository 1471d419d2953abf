#pragma once

#include <gtest/gtest.h>

#include "common/core/json.hpp"
#include "tests/support/support.hpp"

namespace salt::test {

/// Runs scripts in one scratch folder, as a user would.
class Shell : public testing::Test {
  protected:
    /// A script has `await CONDITION`, which waits, but not for ever.
    Result succeed(const std::string& command) const { return expect(0, command); }
    /// Returns the message.
    std::string refuse(const std::string& command) const { return expect(2, command).err; }
    Value json(const std::string& command) const { return parseJson(succeed(command).out, "out"); }

    Result expect(int status, const std::string& command) const {
        Result result = run(folder, R"(await() {
                for try in $(seq 1200); do eval "$1" && return; sleep 0.1; done
                echo "never: $1" >&2; exit 1
            }
        )" + command);
        EXPECT_EQ(result.status, status) << command << '\n' << result.out << result.err;
        return result;
    }

    Scratch folder;
};

}  // namespace salt::test
