salt_library(USES baker/import baker/pipeline/graph)
