#include "runtime/shooter/view/actors/actors.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "common/cache/cache.hpp"
#include "common/cache/model/glb.hpp"
#include "runtime/engine/render/renderer.hpp"
#include "runtime/shooter/sim/steering.hpp"
#include "runtime/shooter/view/actors/first_person.hpp"
#include "runtime/shooter/view/actors/glows.hpp"
#include "runtime/shooter/view/actors/machines.hpp"

namespace salt::shooter::view::actors {
namespace {

using sim::EventType;

constexpr float kHipLens = radians(54);
constexpr float kAimedLens = radians(46);

// Seconds.
constexpr float kFlashTime = 0.045F;
constexpr float kHitFlashTime = 0.09F;

constexpr vec3 kFlashLight(6, 3.4F, 1.4F);
constexpr vec3 kMachineFlash(9, 1.6F, 0.6F);
constexpr vec3 kSearchlight(0.8F, 0.9F, 1);
constexpr float kSearchlightPower = 70;
constexpr float kSearchlightRange = 20;  // metres
constexpr float kSearchlightCone = radians(13);

struct Figure {
    Rig rig;
    render::ModelId model;
};

std::optional<Figure> loadFigure(const Cache& cache, render::Renderer& renderer,
                                 const std::string& name) {
    const std::string path = "meshes/" + name + ".glb";
    if (!cache.has(path)) {
        return std::nullopt;
    }
    const Model model = readGlb(cache.read(path), cache.shownPath(path));
    return Figure{Rig(model, cache.shownPath(path)), renderer.addModel(model)};
}

bool has(const sim::Events& events, EventType type) {
    return std::ranges::find(events, type, &sim::Event::type) != events.end();
}

/// From the eye's space to the world, keeping each point on its pixel.
mat4 worldFromHeld(const render::Frame& frame) {
    const render::View& view = frame.view;
    const float widening =
        std::tan(view.fieldOfView / 2) / std::tan(frame.firstPersonFieldOfView / 2);
    return translation(view.position) * orientation(view.yaw, view.pitch, view.roll) *
           scaling({widening, widening, 1});
}

}  // namespace

struct Actors::Cast {
    Cast(const Cache& cache, const Collision& collision, render::Renderer& renderer);

    RifleMarks showRifle(const Moment& moment, render::Frame& frame);
    void showMachines(const Moment& moment, render::Frame& frame);
    void showMachine(const sim::Enemy& enemy, const Machine& machine, render::ModelId model,
                     render::Frame& frame);
    void showRotorsAndBeam(const sim::Enemy& enemy, const Gull& posed, render::Frame& frame);

    const Collision& ground;
    Glows glows;
    std::optional<Figure> rifle;
    std::optional<Figure> hands;
    std::optional<Figure> hound;
    std::optional<Figure> gull;
    std::optional<FirstPerson> firstPerson;
    // One of each for every slot of State::enemies, or none without its model.
    std::vector<Hound> hounds;
    std::vector<Gull> gulls;
    std::array<std::uint32_t, kMostEnemies> shownIds{};
    std::uint32_t shownTick = 0;
};

Actors::Cast::Cast(const Cache& cache, const Collision& collision, render::Renderer& renderer)
    : ground(collision),
      glows(renderer.gpu()),
      rifle(loadFigure(cache, renderer, "rifle")),
      hands(loadFigure(cache, renderer, "hands")),
      hound(loadFigure(cache, renderer, "hound")),
      gull(loadFigure(cache, renderer, "gull")) {
    if (rifle && hands) {
        firstPerson.emplace(rifle->rig, hands->rig);
    }
    if (hound) {
        hounds.assign(kMostEnemies, Hound(hound->rig));
    }
    if (gull) {
        gulls.assign(kMostEnemies, Gull(gull->rig));
    }
    renderer.addLayer(glows);
}

RifleMarks Actors::Cast::showRifle(const Moment& moment, render::Frame& frame) {
    const sim::State& state = moment.state;
    const sim::Player& player = state.player;
    const vec3 forward = lookDirection(player.yaw, player.pitch);
    if (firstPerson) {
        firstPerson->update(state, moment.events, moment.seconds);
    }
    if (!firstPerson || !moment.firstPerson) {
        return {player.eye(), forward, player.eye(), sim::rightOf(lookDirection(player.yaw))};
    }
    frame.firstPersonFieldOfView =
        glm::mix(kHipLens, kAimedLens, smootherstep(0, 1, state.rifle.aim));
    frame.firstPerson.push_back(
        {rifle->model, firstPerson->transform(), firstPerson->rifle().matrices()});
    frame.firstPerson.push_back(
        {hands->model, firstPerson->transform(), firstPerson->hands().matrices()});

    const mat4 toWorld = worldFromHeld(frame);
    const mat4 muzzle = toWorld * firstPerson->muzzle();
    const mat4 port = toWorld * firstPerson->port();
    // However long the frame, each shot in it is seen.
    const float age = has(moment.events, EventType::Shot) ? 0 : state.rifle.sinceShot / kFlashTime;
    if (age < 1) {
        glows.addMuzzleFlash(firstPerson->muzzle(), state.score.shots, age);
        // Nearer than the muzzle, which may be in a wall.
        const vec3 place = glm::mix(frame.view.position, vec3(muzzle[3]), 0.6F) + vec3(0, 0.12F, 0);
        frame.lights.push_back({.position = place, .range = 12, .colour = kFlashLight * (1 - age)});
    }
    glows.addReticle(firstPerson->sight(), firstPerson->sightRadius());
    return {muzzle[3], glm::normalize(-vec3(muzzle[2])), port[3],
            glm::normalize(transformDirection(port, {1, 0.55F, -0.15F}))};
}

void Actors::Cast::showMachine(const sim::Enemy& enemy, const Machine& machine,
                               render::ModelId model, render::Frame& frame) {
    const Signal signal = signalOf(enemy);
    const bool wrecked = enemy.action == sim::Action::Wreck;
    frame.instances.push_back(
        {.model = model,
         .transform = translation(enemy.position),
         .pose = machine.pose().matrices(),
         .glow = signal.colour,
         .flash = 0.22F * std::max(1 - enemy.sinceHit / kHitFlashTime, 0.0F),
         .scorch = wrecked ? 0.62F : 0.4F * (1 - std::max(enemy.health, 0.0F))});
    if (wrecked) {
        return;
    }
    glows.addEye(machine.eye(), signal.colour, signal.warning);
    if (enemy.sinceShot < kFlashTime) {
        const vec3 muzzle = transformPoint(machine.muzzle(), {0, 0, -0.1F});
        glows.addStar(muzzle, 0.42F, kMachineFlash, deriveSeed(enemy.id, shownTick));
        frame.lights.push_back({.position = muzzle, .range = 7, .colour = kMachineFlash});
    } else if (signal.warning > 0) {
        frame.lights.push_back({.position = transformPoint(machine.eye(), {0, 0, -0.4F}),
                                .range = 5,
                                .colour = signal.colour * signal.warning});
    }
}

void Actors::Cast::showRotorsAndBeam(const sim::Enemy& enemy, const Gull& posed,
                                     render::Frame& frame) {
    constexpr float kLongestBeam = 9;  // metres that show in the rain
    for (int rotor = 0; rotor < Gull::kRotors && posed.blur() > 0; ++rotor) {
        const float way = rotor == 0 || rotor == 3 ? 1 : -1;
        glows.addRotor(posed.rotor(rotor), posed.rotorRadius(),
                       way * posed.spin() + static_cast<float>(rotor), posed.blur());
    }
    if (!enemy.isAlive()) {
        return;
    }
    const mat4 lamp = posed.eye();
    const vec3 direction = -lamp[2];
    const vec3 colour = glm::mix(kSearchlight, signalOf(enemy).colour, 0.3F);
    const auto hit = ground.cast(lamp[3], direction, kSearchlightRange);
    const float reach = hit ? hit->distance : kSearchlightRange;
    glows.addBeam(lamp, std::min(reach + 1, kLongestBeam), kSearchlightCone, colour);
    // Lights cast no shadows, so this one ends soon after the first thing in its way.
    frame.lights.push_back({.position = transformPoint(lamp, {0, 0, -0.3F}),
                            .range = 2 + 1.4F * reach,
                            .colour = colour * (kSearchlightPower * std::min(reach / 5, 1.0F)),
                            .direction = direction,
                            .cosineCone = std::cos(kSearchlightCone)});
}

void Actors::Cast::showMachines(const Moment& moment, render::Frame& frame) {
    // A game that starts again uses the same ids again.
    if (std::exchange(shownTick, moment.state.tick) > moment.state.tick ||
        has(moment.events, EventType::Retry)) {
        shownIds = {};
    }
    for (int slot = 0; slot < kMostEnemies; ++slot) {
        const sim::Enemy& enemy = moment.state.enemies[slot];
        const bool isNew = std::exchange(shownIds[slot], enemy.id) != enemy.id;
        const auto feelEvents = [&](auto& machine) {
            for (const sim::Event& event : moment.events) {
                if (event.index == slot) {
                    machine.feel(event, enemy);
                }
            }
        };
        if (enemy.exists() && enemy.species == Species::Hound && hound) {
            feelEvents(hounds[slot]);
            hounds[slot].update(enemy, ground, moment.seconds, isNew);
            showMachine(enemy, hounds[slot], hound->model, frame);
        } else if (enemy.exists() && enemy.species == Species::Gull && gull) {
            feelEvents(gulls[slot]);
            gulls[slot].update(enemy, moment.seconds, isNew);
            showRotorsAndBeam(enemy, gulls[slot], frame);
            showMachine(enemy, gulls[slot], gull->model, frame);
        }
    }
}

Actors::Actors(const Cache& cache, const Collision& ground, render::Renderer& renderer)
    : cast_(std::make_unique<Cast>(cache, ground, renderer)) {}

Actors::~Actors() = default;

void Actors::present(const Moment& moment, render::Frame& frame) {
    cast_->glows.clear();
    cast_->showMachines(moment, frame);
    marks_ = cast_->showRifle(moment, frame);
}

}  // namespace salt::shooter::view::actors
