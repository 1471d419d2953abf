salt_test(pictures salt_platform salt_sprites)
add_dependencies(test_pictures saltbake saltplay)
