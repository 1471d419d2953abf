#include "tests/support/support.hpp"

#include <gtest/gtest.h>

namespace salt::test {
namespace {

TEST(TestShell, EndsAtTheFirstFailure) {
    for (const char* script :
         {"false; true", "false | cat", "a=$(false; echo); true", "not true; true",
          "f() { false; true; }; f", "true && false", "! true", "kill -KILL $$"}) {
        EXPECT_NE(run(Scratch(), script).status, 0) << script;
    }
}

TEST(TestShell, RefusesWhatErrexitIgnores) {
    for (const char* script : {"false && true; true", "! true\ntrue", "false &&\ntrue\ntrue",
                               "for n in 1 2; do [ $n = 2 ] && echo 'a'; done"}) {
        EXPECT_CONTAINS(errorOf([&] { run(Scratch(), script); }), "would go unseen") << script;
    }
    for (const char* script :
         {"not false; true && true", "if ! false && true; then true; fi; true",
          "echo 'a && b;\n! c;' \"d && e\"; true", "false && false || true; true",
          "(true && true); [[ a && b ]]; true", "while true; do true && break; done"}) {
        EXPECT_EQ(run(Scratch(), script).status, 0) << script;
    }
}

}  // namespace
}  // namespace salt::test
