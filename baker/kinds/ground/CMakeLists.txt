salt_library(USES baker/kinds/decals)
