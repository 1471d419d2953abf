salt_test(platform salt_audio salt_platform)
add_dependencies(test_platform saltbake saltplay)
