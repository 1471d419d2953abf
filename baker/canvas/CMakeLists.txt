salt_library(salt_canvas salt_graph)
