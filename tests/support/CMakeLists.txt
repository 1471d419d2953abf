salt_library(salt_test_support salt_common GTest::gtest)
set_property(SOURCE support.cpp PROPERTY COMPILE_DEFINITIONS SALT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
             SALT_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_compile_options(salt_test_support PRIVATE -O0)
# It visits every pixel many times.
set_source_files_properties(likeness.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
