salt_library(salt_mission salt_graph)
