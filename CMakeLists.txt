cmake_minimum_required(VERSION 3.25)
project(saltworks VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A reproducible asset baker, and a game that plays what it bakes")

option(SALT_TESTS "Build the tests and benchmarks" OFF)
option(SALT_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/key.cmake)
include(cmake/layers.cmake)
include(cmake/targets.cmake)

add_subdirectory(common)
add_subdirectory(tools/source_table)
add_subdirectory(baker)
add_subdirectory(runtime)

if(SALT_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
    include(cmake/one_definition.cmake)
endif()

include(cmake/packaging.cmake)
