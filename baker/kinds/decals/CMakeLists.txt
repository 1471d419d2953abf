salt_library(USES baker/kinds/shared baker/kit/canvas baker/kit/encoding)
