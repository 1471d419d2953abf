add_executable(source_table main.cpp ${PROJECT_SOURCE_DIR}/baker/graph/source_hash.cpp)
target_link_libraries(source_table PRIVATE salt_common)
target_precompile_headers(source_table REUSE_FROM salt_common)
set_target_properties(source_table PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
