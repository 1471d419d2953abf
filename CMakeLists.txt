cmake_minimum_required(VERSION 3.25)
project(saltworks LANGUAGES CXX
        DESCRIPTION "A reproducible asset baker, and a game that plays what it bakes")
# Given to project(), it would become the version of a parent project that states none.
set(salt_version 0.1.0)

option(SALT_TESTS "Build the tests and benchmarks" OFF)
option(SALT_WERROR "Treat compiler warnings as errors" OFF)
option(SALT_BAKER "Give a parent project the baker as well as the cache's reader" ON)
if(PROJECT_IS_TOP_LEVEL)
    set(SALT_BAKER ON)
endif()

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
if(SALT_BAKER)
    include(cmake/key.cmake)
endif()
include(cmake/layers.cmake)
include(cmake/targets.cmake)

add_subdirectory(common)
include(cmake/reader.cmake)

if(SALT_BAKER)
    add_subdirectory(tools/source_table)
    add_subdirectory(baker)
    include(cmake/SaltworksBake.cmake)
endif()

# A parent project gets what the installed package gives, and builds only what it uses of that.
if(NOT PROJECT_IS_TOP_LEVEL)
    set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
    return()
endif()

add_subdirectory(runtime)

if(SALT_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
    include(cmake/one_definition.cmake)
endif()

include(cmake/packaging.cmake)
