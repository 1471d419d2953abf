salt_library(USES baker/import baker/kinds/shared baker/kit/geometry)
