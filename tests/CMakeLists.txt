find_package(GTest REQUIRED)
include(GoogleTest)

# salt_test(NAME LIBRARY...): a GoogleTest program of the .cpp files in the current folder. Its
# cases carry the label NAME, for `ctest -L NAME`.
function(salt_test name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_executable(test_${name} ${sources})
    target_link_libraries(test_${name} PRIVATE salt_test_support GTest::gtest_main ${ARGN})
    # Tests spend their time in the libraries; optimising them would only slow the build.
    target_compile_options(test_${name} PRIVATE -O0)
    target_precompile_headers(test_${name} REUSE_FROM salt_test_support)
    set_target_properties(test_${name} PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES LABELS ${name} TIMEOUT 900)
endfunction()

# First, since the others reuse its precompiled headers.
add_subdirectory(support)
file(GLOB_RECURSE lists CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER lists EXCLUDE REGEX "/node_modules/|/support/CMakeLists.txt$")
list(REMOVE_ITEM lists ${CMAKE_CURRENT_LIST_FILE})
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
