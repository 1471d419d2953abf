#include <fmt/core.h>

#include <exception>

#include "common/core/messages.hpp"
#include "runtime/platform/play.hpp"
#include "runtime/sprites/play.hpp"

int main(int argc, char** argv) {
    salt::reserveStandardStreams();
    try {
        if (const auto options = salt::platform::parseOptions({argv + 1, argv + argc})) {
            return salt::sprites::isSceneToPlay(*options) ? salt::sprites::play(*options)
                                                          : salt::platform::play(*options);
        }
        return 0;
    } catch (const std::exception& error) {
        salt::say("{}\n", error.what());
        return 2;
    }
}
