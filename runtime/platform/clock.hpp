#pragma once

namespace salt::platform {

/// Seconds on a clock that started with the machine, as a process's start time does.
double now();

}  // namespace salt::platform
