#pragma once

#include "runtime/platform/presenter.hpp"
#include "runtime/ui/menus.hpp"

namespace salt::ui {

/// What is drawn over the game while it is played.
class Hud {
  public:
    /// All three must outlive it.
    Hud(Painter& painter, const Mission& mission, const Menus& menus);

    /// Call it every frame, drawn or not.
    void update(const platform::Moment& moment);
    void draw(const game::State& state, const render::View& view);

  private:
    struct Wound {
        float yaw = 0;  ///< toward its cause
        float age = game::kLongAgo;
    };

    /// What the events have left on show. Times are the seconds since.
    struct Traces {
        std::array<Wound, 6> wounds{};
        float hit = game::kLongAgo;
        bool weakPoint = false;
        float kill = game::kLongAgo;
        float pickup = game::kLongAgo;
        int roundsPicked = 0;
        float checkpoint = game::kLongAgo;
        float healthBefore = 1;  ///< trails behind a loss
    };

    void drawCompass(const render::View& view);
    void drawGoals(const game::State& state, const render::View& view);
    void drawObjective(const game::Progress& progress);
    void drawCrosshair(const game::State& state, const render::View& view);
    void drawHits(const render::View& view);
    void drawHealth(const game::Player& player);
    void drawAmmunition(const game::Rifle& rifle);
    void drawAdvice(const game::State& state);
    void drawCentredPrompt(Action action, std::string_view deed, vec4 colour);
    void drawRadio(const game::Radio& radio);

    Painter& painter_;
    const Mission& mission_;
    const Menus& menus_;
    Traces traces_;
};

}  // namespace salt::ui
