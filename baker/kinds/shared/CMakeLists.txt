salt_library(USES baker/kit/glsl baker/pipeline/graph)
