salt_library(salt_actors salt_game salt_render)
