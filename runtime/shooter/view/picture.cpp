#include "runtime/shooter/view/picture.hpp"

#include <algorithm>
#include <cmath>

#include "common/cache/cache.hpp"
#include "runtime/shooter/sim/steering.hpp"
#include "runtime/shooter/sim/wiring.hpp"
#include "runtime/shooter/view/actors/actors.hpp"
#include "runtime/shooter/view/collider_overlay.hpp"
#include "runtime/shooter/view/controls.hpp"
#include "runtime/shooter/view/effects/effects.hpp"
#include "runtime/shooter/view/effects/effects_layer.hpp"

namespace salt::shooter::view {
namespace {

/// Throws each relay's lever as it is cut, and shows the doors where the game has them.
class Levers : public Presenter {
  public:
    explicit Levers(const sim::World& world) : world_(world) {}

    void present(const Moment& moment, render::Frame& frame) override {
        const std::vector<Mover>& movers = world_.level.movers;
        const std::vector<Site>& relays = world_.mission.relays;
        frame.levers.resize(movers.size());
        for (std::size_t index = 0; index < movers.size(); ++index) {
            const auto relay = std::ranges::find(relays, movers[index].marker, &Site::marker);
            const bool cut = relay != relays.end() &&
                             moment.state.progress.relaysCut.has(relay - relays.begin());
            const float most = frame.cut ? 1 : moment.seconds / movers[index].period;
            frame.levers[index] = sim::approach(frame.levers[index], cut ? 1.0F : 0.0F, most);
        }
        for (std::size_t door = 0; world_.wiring && door < world_.wiring->doors().size(); ++door) {
            frame.levers[world_.wiring->doors()[door].mover] = moment.state.works.doors[door].share;
        }
    }

  private:
    const sim::World& world_;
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
        const sim::Player& player = moment.state.player;
        fade_ = std::max(fade_ - moment.seconds / kFadeInTime, player.adrift / sim::kRescueSeconds);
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
        if (moment.state.progress.outcome == sim::Outcome::Dead) {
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
    explicit Shake(const game::Settings& settings) : settings_(settings) {}

    void present(const Moment& moment, render::Frame& frame) override {
        constexpr float kCalmingRate = 1.7F;  // a second
        constexpr vec3 kWidest{radians(0.5F), radians(0.7F), radians(1.8F)};
        constexpr vec3 kRates{41, 53, 33};  // radians a second
        sim::runDown(strain_, kCalmingRate * moment.seconds);
        for (const sim::Event& event : moment.events) {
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
    static float joltOf(const sim::Event& event, vec3 eye) {
        constexpr float kBlastReach = 26;  // metres
        switch (event.type) {
            case sim::EventType::Explosion:
                return std::max(1 - glm::distance(event.position, eye) / kBlastReach, 0.0F);
            case sim::EventType::Hurt:
                return 0.35F + 2 * event.strength;
            case sim::EventType::Land:
                return 0.6F * event.strength;
            case sim::EventType::MeleeHit:
                return 0.5F;
            default:
                return 0;
        }
    }

    const game::Settings& settings_;
    float strain_ = 0;
    float clock_ = 0;
};

/// Draws the combat effects, and rings each casing that bounces.
class Combat : public Presenter {
  public:
    /// `stage` may be null.
    Combat(const Cache& cache, const sim::World& world, const actors::Actors& actors,
           render::Renderer& renderer, audio::Stage* stage)
        : effects_(world, readSky(cache.readJson(kSkyPath)), renderer.ground()),
          layer_(renderer.gpu(), cache, effects_.batches()),
          actors_(actors),
          stage_(stage) {
        renderer.addLayer(layer_);
    }

    void present(const Moment& moment, render::Frame& frame) override {
        constexpr float kLoudestBounce = 5;  // metres a second
        const actors::RifleMarks& rifle = actors_.rifle();
        effects_.advance(moment, {rifle.muzzle, rifle.port, rifle.eject}, frame);
        for (const effects::Bounce& bounce : effects_.casingBounces()) {
            if (stage_ != nullptr && bounce.surface != SurfaceType::Soft) {
                stage_->play("casing", {.position = bounce.position,
                                        .gain = std::min(bounce.speed / kLoudestBounce, 1.0F)});
            }
        }
    }

  private:
    effects::Effects effects_;
    effects::EffectsLayer layer_;
    const actors::Actors& actors_;
    audio::Stage* stage_;
};

bool movesTheView(const sim::Event& event) {
    return event.type == sim::EventType::Rescue || event.type == sim::EventType::Retry;
}

}  // namespace

Picture::Picture(const Cache& cache, const sim::World& world, const Shown& shown,
                 const render::Options& options, audio::Stage* stage, device::Workshop* workshop)
    : world_(world),
      mission_(world.mission),
      shown_(shown),
      renderer_(cache, world.level, options, workshop),
      painter_(renderer_.gpu(), cache),
      hud_(painter_, mission_, world.wiring.get(), readSky(cache.readJson(kSkyPath)).fair) {
    constexpr std::size_t kRoomInLists = 256;  // so that no frame allocates
    frame_.instances.reserve(kRoomInLists);
    frame_.firstPerson.reserve(kRoomInLists);
    frame_.lights.reserve(kRoomInLists);
    presenters_.push_back(std::make_unique<Eyes>());
    presenters_.push_back(std::make_unique<Shake>(settings_));
    presenters_.push_back(std::make_unique<Levers>(world));
    auto figures = std::make_unique<actors::Actors>(cache, world.collision, renderer_);
    auto combat = std::make_unique<Combat>(cache, world, *figures, renderer_, stage);
    presenters_.push_back(std::move(figures));
    presenters_.push_back(std::move(combat));
    renderer_.addLayer(painter_);
}

Picture::~Picture() = default;

void Picture::showColliders(const game::Moment& moment) {
    if (shown_.colliders && !colliders_) {
        colliders_ = std::make_unique<ColliderOverlay>(renderer_.gpu(), world_);
        renderer_.addLayer(*colliders_);
    }
    if (colliders_) {
        colliders_->show(shown_.colliders ? std::optional(frame_.view.position) : std::nullopt);
    }
    if (moment.screen != game::Screen::Play) {
        return;
    }
    if (shown_.colliders) {
        ColliderOverlay::paintLegend(painter_);
    }
    if (shown_.freeCamera) {
        const auto control = std::ranges::find(kControls, kColliders, &game::Control::order);
        const bool hasKey =
            game::keysOf(*control, kControls, moment.settings.keys)[0] != platform::kNoKey;
        painter_.shade({{34, painter_.size().y - 56}, {260, 30}}, 14, 0.6F);
        painter_.text({44, painter_.size().y - 36},
                      hasKey ? "F1  Return      F2  Colliders" : "F1  Return", {.size = 11},
                      vec4(1));
    }
}

text::Painter& Picture::show(const game::Moment& moment) {
    settings_ = moment.settings;
    frame_.view = shown_.view;
    // Rain and waves stand still in a pause, so that its picture need not be drawn again.
    if (std::exchange(wasPaused_, moment.root == game::Screen::Pause) && wasPaused_) {
        pausedSeconds_ = moment.time - frame_.time;
    } else {
        frame_.time = moment.time - pausedSeconds_;
    }
    frame_.motionBlur = settings_.motionBlur != 0;
    frame_.lightningFlashes = settings_.lightningFlashes != 0;
    frame_.cut = std::exchange(wasFirstPerson_, shown_.firstPerson) != shown_.firstPerson ||
                 std::ranges::any_of(shown_.events, movesTheView);
    frame_.cut = std::exchange(wasUnseen_, moment.isUnseen) || frame_.cut;
    frame_.instances.clear();
    frame_.firstPerson.clear();
    frame_.lights.clear();
    const Moment own{shown_.state, shown_.events, moment.played, moment.time, shown_.firstPerson};
    for (const std::unique_ptr<Presenter>& presenter : presenters_) {
        presenter->present(own, frame_);
    }
    hud_.update(own);
    painter_.begin(renderer_.options().size);
    if (shown_.firstPerson && moment.screen == game::Screen::Play) {
        hud_.draw(shown_.state, frame_.view, moment);
    }
    showColliders(moment);
    return painter_;
}

}  // namespace salt::shooter::view
