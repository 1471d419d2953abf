#pragma once

#include "runtime/app/menus.hpp"
#include "runtime/shooter/view/presenter.hpp"

namespace salt::app {

/// What is drawn over the game while it is played.
class Hud {
  public:
    /// All three must outlive it.
    Hud(text::Painter& painter, const Mission& mission, const Menus& menus);

    /// Call it every frame, drawn or not.
    void update(const shooter::view::Moment& moment);
    void draw(const shooter::sim::State& state, const render::View& view);

  private:
    struct Wound {
        float yaw = 0;  ///< toward its cause
        float age = shooter::sim::kLongAgo;
    };

    /// What the events have left on show. Times are the seconds since.
    struct Traces {
        std::array<Wound, 6> wounds{};
        float hit = shooter::sim::kLongAgo;
        bool weakPoint = false;
        float kill = shooter::sim::kLongAgo;
        float pickup = shooter::sim::kLongAgo;
        int roundsPicked = 0;
        float checkpoint = shooter::sim::kLongAgo;
        float healthBefore = 1;  ///< trails behind a loss
    };

    void drawCompass(const render::View& view);
    void drawGoals(const shooter::sim::State& state, const render::View& view);
    void drawObjective(const shooter::sim::Progress& progress);
    void drawCrosshair(const shooter::sim::State& state, const render::View& view);
    void drawHits(const render::View& view);
    void drawHealth(const shooter::sim::Player& player);
    void drawAmmunition(const shooter::sim::Rifle& rifle);
    void drawAdvice(const shooter::sim::State& state);
    void drawCentredPrompt(Action action, std::string_view deed, vec4 colour);
    void drawRadio(const shooter::sim::Radio& radio);

    text::Painter& painter_;
    const Mission& mission_;
    const Menus& menus_;
    Traces traces_;
};

}  // namespace salt::app
