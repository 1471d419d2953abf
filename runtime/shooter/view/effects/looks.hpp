#pragma once

#include "runtime/shooter/view/effects/particles.hpp"

// Every kind of particle. Emitted colours are in whites: see shaders/effects/shared.glsl.
namespace salt::shooter::view::effects {

// The cells of the additive atlas.
constexpr int kGlowCell = 0;
constexpr int kStreakCell = 1;
constexpr int kRingCell = 3;
constexpr int kFireCell = 4;
constexpr int kDropCell = 5;
constexpr int kGlintCell = 7;

// ---- What a bullet raises

constexpr Look kDust{.lit = true,
                     .life = {0.7F, 1.5F},
                     .speed = {0.4F, 2.4F},
                     .scatter = 0.6F,
                     .radius = {0.08F, 0.15F},
                     .growth = 4.5F,
                     .drag = 5,
                     .gravity = 0.03F,
                     .turbulence = 0.8F,
                     .opacity = 0.85F};
constexpr Look kDustJet{.lit = true,
                        .lay = kStretched,
                        .life = {0.16F, 0.32F},
                        .speed = {4, 8},
                        .scatter = 0.3F,
                        .radius = {0.05F, 0.08F},
                        .growth = 2.6F,
                        .stretch = 0.12F,
                        .drag = 9,
                        .opacity = 1.4F};
constexpr Look kGrit{.lit = true,
                     .lay = kStretched,
                     .life = {0.4F, 0.9F},
                     .speed = {2, 6},
                     .scatter = 0.7F,
                     .radius = {0.006F, 0.012F},
                     .stretch = 0.012F,
                     .gravity = 1,
                     .bounce = 0.3F,
                     .colour = vec3(0.4F)};
constexpr Look kSparks{.lay = kStretched,
                       .cell = kDropCell,
                       .life = {0.2F, 0.75F},
                       .speed = {1, 9},
                       .scatter = 0.95F,
                       .radius = {0.005F, 0.011F},
                       .stretch = 0.035F,
                       .drag = 1.6F,
                       .gravity = 0.9F,
                       .bounce = 0.4F,
                       .colour = {22, 10, 2.8F},
                       .cooling = {0.35F, 0.12F, 0.03F}};
constexpr Look kGlint{
    .cell = kGlintCell, .life = {0.05F, 0.08F}, .radius = {0.13F, 0.2F}, .colour = {14, 9, 4.5F}};
constexpr Look kSplashColumn{.lit = true,
                             .lay = kStretched,
                             .life = {0.3F, 0.55F},
                             .speed = {1.6F, 4.4F},
                             .scatter = 0.14F,
                             .radius = {0.025F, 0.05F},
                             .growth = 2.4F,
                             .stretch = 0.16F,
                             .gravity = 1,
                             .colour = vec3(1.1F),
                             .opacity = 1.1F};
constexpr Look kDroplets{.lit = true,
                         .lay = kStretched,
                         .life = {0.35F, 0.7F},
                         .speed = {1.4F, 3.8F},
                         .scatter = 0.6F,
                         .radius = {0.008F, 0.016F},
                         .stretch = 0.025F,
                         .gravity = 1,
                         .colour = vec3(1.6F)};
constexpr Look kRipple{.lay = kLying,
                       .cell = kRingCell,
                       .life = {0.45F, 1.1F},
                       .radius = {0.025F, 0.08F},
                       .growth = 8,
                       .colour = {0.035F, 0.038F, 0.045F}};

// ---- The rifle

constexpr Look kGunSmoke{.lit = true,
                         .life = {0.35F, 0.8F},
                         .speed = {0.8F, 3},
                         .scatter = 0.25F,
                         .radius = {0.03F, 0.05F},
                         .growth = 4.5F,
                         .drag = 5,
                         .gravity = -0.12F,
                         .turbulence = 1.5F,
                         .colour = vec3(0.6F),
                         .opacity = 0.13F};

// ---- The machines. These three take the colour of what made them.

constexpr Look kArcs{.lay = kStretched,
                     .cell = kDropCell,
                     .life = {0.12F, 0.45F},
                     .speed = {2, 8},
                     .scatter = 1.1F,
                     .radius = {0.006F, 0.012F},
                     .stretch = 0.035F,
                     .drag = 3,
                     .gravity = 0.5F,
                     .bounce = 0.4F,
                     .colour = vec3(18)};
constexpr Look kFlare{.cell = kGlowCell,
                      .life = {0.1F, 0.16F},
                      .radius = {0.35F, 0.45F},
                      .growth = 1.4F,
                      .colour = vec3(5)};
constexpr Look kWake{.cell = kGlowCell,
                     .life = {0.15F, 0.45F},
                     .speed = {0.1F, 0.7F},
                     .scatter = 9,
                     .radius = {0.04F, 0.09F},
                     .growth = 0.4F,
                     .colour = vec3(8)};

constexpr Look kDamageSmoke{.lit = true,
                            .life = {0.9F, 1.7F},
                            .speed = {0.3F, 0.9F},
                            .scatter = 0.5F,
                            .radius = {0.09F, 0.14F},
                            .growth = 4,
                            .drag = 2,
                            .gravity = -0.18F,
                            .turbulence = 1.4F,
                            .colour = vec3(0.1F),
                            .opacity = 0.9F};
constexpr Look kFlames{.lit = true,
                       .life = {1.5F, 2.8F},
                       .speed = {0.4F, 1.2F},
                       .scatter = 0.7F,
                       .radius = {0.11F, 0.19F},
                       .growth = 4.2F,
                       .drag = 2,
                       .gravity = -0.3F,
                       .turbulence = 2.2F,
                       .colour = vec3(0.035F),
                       .opacity = 1.3F,
                       .burnTime = 0.7F};

// ---- An explosion

constexpr Look kBlastFlash{
    .cell = kGlowCell, .life = {0.1F, 0.1F}, .radius = {2.6F, 2.6F}, .colour = {8, 4.5F, 2}};
constexpr Look kFireball{.lit = true,
                         .life = {1.5F, 3.6F},
                         .speed = {2, 9},
                         .scatter = 2.5F,
                         .radius = {0.36F, 0.6F},
                         .growth = 2.9F,
                         .drag = 6,
                         .gravity = -0.55F,
                         .turbulence = 4,
                         .colour = vec3(0.035F),
                         .opacity = 2.2F,
                         .burnTime = 0.8F};
constexpr Look kSoot{.lit = true,
                     .life = {2.2F, 4.2F},
                     .speed = {7, 12},
                     .scatter = 1.6F,
                     .radius = {0.25F, 0.42F},
                     .growth = 3.4F,
                     .drag = 6,
                     .gravity = -0.35F,
                     .turbulence = 3,
                     .colour = vec3(0.04F),
                     .opacity = 1.3F,
                     .burnTime = 0.3F};
constexpr Look kFireTongues{.cell = kFireCell,
                            .life = {0.2F, 0.42F},
                            .speed = {4, 11},
                            .scatter = 2,
                            .radius = {0.3F, 0.55F},
                            .growth = 1.9F,
                            .drag = 7,
                            .gravity = -0.4F,
                            .colour = {9, 3.6F, 0.8F},
                            .cooling = {0.4F, 0.15F, 0.05F}};
constexpr Look kShrapnel{.lay = kStretched,
                         .cell = kDropCell,
                         .life = {0.4F, 1.4F},
                         .speed = {6, 20},
                         .scatter = 1.8F,
                         .radius = {0.012F, 0.026F},
                         .stretch = 0.045F,
                         .drag = 1.5F,
                         .gravity = 0.9F,
                         .bounce = 0.35F,
                         .colour = {34, 16, 4},
                         .cooling = {0.3F, 0.09F, 0.02F}};
constexpr Look kEmbers{.cell = kGlowCell,
                       .life = {1.2F, 3},
                       .speed = {1, 7},
                       .scatter = 1.4F,
                       .radius = {0.02F, 0.045F},
                       .drag = 2.4F,
                       .gravity = 0.06F,
                       .turbulence = 5,
                       .colour = {26, 8, 1.4F},
                       .cooling = {0.5F, 0.25F, 0.1F}};
constexpr Look kShockRing{.lay = kLying,
                          .cell = kRingCell,
                          .life = {0.3F, 0.3F},
                          .radius = {0.8F, 0.8F},
                          .growth = 6,
                          .colour = {0.4F, 0.27F, 0.17F}};
constexpr Look kGroundSpray{.lit = true,
                            .life = {0.7F, 1.3F},
                            .speed = {8, 12},
                            .scatter = 0.1F,
                            .radius = {0.2F, 0.3F},
                            .growth = 3,
                            .drag = 4,
                            .colour = vec3(0.4F),
                            .opacity = 0.3F};

}  // namespace salt::shooter::view::effects
