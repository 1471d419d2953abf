salt_library(salt_game salt_common salt_replay)
