salt_library(USES common/cache LINKS meshoptimizer::meshoptimizer)
