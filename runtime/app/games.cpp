#include "runtime/app/games.hpp"

// The one place that names the games. Either folder can be deleted.
#if __has_include("runtime/shooter/view/game.hpp")
#include "runtime/shooter/view/game.hpp"
#endif
#if __has_include("runtime/stealth/view/game.hpp")
#include "runtime/stealth/view/game.hpp"
#endif

namespace salt::app {

const std::vector<game::Kind>& allGames() {
    static const std::vector<game::Kind> kGames = {
#if __has_include("runtime/shooter/view/game.hpp")
        shooter::view::kind(),
#endif
#if __has_include("runtime/stealth/view/game.hpp")
        stealth::view::kind(),
#endif
    };
    return kGames;
}

}  // namespace salt::app
