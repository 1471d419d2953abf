#pragma once

#include "common/core/arguments.hpp"

namespace salt::cli {

constexpr int kSuccess = 0;
constexpr int kDifferent = 1;
constexpr int kFailure = 2;

struct Command {
    Usage usage;
    /// Returns the exit status, or throws.
    int (*run)(const Arguments& arguments);
};

Command buildCommand();
Command verifyCommand();
Command describeCommand();
Command sheetCommand();
Command gcCommand();
Command initCommand();
Command diffCommand();
Command summaryCommand();
Command exportCommand();

}  // namespace salt::cli
