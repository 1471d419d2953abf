salt_library(USES baker/kinds/sky baker/kit/geometry)
