salt_library(USES baker/kinds/shared baker/kinds/sky baker/kit/geometry)
