salt_library(USES runtime/engine/render LINKS PkgConfig::Epoxy SHOWS shaders/ui)
