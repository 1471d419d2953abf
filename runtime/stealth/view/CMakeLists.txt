salt_library(USES runtime/engine/game runtime/stealth/sim)
