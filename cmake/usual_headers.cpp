// Only here so that a target can own the precompiled headers; see targets.cmake.
