#include <fmt/core.h>

#include <exception>

#include "runtime/platform/play.hpp"
#include "runtime/sprites/play.hpp"

int main(int argc, char** argv) {
    try {
        if (const auto options = salt::platform::parseOptions({argv + 1, argv + argc})) {
            return salt::sprites::isSceneToPlay(*options) ? salt::sprites::play(*options)
                                                          : salt::platform::play(*options);
        }
        return 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 2;
    }
}
