#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "runtime/app/menus.hpp"
#include "runtime/app/session.hpp"
#include "runtime/app/speaker.hpp"
#include "runtime/engine/render/renderer.hpp"
#include "runtime/shooter/view/presenter.hpp"

namespace salt::app {

/// All that is seen and heard of a Session and the menus, which must outlive it. To show something
/// new, add a Presenter to the list in the constructor.
class Presentation {
  public:
    /// Without `picture` it draws nothing, and without `speaker` it mixes nothing.
    Presentation(const Session& session, const Menus& menus,
                 const std::optional<render::Options>& picture, Speaker* speaker);
    Presentation(const Presentation&) = delete;
    Presentation& operator=(const Presentation&) = delete;
    ~Presentation();

    /// Hands the moment to the mixer and to the presenters.
    void show(const shooter::view::Moment& moment, const render::View& view);
    /// Queues the picture of the last moment shown. It needs a renderer.
    void draw();

    /// Each is null if there is none.
    render::Renderer* renderer() { return renderer_ ? &*renderer_ : nullptr; }
    const render::Renderer* renderer() const { return renderer_ ? &*renderer_ : nullptr; }
    shooter::view::sound::Audio* audio() { return audio_ ? &*audio_ : nullptr; }

  private:
    const Menus& menus_;
    Speaker* speaker_;
    std::optional<shooter::view::sound::Audio> audio_;
    std::optional<render::Renderer> renderer_;
    std::vector<std::unique_ptr<shooter::view::Presenter>> presenters_;
    render::Frame frame_;
    std::optional<bool> wasFirstPerson_;
    bool wasPaused_ = false;
    double pausedSeconds_ = 0;
};

}  // namespace salt::app
