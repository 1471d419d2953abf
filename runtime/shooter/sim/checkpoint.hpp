#pragma once

#include "common/core/value.hpp"
#include "runtime/shooter/sim/state.hpp"

// A checkpoint as it is stored: in a file of its own, and as the start of a replay.
namespace salt::shooter::sim {

Value toValue(const Checkpoint& checkpoint);
Checkpoint readCheckpoint(const Value& value);

}  // namespace salt::shooter::sim
