salt_library(USES runtime/engine/audio runtime/engine/replay runtime/engine/text runtime/platform)
