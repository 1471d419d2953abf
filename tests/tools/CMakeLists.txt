salt_test(tools)
