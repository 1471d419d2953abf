salt_library(USES baker/base)
