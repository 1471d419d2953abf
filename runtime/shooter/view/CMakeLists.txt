salt_library(
    USES runtime/engine/game runtime/shooter/sim
    LINKS PkgConfig::Epoxy
    SHOWS shaders/effects shaders/render)
