salt_test(USES baker/library)
add_dependencies(test_baker_kit saltbake)
