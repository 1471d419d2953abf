#pragma once

#include "baker/base/params.hpp"

namespace salt::kinds::level {

/// [level.trigger.NAME].
Param triggerParam();

/// Makes a list of each single value in a written [level] that stands for one.
void spellOutTriggers(Value& level);

}  // namespace salt::kinds::level
