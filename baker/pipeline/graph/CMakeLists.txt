salt_library(USES baker/pipeline/recipe baker/pipeline/store LINKS TBB::tbb)
target_link_libraries(salt_pipeline_graph PRIVATE salt_source_table)
