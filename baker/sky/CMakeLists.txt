salt_library(salt_sky salt_graph salt_shader)
