#pragma once

#include "runtime/engine/game/game.hpp"
#include "runtime/engine/text/painter_layer.hpp"
#include "runtime/shooter/view/hud.hpp"

namespace salt::shooter::sim {
struct World;
}

namespace salt::shooter::view {

class ColliderOverlay;

/// What the game has made of a frame, for its picture. See Moment.
struct Shown {
    sim::State state;
    sim::Events events;
    render::View view;
    bool firstPerson = true;
    bool freeCamera = false;
    bool colliders = false;
};

/// All that is seen of the game. To show something new, add a Presenter in the constructor.
class Picture : public game::Picture {
  public:
    /// All but `options` must outlive it. The last two may be null.
    Picture(const Cache& cache, const sim::World& world, const Shown& shown,
            const render::Options& options, audio::Stage* stage,
            device::Workshop* workshop = nullptr);
    ~Picture() override;

    void setOptions(const render::Options& options) override { renderer_.setOptions(options); }
    bool replace(std::span<const std::string> paths) override { return renderer_.replace(paths); }
    text::Painter& show(const game::Moment& moment) override;
    void draw() override { renderer_.draw(frame_); }
    void present(ivec2 windowSize) const override { renderer_.present(windowSize); }
    Image<Rgba8> read() override { return renderer_.readPicture(); }
    render::Statistics statistics() const override { return renderer_.statistics(); }

  private:
    void showColliders(const game::Moment& moment);

    const sim::World& world_;
    const Mission& mission_;
    const Shown& shown_;
    game::Settings settings_;
    render::Renderer renderer_;
    text::PainterLayer painter_;
    Hud hud_;
    std::vector<std::unique_ptr<Presenter>> presenters_;
    /// Made when it is first asked for, so that no other run builds its program.
    std::unique_ptr<ColliderOverlay> colliders_;
    render::Frame frame_;
    std::optional<bool> wasFirstPerson_;
    bool wasUnseen_ = false;
    bool wasPaused_ = false;
    double pausedSeconds_ = 0;
};

}  // namespace salt::shooter::view
