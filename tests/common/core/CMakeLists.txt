salt_test(core)
