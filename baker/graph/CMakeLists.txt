salt_library(salt_graph salt_recipe salt_store salt_source_table TBB::tbb)
