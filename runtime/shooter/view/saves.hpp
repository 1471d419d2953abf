#pragma once

#include <optional>
#include <string>

#include "runtime/shooter/sim/state.hpp"
#include "runtime/shooter/sim/world.hpp"

namespace salt::shooter::view {

/// The file that keeps a world's last checkpoint between runs. No fault of it stops a game: each
/// is a warning.
class Saves {
  public:
    /// Keeps nothing.
    Saves() = default;
    /// `missionHash` is the SHA-256 of the cache's mission.json.
    Saves(const sim::World& world, const std::string& missionHash);

    const std::optional<sim::Checkpoint>& saved() const { return saved_; }
    /// With no checkpoint, it removes the file.
    void keep(const std::optional<sim::Checkpoint>& checkpoint);

  private:
    std::string file_;  ///< empty where none is kept
    std::optional<sim::Checkpoint> saved_;
};

}  // namespace salt::shooter::view
