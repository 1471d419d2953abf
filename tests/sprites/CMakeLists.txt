salt_test(sprites salt_sprite salt_sprites)
add_dependencies(test_sprites saltbake saltplay)
