find_package(GTest REQUIRED)
include(GoogleTest)

# salt_test([USES FOLDER...] [LINKS LIBRARY...]): a GoogleTest program of the .cpp files in the
# current folder. Its cases carry the folder's path as their label, for `ctest -L baker/kit`.
function(salt_test)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "USES;LINKS")
    file(RELATIVE_PATH label ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
    string(REPLACE "/" "_" name ${label})
    salt_targets_of(uses ${arg_USES})
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_executable(test_${name} ${sources})
    target_link_libraries(test_${name} PRIVATE salt_test_support GTest::gtest_main ${uses}
                          ${arg_LINKS})
    # Tests spend their time in the libraries; optimising them would only slow the build.
    target_compile_options(test_${name} PRIVATE -O0)
    target_precompile_headers(test_${name} REUSE_FROM salt_test_support)
    set_target_properties(test_${name} PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES LABELS ${label} TIMEOUT 900)
endfunction()

# First, since the others reuse its precompiled headers.
add_subdirectory(support)
salt_add_subdirectories()
