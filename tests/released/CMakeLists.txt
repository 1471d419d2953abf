salt_test(released salt_game salt_ui)
add_dependencies(test_released saltbake saltplay)
