salt_test()
