#include <cstdlib>
#include <exception>

#include "common/core/messages.hpp"
#include "runtime/app/shell.hpp"

int main(int argc, char** argv) {
    salt::reserveStandardStreams();
    try {
        const auto options = salt::app::parseOptions({argv + 1, argv + argc});
        if (!options) {
            return 0;
        }
        salt::app::Shell shell(*options);
        while (shell.frame()) {
            shell.wait();
        }
        const int status = shell.finish();
        if (shell.isLoading()) {
            std::_Exit(status);  // a driver cannot be stopped while it compiles
        }
        return status;
    } catch (const std::exception& error) {
        salt::say("{}\n", error.what());
        return 2;
    }
}
