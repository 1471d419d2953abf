salt_library(salt_shader salt_graph)
