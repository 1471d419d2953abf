salt_library(USES baker/kinds/all)

# Props only list parts, and the kit does the work: optimising them harder just slows the build.
file(GLOB props props/*.cpp actors/*.cpp scenery/*.cpp)
set_source_files_properties(${props} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
