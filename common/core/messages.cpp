#include "common/core/messages.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

namespace salt::inline core {

void reserveStandardStreams() {
    // Each takes the lowest free number. Writing to it fails, as it did while it was closed.
    int descriptor = 0;
    while (descriptor >= 0 && descriptor <= STDERR_FILENO) {
        descriptor = open("/dev/null", O_RDONLY);
    }
    close(descriptor);
}

void sayText(std::string_view text) {
    // Only here: a closed pipe on stdout should still end the program quietly.
    sigset_t brokenPipe;
    sigset_t before;
    sigemptyset(&brokenPipe);
    sigaddset(&brokenPipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &brokenPipe, &before);
    if (std::fwrite(text.data(), 1, text.size(), stderr) < text.size()) {
        const timespec noWait{};
        sigtimedwait(&brokenPipe, nullptr, &noWait);
    }
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

}  // namespace salt::inline core
