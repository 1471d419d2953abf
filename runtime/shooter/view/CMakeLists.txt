salt_library(
    USES runtime/engine/audio runtime/engine/render runtime/shooter/sim
    LINKS PkgConfig::Epoxy
    SHOWS shaders/effects shaders/render)
