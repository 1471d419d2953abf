salt_library(salt_light salt_geometry salt_sky)
