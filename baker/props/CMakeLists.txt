salt_library(salt_props salt_geometry salt_graph PkgConfig::Assimp)
# Props only list parts, and the kit does the work: optimising them harder just slows the build.
target_compile_options(salt_props PRIVATE $<$<CONFIG:Release>:-O1>)
