salt_library(
    USES runtime/engine/game runtime/shooter/sim
    SHOWS shaders/effects shaders/render)
