#include "baker/cli/commands.hpp"

#include <csignal>
#include <cstdio>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/messages.hpp"
#include "common/core/text.hpp"

namespace salt::cli {
namespace {

std::string nameOf(const Command& command) {
    return split(command.usage.command, ' ').back();
}

void printOverview(std::FILE* stream, const std::vector<Command>& commands) {
    fmt::print(stream,
               "Bakes meshes, textures and sounds from a recipe, the same bytes every time."
               "\n\nUsage:\n  saltbake COMMAND [OPTION...]\n\n");
    for (const Command& command : commands) {
        fmt::print(stream, "  {:<10} {}\n", nameOf(command), split(command.usage.summary, '\n')[0]);
    }
    fmt::print(stream,
               "\n'saltbake COMMAND --help' has the options and examples.\n"
               "Exit status: 0 success, 1 a check found a difference, 2 an error.\n");
}

int dispatch(const std::vector<std::string>& words) {
    const std::vector<Command> commands = {
        buildCommand(),   verifyCommand(), describeCommand(), sheetCommand(), diffCommand(),
        summaryCommand(), exportCommand(), initCommand(),     gcCommand(),
    };
    if (words.empty()) {
        printOverview(stderr, commands);
        return kFailure;
    }
    if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
        printOverview(stdout, commands);
        return kSuccess;
    }
    if (words[0] == "--version") {
        fmt::print("saltbake {}\n", SALT_VERSION);
        return kSuccess;
    }
    std::vector<std::string> names;
    for (const Command& command : commands) {
        names.push_back(nameOf(command));
        if (names.back() != words[0]) {
            continue;
        }
        const Arguments arguments(command.usage, {words.begin() + 1, words.end()});
        if (arguments.help()) {
            fmt::print("{}", *arguments.help());
            return kSuccess;
        }
        return command.run(arguments);
    }
    fail("unknown command '{}'{}", words[0], suggest(words[0], names));
}

}  // namespace
}  // namespace salt::cli

int main(int argc, char** argv) {
    salt::reserveStandardStreams();
    std::signal(SIGXFSZ, SIG_IGN);  // so that a file size limit is an error like a full disk
    try {
        const int status = salt::cli::dispatch({argv + 1, argv + argc});
        if (std::fflush(stdout) != 0) {
            salt::failSystem("standard output", "write");
        }
        return status;
    } catch (const std::exception& error) {
        salt::say("{}\n", error.what());
        return salt::cli::kFailure;
    }
}
