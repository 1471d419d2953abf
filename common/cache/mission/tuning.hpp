#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

// The numbers that set how the game feels, with their defaults. They are in the recipe's units:
// metres, seconds, degrees, and hit points of which the player has 100. mission.cpp says what each
// one means.
namespace salt::inline cache {

enum class Difficulty : std::uint8_t { Easy, Normal, Hard };

/// In the order of the enumeration.
const std::vector<std::string>& difficultyNames();

struct PlayerTuning {
    float walkSpeed = 4.2F;
    float sprintSpeed = 6.6F;
    float crouchSpeed = 2.1F;
    float healDelay = 3.5F;
    float healRate = 25;
    float fallDamage = 14;
    float seaDamage = 15;
    float cutTime = 4;
};

struct RifleTuning {
    float damage = 20;
    float weakPointFactor = 2.2F;
    float roundsPerMinute = 660;
    float magazine = 30;
    float startingReserve = 150;
    float mostReserve = 270;
    float salvage = 12;
    float reloadTime = 1.9F;
    float emptyReloadTime = 2.5F;
    float hipSpread = 1.3F;
    float aimedSpread = 0.12F;
    float bloom = 0.3F;
    float recoil = 0.55F;
    float meleeDamage = 90;
};

struct EnemyTuning {
    float health = 0;
    float speed = 0;
    float sight = 0;
    float range = 0;
    float warning = 0;
    float burst = 0;
    float rest = 0;
    float boltSpeed = 0;
    float boltDamage = 0;
    float spread = 0;
    float ramDamage = 0;
};

struct DifficultyTuning {
    float damage = 1;
    float enemyHealth = 1;
    float warning = 1;
    float attackers = 3;
};

struct Tuning {
    PlayerTuning player;
    RifleTuning rifle;
    EnemyTuning hound{.health = 260,
                      .speed = 5,
                      .sight = 30,
                      .range = 15,
                      .warning = 0.7F,
                      .burst = 4,
                      .rest = 1.8F,
                      .boltSpeed = 48,
                      .boltDamage = 4.5F,
                      .spread = 2.2F,
                      .ramDamage = 20};
    EnemyTuning gull{.health = 130,
                     .speed = 6,
                     .sight = 36,
                     .range = 13,
                     .warning = 0.8F,
                     .burst = 2,
                     .rest = 2.4F,
                     .boltSpeed = 19,
                     .boltDamage = 9,
                     .spread = 0.8F};
    std::array<DifficultyTuning, 3> difficulties{{
        {.damage = 0.5F, .enemyHealth = 0.8F, .warning = 1.3F, .attackers = 2},
        {},
        {.damage = 1.5F, .enemyHealth = 1.15F, .warning = 0.8F, .attackers = 4},
    }};
};

/// One number of a Tuning, as a recipe knows it.
struct Dial {
    const char* name = "";
    float* value = nullptr;
    float min = 0;
    float max = 0;
    const char* help = "";
    bool whole = false;
};

struct DialGroup {
    std::string name;
    std::string help;
    std::vector<Dial> dials;
};

/// Every number in `tuning`. The baker's schema and the runtime's reader both come from this.
std::vector<DialGroup> dialsOf(Tuning& tuning);

}  // namespace salt::inline cache
