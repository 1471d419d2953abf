#include "runtime/app/presentation.hpp"

#include <algorithm>
#include <cmath>

#include "common/core/error.hpp"
#include "runtime/app/hud.hpp"
#include "runtime/engine/device/context.hpp"
#include "runtime/shooter/sim/steering.hpp"
#include "runtime/shooter/view/actors/actors.hpp"
#include "runtime/shooter/view/effects/effects.hpp"
#include "runtime/shooter/view/effects/effects_layer.hpp"

namespace salt::app {
namespace {

using namespace shooter::view;

/// Throws each relay's lever as it is cut.
class Levers : public Presenter {
  public:
    explicit Levers(const shooter::sim::World& world) : world_(world) {}

    void present(const Moment& moment, render::Frame& frame) override {
        const std::vector<Mover>& movers = world_.level.movers;
        const std::vector<Site>& relays = world_.mission.relays;
        frame.levers.resize(movers.size());
        for (std::size_t index = 0; index < movers.size(); ++index) {
            const auto relay = std::ranges::find(relays, movers[index].marker, &Site::marker);
            const bool cut = relay != relays.end() &&
                             moment.state.progress.relaysCut.has(relay - relays.begin());
            const float most = frame.cut ? 1 : moment.seconds / movers[index].period;
            frame.levers[index] =
                shooter::sim::approach(frame.levers[index], cut ? 1.0F : 0.0F, most);
        }
    }

  private:
    const shooter::sim::World& world_;
};

/// What the player's state does to the whole picture: wounds, the sea, death and the sight.
class Eyes : public Presenter {
  public:
    void present(const Moment& moment, render::Frame& frame) override {
        constexpr float kFlinchTime = 0.45F;  // seconds
        constexpr float kFadeInTime = 0.6F;
        constexpr float kFallTime = 0.7F;
        constexpr float kFallenRoll = radians(28);
        constexpr float kSightZoom = 0.72F;
        const shooter::sim::Player& player = moment.state.player;
        fade_ = std::max(fade_ - moment.seconds / kFadeInTime,
                         player.adrift / shooter::sim::kRescueSeconds);
        frame.fade = 0;
        frame.hurt = 0;
        if (!moment.firstPerson) {
            return;
        }
        const float flinch = std::max(1 - player.sinceHurt / kFlinchTime, 0.0F);
        frame.fade = std::clamp(fade_, 0.0F, 1.0F);
        frame.hurt =
            std::min(glm::smoothstep(0.3F, 1.0F, 1 - player.health) + 0.35F * flinch, 1.0F);
        frame.view.fieldOfView *=
            glm::mix(1.0F, kSightZoom, glm::smoothstep(0.0F, 1.0F, moment.state.rifle.aim));
        if (moment.state.progress.outcome == shooter::sim::Outcome::Dead) {
            frame.view.roll +=
                kFallenRoll * glm::smoothstep(0.0F, kFallTime, moment.state.progress.sinceEnd);
        }
    }

  private:
    float fade_ = 0;
};

/// Jolts the view for what hits hard. It mostly rolls, which leaves the aim true.
class Shake : public Presenter {
  public:
    explicit Shake(const Settings& settings) : settings_(settings) {}

    void present(const Moment& moment, render::Frame& frame) override {
        constexpr float kCalmingRate = 1.7F;  // a second
        constexpr vec3 kWidest{radians(0.5F), radians(0.7F), radians(1.8F)};
        constexpr vec3 kRates{41, 53, 33};  // radians a second
        shooter::sim::runDown(strain_, kCalmingRate * moment.seconds);
        for (const shooter::sim::Event& event : moment.events) {
            strain_ = std::min(strain_ + joltOf(event, frame.view.position), 1.0F);
        }
        clock_ = strain_ > 0 ? clock_ + moment.seconds : 0;
        if (moment.firstPerson && settings_.cameraShake != 0) {
            const vec3 reach = kWidest * (strain_ * strain_);
            frame.view.yaw += reach.x * std::sin(kRates.x * clock_);
            frame.view.pitch += reach.y * std::sin(kRates.y * clock_);
            frame.view.roll += reach.z * std::sin(kRates.z * clock_);
        }
    }

  private:
    static float joltOf(const shooter::sim::Event& event, vec3 eye) {
        constexpr float kBlastReach = 26;  // metres
        switch (event.type) {
            case shooter::sim::EventType::Explosion:
                return std::max(1 - glm::distance(event.position, eye) / kBlastReach, 0.0F);
            case shooter::sim::EventType::Hurt:
                return 0.35F + 2 * event.strength;
            case shooter::sim::EventType::Land:
                return 0.6F * event.strength;
            case shooter::sim::EventType::MeleeHit:
                return 0.5F;
            default:
                return 0;
        }
    }

    const Settings& settings_;
    float strain_ = 0;
    float clock_ = 0;
};

/// The HUD during play, and otherwise the menu that is open.
class Interface : public Presenter {
  public:
    Interface(const Session& session, const Menus& menus, render::Renderer& renderer)
        : mission_(session.world().mission),
          menus_(menus),
          renderer_(renderer),
          painter_(renderer.gpu(), session.cache()),
          hud_(painter_, mission_, menus) {
        renderer.addLayer(painter_);
    }

    void present(const Moment& moment, render::Frame& frame) override {
        hud_.update(moment);
        painter_.begin(renderer_.options().size);
        if (moment.firstPerson && menus_.screen() == Screen::Play) {
            hud_.draw(moment.state, frame.view);
        }
        drawMenus(painter_, menus_, mission_, moment.state);
    }

  private:
    const Mission& mission_;
    const Menus& menus_;
    const render::Renderer& renderer_;
    text::Painter painter_;
    Hud hud_;
};

/// Draws the combat effects, and rings each casing that bounces.
class Combat : public Presenter {
  public:
    /// `audio` may be null.
    Combat(const Session& session, const shooter::view::actors::Actors& actors,
           render::Renderer& renderer, shooter::view::sound::Audio* audio)
        : effects_(session.world(), readSky(session.cache().readJson(kSkyPath)),
                   GroundMap(session.cache())),
          layer_(renderer.gpu(), session.cache(), effects_.batches()),
          actors_(actors),
          audio_(audio) {
        renderer.addLayer(layer_);
    }

    void present(const Moment& moment, render::Frame& frame) override {
        constexpr float kLoudestBounce = 5;  // metres a second
        const shooter::view::actors::RifleMarks& rifle = actors_.rifle();
        effects_.advance(moment, {rifle.muzzle, rifle.port, rifle.eject}, frame);
        for (const shooter::view::effects::Bounce& bounce : effects_.casingBounces()) {
            if (audio_ != nullptr && bounce.surface != SurfaceType::Soft) {
                audio_->playAt("casing", bounce.position,
                               std::min(bounce.speed / kLoudestBounce, 1.0F));
            }
        }
    }

  private:
    shooter::view::effects::Effects effects_;
    shooter::view::effects::EffectsLayer layer_;
    const shooter::view::actors::Actors& actors_;
    shooter::view::sound::Audio* audio_;
};

/// Squared, so that equal steps of a slider sound about equal.
float gainOf(int percent) {
    const float share = static_cast<float>(percent) / 100;
    return share * share;
}

bool movesTheView(const shooter::sim::Event& event) {
    return event.type == shooter::sim::EventType::Rescue ||
           event.type == shooter::sim::EventType::Retry;
}

}  // namespace

Presentation::Presentation(const Session& session, const Menus& menus,
                           const std::optional<render::Options>& picture, Speaker* speaker)
    : menus_(menus), speaker_(speaker) {
    constexpr std::size_t kRoomInLists = 256;  // so that no frame allocates
    frame_.instances.reserve(kRoomInLists);
    frame_.firstPerson.reserve(kRoomInLists);
    frame_.lights.reserve(kRoomInLists);
    const Cache& cache = session.cache();
    const shooter::sim::World& world = session.world();
    try {
        if (speaker_ != nullptr) {
            audio_.emplace(cache, world);
        }
        if (picture) {
            renderer_.emplace(cache, world.level, *picture);
            presenters_.push_back(std::make_unique<Eyes>());
            presenters_.push_back(std::make_unique<Shake>(menus.settings()));
            presenters_.push_back(std::make_unique<Levers>(world));
            auto actors =
                std::make_unique<shooter::view::actors::Actors>(cache, world.collision, *renderer_);
            auto combat = std::make_unique<Combat>(session, *actors, *renderer_, audio());
            presenters_.push_back(std::move(actors));
            presenters_.push_back(std::move(combat));
            presenters_.push_back(std::make_unique<Interface>(session, menus, *renderer_));
        }
    } catch (const device::ShaderError&) {
        throw;
    } catch (const Error& error) {
        failCache(cache.folder(), error);
    }
    if (speaker_ != nullptr) {
        speaker_->connect(&*audio_);
    }
}

Presentation::~Presentation() {
    if (speaker_ != nullptr) {
        speaker_->connect(nullptr);
    }
}

void Presentation::show(const Moment& moment, const render::View& view) {
    const Settings& settings = menus_.settings();
    if (audio_) {
        audio_->setVolumes({gainOf(settings.masterVolume), gainOf(settings.effectsVolume),
                            gainOf(settings.musicVolume)});
        audio_->setPaused(menus_.isPaused());
        audio_->update(moment.state, moment.events, {view.position, view.yaw}, moment.time);
        speaker_->catchUp(moment.time);
    }
    if (!renderer_) {
        return;
    }
    frame_.view = view;
    // Rain and waves stand still in a pause, so that its picture need not be drawn again.
    if (std::exchange(wasPaused_, menus_.isPaused()) && wasPaused_) {
        pausedSeconds_ = moment.time - frame_.time;
    } else {
        frame_.time = moment.time - pausedSeconds_;
    }
    frame_.motionBlur = settings.motionBlur != 0;
    frame_.lightningFlashes = settings.lightningFlashes != 0;
    frame_.cut = std::exchange(wasFirstPerson_, moment.firstPerson) != moment.firstPerson ||
                 std::ranges::any_of(moment.events, movesTheView);
    frame_.instances.clear();
    frame_.firstPerson.clear();
    frame_.lights.clear();
    for (const std::unique_ptr<Presenter>& presenter : presenters_) {
        presenter->present(moment, frame_);
    }
}

void Presentation::draw() {
    renderer_->draw(frame_);
}

}  // namespace salt::app
