salt_library(USES baker/kinds/shared)
