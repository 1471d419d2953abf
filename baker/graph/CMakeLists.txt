salt_library(salt_graph salt_recipe salt_store TBB::tbb)

file(GLOB_RECURSE code CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/baker/*.?pp
     ${PROJECT_SOURCE_DIR}/common/*.?pp)
set(libraries "assimp ${Assimp_VERSION}, glm ${glm_VERSION}, kissfft ${KissFft_VERSION}"
              "meshoptimizer ${meshoptimizer_VERSION}, sndfile ${SndFile_VERSION}"
              "stb ${Stb_VERSION}, zstd ${Zstd_VERSION}")
list(JOIN libraries ", " libraries)
add_custom_command(
    OUTPUT source_table.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLIBRARIES=${libraries}
            -DOUTPUT=source_table.cpp -P ${PROJECT_SOURCE_DIR}/cmake/hash_sources.cmake
    DEPENDS ${code} ${PROJECT_SOURCE_DIR}/cmake/hash_sources.cmake
    VERBATIM)
target_sources(salt_graph PRIVATE source_table.cpp)
