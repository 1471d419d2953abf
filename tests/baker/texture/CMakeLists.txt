salt_test(texture salt_review salt_texture)
