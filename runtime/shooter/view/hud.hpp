#pragma once

#include "runtime/engine/game/game.hpp"
#include "runtime/shooter/view/presenter.hpp"

namespace salt::shooter::sim {
class Wiring;
}

namespace salt::shooter::view {

/// What is drawn over the game while it is played.
class Hud {
  public:
    /// All must outlive it; `wiring` may be null.
    Hud(text::Painter& painter, const Mission& mission, const sim::Wiring* wiring = nullptr,
        bool fairSky = false);

    /// Call it every frame, drawn or not.
    void update(const Moment& moment);
    void draw(const sim::State& state, const render::View& view, const game::Moment& moment);

  private:
    struct Wound {
        float yaw = 0;  ///< toward its cause
        float age = sim::kLongAgo;
    };

    /// What the events have left on show. Times are the seconds since.
    struct Traces {
        std::array<Wound, 6> wounds{};
        float hit = sim::kLongAgo;
        bool weakPoint = false;
        float kill = sim::kLongAgo;
        float pickup = sim::kLongAgo;
        int roundsPicked = 0;
        float checkpoint = sim::kLongAgo;
        float healthBefore = 1;  ///< trails behind a loss
    };

    void drawCompass(const render::View& view);
    void drawGoals(const sim::State& state, const render::View& view);
    void drawObjective(const sim::Progress& progress);
    void drawCrosshair(const sim::State& state, const render::View& view);
    void drawHits(const render::View& view);
    void drawHealth(const sim::Player& player);
    void drawAmmunition(const sim::Rifle& rifle);
    void drawAdvice(const sim::State& state, const game::Moment& moment);
    void drawCentredPrompt(const game::Moment& moment, game::Action action, std::string_view deed,
                           vec4 colour, bool isHeld = false);
    void drawRadio(const sim::Radio& radio);

    text::Painter& painter_;
    const Mission& mission_;
    const sim::Wiring* wiring_;
    bool fairSky_;
    Traces traces_;
};

}  // namespace salt::shooter::view
