salt_library(USES baker/kinds/shared baker/kit/encoding)
