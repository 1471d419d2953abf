#include "runtime/shooter/view/effects/effects.hpp"

#include <algorithm>

#include "runtime/shooter/sim/anatomy.hpp"
#include "runtime/shooter/sim/steering.hpp"
#include "runtime/shooter/view/effects/looks.hpp"

namespace salt::shooter::view::effects {
namespace {

using sim::EventType;

constexpr vec3 kUp{0, 1, 0};
constexpr float kWindAtGround = 0.14F;  // of the sky's, among the stacks
constexpr float kFarDetail = 1.0F / 3;

constexpr float kTracerSpeed = 210;  // metres a second
constexpr float kTracerLength = 5;   // metres
constexpr float kTracerRadius = 0.012F;
constexpr vec3 kTracerColour{22, 12, 4};

constexpr vec3 kCasingSize{0.0048F, 0.0225F, 0.0048F};  // from its middle
constexpr vec3 kBrass{0.89F, 0.62F, 0.24F};
constexpr float kCasingLife = 30;  // seconds

// The rows of the holes' atlas.
constexpr int kMetalHoles = 0;
constexpr int kConcreteHoles = 1;
constexpr int kWoodHoles = 2;
constexpr int kScorches = 3;
constexpr int kHolesInRow = 4;
constexpr float kHoleDepth = 0.16F;  // metres either side of the box that was hit

constexpr vec3 kConcreteDust{0.42F, 0.4F, 0.37F};
constexpr vec3 kWoodDust{0.42F, 0.3F, 0.17F};
constexpr vec3 kClothDust{0.36F, 0.31F, 0.23F};
constexpr vec3 kThinSmoke{0.22F};
constexpr vec3 kElectric{0.35F, 0.6F, 1};
constexpr vec3 kFirelight{1, 0.48F, 0.16F};

constexpr float kSmokesBelow = 0.6F;  // a machine's health
constexpr float kArcsBelow = 0.3F;
constexpr float kWreckBurnTime = 5;  // seconds
constexpr float kWreckSmokeTime = 16;

vec3 boltColour(Species species) {
    return species == Species::Hound ? vec3(1, 0.1F, 0.035F) : vec3(0.16F, 0.45F, 1);
}

vec3 levelAxis(Random& random) {
    return lookDirection(random.range(0, kTau));
}

}  // namespace

struct Effects::Debris {
    vec3 colour{0};
    vec3 size{0};  ///< of the largest, from its middle
    Range speed{1.5F, 4.5F};
    float metalness = 0;
    float heat = 0;
};

Effects::Effects(const sim::World& world, const Sky& sky, GroundMap ground)
    : world_(world),
      ground_(std::move(ground)),
      toSun_(sky.sunDirection),
      breeze_(vec3(sky.wind.x, 0, sky.wind.y) * kWindAtGround),
      white_(sky.ambient.g + 0.2F * sky.sunColour.g) {
    batches_.holes.reserve(kMostHoles);
    batches_.solids.reserve(kMostShards + kMostCasings);
    batches_.lit.reserve(kMostLitParticles);
    batches_.additive.reserve(kMostAdditiveParticles);
    batches_.tracers.reserve(kMostTracers + std::size_t{3} * sim::kMostBolts);
}

// ---- The means

Source Effects::sourceAt(vec3 position, vec3 direction) const {
    constexpr float kClearance = 0.02F;  // metres
    constexpr float kRayReach = 80;
    Source source{position + direction * kClearance, direction};
    const auto floor = world_.collision.cast(source.position, -kUp, kRayReach);
    source.floor = floor ? floor->position.y : source.position.y - kRayReach;
    source.sunlight = world_.collision.cast(position + direction * 0.3F, toSun_, kRayReach) ? 0 : 1;
    source.detail = glm::distance(position, eye_) > kDetailRange ? kFarDetail : 1;
    return source;
}

void Effects::emit(const Look& look, Source source, int count, vec3 tint) {
    source.tint = tint;
    (look.lit ? lit_ : additive_).emit(look, source, count, random_);
}

void Effects::scatter(const Debris& debris, const Source& source, int count) {
    for (int made = 0; made < count && source.detail == 1; ++made) {
        Piece piece{.position = source.position, .metalness = debris.metalness};
        piece.axis = levelAxis(random_);
        piece.heat = debris.heat * random_.unit();
        piece.size = debris.size * random_.inBox(vec3(0.35F), vec3(1));
        piece.colour = debris.colour * random_.range(0.5F, 1);
        const vec3 way = sim::unitOr(source.direction + random_.direction() * 0.9F);
        const vec3 velocity = way * debris.speed.pick(random_) + kUp;
        const float spin = random_.spread(25);
        shards_.launch(piece, velocity, spin, random_.range(4, 8));
    }
}

void Effects::mark(const Source& source, int row, float radius, float heat) {
    Piece hole{
        .position = source.position, .axis = source.direction, .heat = heat, .colour = vec3(1)};
    // Splinters keep to the grain.
    hole.angle = random_.spread(row == kWoodHoles ? 0.15F : kPi);
    hole.size = vec3(vec2(radius * random_.range(0.8F, 1.2F)), kHoleDepth);
    hole.cell = row * kHolesInRow + random_.below(kHolesInRow);
    batches_.holes.resize(std::min(holesMade_ + 1, kMostHoles));
    batches_.holes[holesMade_++ % kMostHoles] = hole;
}

void Effects::flash(vec3 position, vec3 colour, float range, float seconds) {
    flashes_[flashesMade_++ % flashes_.size()] = {
        {position, range, colour * white_}, seconds, seconds};
}

int Effects::due(float rate, float seconds) {
    return seconds > 0 ? static_cast<int>(rate * seconds + random_.unit()) : 0;
}

// ---- The rifle

void Effects::shoot(const sim::Event& shot, const sim::Player& player, const Muzzle& muzzle) {
    // A wall can be nearer than the end of the barrel.
    if (const vec3 flight = shot.end - muzzle.position; glm::dot(flight, shot.direction) > 1) {
        tracers_[tracersMade_++ % kMostTracers] = {muzzle.position, glm::normalize(flight),
                                                   glm::length(flight), kTracerLength};
    }
    emit(kGunSmoke, sourceAt(muzzle.position, shot.direction), 2);

    const vec3 throwing = muzzle.throwing * random_.range(2.2F, 3);
    const vec3 velocity = player.velocity + throwing + random_.direction() * 0.35F;
    // It leaves in line with the barrel, and goes end over end.
    casings_.launch({.position = muzzle.port,
                     .angle = player.pitch - kPi / 2,
                     .axis = sim::rightOf(lookDirection(player.yaw + random_.spread(0.5F))),
                     .size = kCasingSize,
                     .metalness = 1,
                     .colour = kBrass},
                    velocity, random_.range(14, 30), kCasingLife);
}

void Effects::splash(Source source, float scale) {
    source.scale = scale;
    source.floor = source.position.y - 1;  // drops vanish into the water
    emit(kSplashColumn, source, 6);
    emit(kDroplets, source, 18);
    emit(kRipple, source, 3);
    emit(kDust, source, 2, vec3(0.7F));
}

void Effects::strike(const sim::Event& impact) {
    constexpr Debris kChips{kConcreteDust, {0.012F, 0.02F, 0.01F}};
    constexpr Debris kSplinters{{0.5F, 0.35F, 0.18F}, {0.006F, 0.055F, 0.004F}};
    constexpr Debris kGlass{
        .colour = {0.6F, 0.75F, 0.75F}, .size = {0.02F, 0.03F, 0.002F}, .metalness = 1};
    const Source source = sourceAt(impact.position, impact.direction);
    const vec2 place(impact.position.x, impact.position.z);
    const bool onGround = std::abs(impact.position.y - world_.level.ground.max.y) < 0.02F &&
                          impact.direction.y > 0.5F;
    if (impact.surface == SurfaceType::Water || (onGround && ground_.isPuddle(place))) {
        splash(source, impact.surface == SurfaceType::Water ? 1.7F : 1);
        return;
    }
    const auto leaveHole = [&](int row, float radius, float heat = 0) {
        if (impact.type == EventType::Impact) {
            mark(source, row, radius, heat);
        }
    };
    switch (impact.surface) {
        case SurfaceType::Concrete:
        case SurfaceType::Gravel:
            emit(kDustJet, source, 3, kConcreteDust);
            emit(kDust, source, 4, kConcreteDust);
            emit(onGround && ground_.wetness(place) > 0.4F ? kDroplets : kGrit, source, 10);
            emit(kSparks, source, 2);
            scatter(kChips, source, 3);
            leaveHole(kConcreteHoles, 0.085F);
            break;
        case SurfaceType::Wood:
            emit(kDustJet, source, 2, kWoodDust);
            emit(kDust, source, 3, kWoodDust);
            emit(kGrit, source, 6, kWoodDust * 2.0F);
            scatter(kSplinters, source, 5);
            leaveHole(kWoodHoles, 0.08F);
            break;
        case SurfaceType::Soft:
            emit(kDust, source, 5, kClothDust);
            emit(kGrit, source, 8, kClothDust * 2.0F);
            leaveHole(kScorches, 0.04F);
            break;
        case SurfaceType::Glass:
            emit(kGlint, source, 1, kElectric);
            emit(kDroplets, source, 12);
            scatter(kGlass, source, 6);
            leaveHole(kConcreteHoles, 0.05F);
            break;
        default:
            emit(kGlint, source, 1);
            emit(kSparks, source, 16);
            emit(kDust, source, 2, kThinSmoke);
            leaveHole(kMetalHoles, 0.075F, 0.8F);
    }
}

// ---- The machines

void Effects::wound(const sim::Event& hit) {
    constexpr Debris kFlakes{
        .colour = vec3(0.35F), .size = {0.014F, 0.024F, 0.003F}, .metalness = 1};
    const Source source = sourceAt(hit.position, hit.direction);
    emit(kGlint, source, 1);
    emit(kSparks, source, 8);  // more would hide the target
    emit(kDust, source, 1, kThinSmoke);
    scatter(kFlakes, source, 2);
    if (hit.type == EventType::WeakPointHit) {
        emit(kFlare, source, 1, kElectric * 0.5F);
        emit(kArcs, source, 12, kElectric);
    }
}

void Effects::burn(const sim::Event& impact) {
    const Source source = sourceAt(impact.position, impact.direction);
    const vec3 colour = boltColour(impact.species);
    emit(kFlare, source, 1, colour);
    emit(kArcs, source, 14, colour);
    if (impact.surface == SurfaceType::Water) {
        splash(source, 1.7F);
        return;
    }
    emit(kDust, source, 3, kThinSmoke);
    mark(source, kScorches, impact.species == Species::Gull ? 0.26F : 0.15F, 1);
    flash(source.position + source.direction * 0.3F, colour * 3.0F, 4, 0.14F);
}

void Effects::explode(vec3 position) {
    constexpr Debris kPlates{vec3(0.12F), {0.06F, 0.1F, 0.012F}, {3, 9}, 0.6F, 0.8F};
    constexpr float kReachesGround = 1.6F;  // metres
    constexpr int kSprayPuffs = 12;
    const Source source = sourceAt(position, kUp);
    emit(kBlastFlash, source, 1);
    emit(kFireball, source, 14);
    emit(kSoot, source, 10);
    emit(kFireTongues, source, 10);
    emit(kShrapnel, source, 90);
    emit(kEmbers, source, 40);
    scatter(kPlates, source, 22);
    flash(position + kUp * 0.6F, kFirelight * 70.0F, 16, 0.55F);
    if (position.y - source.floor > kReachesGround) {
        return;
    }
    Source below = source;
    below.position.y = source.floor + 0.03F;
    emit(kShockRing, below, 1);
    mark(below, kScorches, 1.5F);
    below.position.y += 0.2F;
    for (int puff = 0; puff < kSprayPuffs && source.detail == 1; ++puff) {
        below.direction = lookDirection(kTau * static_cast<float>(puff) / kSprayPuffs);
        emit(kGroundSpray, below, 1);
    }
}

/// A damaged machine smokes and then arcs; a dying one burns, and its wreck burns out.
void Effects::smoulder(const sim::Enemy& enemy, float seconds) {
    const bool wreck = enemy.action == sim::Action::Wreck;
    const auto left = [&](float time) {
        return wreck ? std::max(1 - enemy.actionTime / time, 0.0F) : 1;
    };
    const int puffs = due(18 * (kSmokesBelow - enemy.health / 2) * left(kWreckSmokeTime), seconds);
    const int flames = enemy.isAlive() ? 0 : due(20 * left(kWreckBurnTime), seconds);
    const int arcs = enemy.health < kArcsBelow ? due(2.5F * left(kWreckBurnTime), seconds) : 0;
    if (puffs + flames + arcs == 0) {
        return;
    }
    vec3 position = sim::middleOf(enemy) + random_.direction() * 0.16F;
    if (wreck) {
        position.y = enemy.position.y + 0.25F;
    }
    const Source source = sourceAt(position, kUp);
    emit(kDamageSmoke, source, puffs);
    emit(kFlames, source, flames);
    emit(kArcs, source, 7 * arcs, kElectric);
}

void Effects::showBolt(const sim::Bolt& bolt, float seconds, render::Frame& frame) {
    const bool slow = bolt.species == Species::Gull;
    const vec3 colour = boltColour(bolt.species);
    const float radius = slow ? 0.15F : 0.07F;
    const vec3 tail = bolt.velocity * (std::min(bolt.age, 0.04F) / 2 + 1e-4F);
    const auto add = [&](int lay, int cell, vec3 axis, float size, vec3 light) {
        batches_.tracers.push_back({.position = bolt.position - axis,
                                    .radius = size,
                                    .axis = axis,
                                    .colour = light,
                                    .opacity = 1,
                                    .lay = lay,
                                    .cell = cell});
    };
    add(kStretched, kDropCell, tail, radius, colour * 16.0F);
    add(kStretched, kStreakCell, tail * 0.4F, radius * 0.5F, (colour + 0.4F) * 20.0F);
    add(kBillboard, kGlowCell, vec3(0), radius * 3, colour * 6.0F);
    for (int mote = due(slow ? 70 : 40, seconds); mote > 0; --mote) {
        const float ago = std::min(seconds, bolt.age) * random_.unit();
        emit(kWake, {bolt.position - bolt.velocity * ago}, 1, colour);
    }
    frame.lights.push_back({bolt.position, 5, colour * (white_ * (slow ? 2.0F : 1.0F))});
}

// ---- A frame

void Effects::answer(const sim::Event& event, const sim::State& state, const Muzzle& muzzle) {
    switch (event.type) {
        case EventType::Shot:
            shoot(event, state.player, muzzle);
            break;
        case EventType::Impact:
        case EventType::MeleeHit:
            strike(event);
            break;
        case EventType::EnemyHit:
        case EventType::WeakPointHit:
            wound(event);
            break;
        case EventType::BoltImpact:
            burn(event);
            break;
        case EventType::EnemyKilled:
            emit(kArcs, sourceAt(sim::middleOf(state.enemies.at(event.index)), kUp), 36, kElectric);
            break;
        case EventType::Explosion:
            explode(event.position);
            break;
        case EventType::Splash:
            splash(sourceAt(event.position, kUp), 2.5F);
            break;
        case EventType::EnemyStep:
        case EventType::Footstep:
        case EventType::Land:
            if (const Pool* pool = world_.level.poolAt(event.position);
                pool != nullptr ||
                (std::abs(event.position.y - world_.level.ground.max.y) < 0.02F &&
                 ground_.isPuddle({event.position.x, event.position.z}))) {
                const float height = pool != nullptr ? pool->centre.y : event.position.y;
                Source source = sourceAt({event.position.x, height, event.position.z}, kUp);
                emit(kRipple, source, 2);
                source.scale = 0.6F;
                emit(kDroplets, source, static_cast<int>(10 * event.strength));
            }
            break;
        case EventType::RelayCut: {
            const Site& relay = world_.mission.relays.at(event.index);
            const vec3 facing = lookDirection(relay.yaw);
            const Source source = sourceAt(relay.position + facing * 0.8F + kUp * 1.5F, -facing);
            emit(kSparks, source, 50);
            emit(kArcs, source, 30, kElectric);
            emit(kDamageSmoke, source, 5);
            flash(source.position, kElectric * 6.0F, 7, 0.3F);
            break;
        }
        case EventType::Retry:
            clear();
            break;
        default:
            break;
    }
}

void Effects::clear() {
    lit_.clear();
    additive_.clear();
    shards_.clear();
    casings_.clear();
    tracers_ = {};
    flashes_ = {};
    batches_.holes.clear();
    holesMade_ = 0;
}

void Effects::age(float seconds) {
    const vec3 wind = world_.level.isIndoors(eye_) ? vec3(0) : breeze_;
    lit_.advance(seconds, wind);
    additive_.advance(seconds, wind);
    shards_.advance(seconds, world_);
    casings_.advance(seconds, world_);
    for (Tracer& tracer : tracers_) {
        tracer.flown += kTracerSpeed * seconds;
    }
    for (Flash& flash : flashes_) {
        sim::runDown(flash.left, seconds);
    }
    for (Piece& hole : batches_.holes) {
        sim::runDown(hole.heat, seconds);
    }
}

void Effects::gather(render::Frame& frame) {
    batches_.solids.clear();
    shards_.appendTo(batches_.solids);
    batches_.shardCount = static_cast<int>(batches_.solids.size());
    casings_.appendTo(batches_.solids);

    batches_.lit.clear();
    lit_.appendTo(batches_.lit);
    std::ranges::sort(batches_.lit, std::greater(), [&](const Sprite& sprite) {
        return glm::dot(sprite.position - eye_, sprite.position - eye_);
    });
    batches_.additive.clear();
    additive_.appendTo(batches_.additive);

    for (const Tracer& tracer : tracers_) {
        const float head = std::min(tracer.flown, tracer.range);
        const float tail = std::max(tracer.flown - kTracerLength, 0.0F);
        if (tail < head) {
            batches_.tracers.push_back(
                {.position = tracer.from + tracer.direction * ((head + tail) / 2),
                 .radius = kTracerRadius,
                 .axis = tracer.direction * ((head - tail) / 2),
                 .colour = kTracerColour,
                 .opacity = 1,
                 .lay = kStretched,
                 .cell = kDropCell});
        }
    }
    for (const Flash& flash : flashes_) {
        if (const float share = flash.left / flash.length; share > 0) {
            frame.lights.emplace_back(flash.light).colour *= share * share;
        }
    }
}

void Effects::advance(const Moment& moment, const Muzzle& muzzle, render::Frame& frame) {
    eye_ = frame.view.position;
    age(moment.seconds);
    for (const sim::Event& event : moment.events) {
        answer(event, moment.state, muzzle);
    }
    for (const sim::Enemy& enemy : moment.state.enemies) {
        if (enemy.exists() && enemy.health < kSmokesBelow) {
            smoulder(enemy, moment.seconds);
        }
    }
    batches_.tracers.clear();
    for (const sim::Bolt& bolt : moment.state.bolts) {
        if (bolt.id != 0) {
            showBolt(bolt, moment.seconds, frame);
        }
    }
    gather(frame);
}

}  // namespace salt::shooter::view::effects
