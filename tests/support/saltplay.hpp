#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "common/core/json.hpp"
#include "tests/support/support.hpp"

namespace salt::test {

/// The least that makes a level a game: a relay at the spawn and one further off, and an exit.
constexpr const char* kDock = R"(format = 1
name = "dock"
seed = 1
[level]
extent = { min = [-15, -1, -15], max = [15, 8, 15] }
slab = { material = "asphalt", min = [-20, -20], max = [20, 20] }
spawn = { at = [0, 0, 0] }
sounds = ["step_concrete"]
marker.near = { kind = "relay", at = [0, 0, -1] }
marker.far = { kind = "relay", at = [9, 0, -9] }
marker.gate = { kind = "exit", at = [-9, 0, 9] }
[level.mission]
tuning.player.cut_time = 0.3
)";

/// Scripts have $yard, a baked cache, and `bake`, which is `saltbake build` with the tests' store.
class Saltplay : public testing::Test {
  protected:
    Result shell(const std::string& command) const {
        return run(scratch, fmt::format("yard='{}'\nbake() {{ saltbake build \"$@\" --quality low "
                                        "--store '{}' >&2; }}\n{}",
                                        yard, buildPath("tests/store"), command));
    }
    Result onDesktop(const std::string& command) const {
        return shell(
            fmt::format("source '{}'\n{}", sourcePath("tests/support/desktop.sh"), command));
    }
    Value json(const std::string& name) const { return parseJson(readText(scratch / name), name); }

    Scratch scratch;
    std::string yard = bakedCache("yard");
};

}  // namespace salt::test
