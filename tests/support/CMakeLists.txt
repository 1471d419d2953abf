file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(salt_test_support STATIC ${sources})
target_link_libraries(salt_test_support PUBLIC salt_image GTest::gtest PRIVATE PkgConfig::Epoxy)
salt_show_folders(salt_test_support tests)
target_precompile_headers(salt_test_support PRIVATE ${salt_usual_headers} <gtest/gtest.h>)
set_property(SOURCE support.cpp PROPERTY COMPILE_DEFINITIONS SALT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
             SALT_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_compile_options(salt_test_support PRIVATE -O0)
# It visits every pixel many times.
set_source_files_properties(likeness.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
