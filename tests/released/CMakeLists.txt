salt_test(USES runtime/app)
add_dependencies(test_released saltbake saltplay)
