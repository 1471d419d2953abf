salt_test(desktop)
add_dependencies(test_desktop saltbake saltplay mock_display)
