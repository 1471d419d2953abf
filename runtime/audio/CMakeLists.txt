salt_library(salt_audio salt_game PkgConfig::KissFft)
