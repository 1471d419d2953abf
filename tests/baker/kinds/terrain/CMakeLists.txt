salt_test(USES baker/library baker/targets/standard LINKS TBB::tbb)
add_dependencies(test_baker_kinds_terrain saltbake saltplay)
