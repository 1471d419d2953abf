salt_test(USES runtime/shooter/sim)
add_dependencies(test_runtime_engine_replay saltbake saltplay)
