#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/core/arguments.hpp"
#include "common/core/quality.hpp"

namespace salt::inline engine::game {

/// What a game needs of the command line. A file name that is empty was not given.
struct Launch {
    Arguments arguments;  ///< for the game's own flags
    std::optional<Quality> preset;
    std::optional<std::string> camera;
    bool headless = false;
    bool autoplay = false;
    std::string record;
    std::string replay;
};

/// The place of `name` among `names`, in either case. Fails with the nearest.
std::size_t parseChoice(const char* what, const std::string& name,
                        const std::vector<std::string>& names);

/// Fails with `error`'s text, and the command that bakes `folder` anew.
[[noreturn]] void failCache(const std::string& folder, const std::exception& error);

}  // namespace salt::inline engine::game
