salt_library(salt_sound salt_graph)
