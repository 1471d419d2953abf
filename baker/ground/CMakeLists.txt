salt_library(salt_ground salt_decals)
