salt_test(decals salt_ground)
add_dependencies(test_decals saltbake)
