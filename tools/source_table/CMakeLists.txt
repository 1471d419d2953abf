add_executable(source_table main.cpp ${PROJECT_SOURCE_DIR}/baker/pipeline/graph/source_hash.cpp)
target_link_libraries(source_table PRIVATE salt_base)
# It cannot link the pipeline, which links the table that it writes.
salt_show_folders(source_table baker/pipeline/graph)
target_precompile_headers(source_table REUSE_FROM salt_usual_headers)
set_target_properties(source_table PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
