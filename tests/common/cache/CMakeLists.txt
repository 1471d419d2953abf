salt_test(USES common/cache)
