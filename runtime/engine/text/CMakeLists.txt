salt_library(USES runtime/engine/render SHOWS shaders/ui)
