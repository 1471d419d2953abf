#include <fmt/core.h>

#include <exception>

#include "common/core/messages.hpp"
#include "runtime/app/play.hpp"
#include "runtime/app/play_scene.hpp"

int main(int argc, char** argv) {
    salt::reserveStandardStreams();
    try {
        if (const auto options = salt::app::parseOptions({argv + 1, argv + argc})) {
            return salt::app::isSceneToPlay(*options) ? salt::app::playScene(*options)
                                                      : salt::app::play(*options);
        }
        return 0;
    } catch (const std::exception& error) {
        salt::say("{}\n", error.what());
        return 2;
    }
}
