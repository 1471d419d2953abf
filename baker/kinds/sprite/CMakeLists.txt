salt_library(USES baker/kinds/shared baker/kit/encoding baker/kit/geometry)
