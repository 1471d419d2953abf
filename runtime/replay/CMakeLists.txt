salt_library(salt_replay salt_common)
