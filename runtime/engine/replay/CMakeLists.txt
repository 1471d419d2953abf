salt_library(USES common/math)
