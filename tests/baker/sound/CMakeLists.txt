salt_test(sound salt_sound)
add_dependencies(test_sound saltbake)
