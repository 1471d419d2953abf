salt_library(salt_game salt_common)
