salt_library(USES baker/kinds/ambience baker/kinds/shared baker/kit/geometry baker/kit/lua)
