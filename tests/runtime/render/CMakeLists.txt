salt_test(render salt_render salt_light)
