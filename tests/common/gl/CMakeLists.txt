salt_test(gl)
