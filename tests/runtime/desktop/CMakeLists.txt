salt_test(desktop salt_platform)
add_dependencies(test_desktop saltbake saltplay mock_display)
