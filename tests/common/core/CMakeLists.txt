salt_test(USES baker/base common/cache)
