salt_library(USES runtime/engine/assets SHOWS shaders/render)
