salt_library(USES common/cache runtime/engine/device)
