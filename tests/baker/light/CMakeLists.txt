salt_test(light salt_light)
