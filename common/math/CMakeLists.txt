salt_library(USES common/core)
