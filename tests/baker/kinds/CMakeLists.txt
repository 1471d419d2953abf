salt_test(USES baker/library baker/review)
add_dependencies(test_baker_kinds saltbake)
