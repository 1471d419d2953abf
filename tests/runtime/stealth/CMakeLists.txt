salt_test(USES runtime/stealth/view)
add_dependencies(test_runtime_stealth saltbake saltplay)
