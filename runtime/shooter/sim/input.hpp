#pragma once

#include <cstdint>

#include "common/math/vectors.hpp"

namespace salt::shooter::sim {

enum class Button : std::uint8_t {
    Jump,
    Sprint,
    Crouch,
    Fire,
    Aim,
    Reload,
    Melee,
    Use,
    Retry,  ///< goes back to the last checkpoint, dead or alive; a menu presses it
};

class Buttons {
  public:
    Buttons() = default;
    explicit Buttons(std::uint16_t bits) : bits_(bits) {}

    bool has(Button button) const { return (bits_ & bit(button)) != 0; }
    void set(Button button, bool down = true) {
        bits_ = static_cast<std::uint16_t>(down ? bits_ | bit(button) : bits_ & ~bit(button));
    }
    std::uint16_t bits() const { return bits_; }

    bool operator==(const Buttons&) const = default;

  private:
    static int bit(Button button) { return 1 << static_cast<int>(button); }

    std::uint16_t bits_ = 0;
};

/// All that a player does in one tick.
struct Input {
    vec2 move{0};  ///< x to the right, y forward; longer than 1 counts as 1
    vec2 turn{0};  ///< radians added to yaw (x, to the left) and to pitch (y, up)
    Buttons buttons;

    bool operator==(const Input&) const = default;
};

}  // namespace salt::shooter::sim
