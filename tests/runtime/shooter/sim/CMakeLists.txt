salt_test(USES baker/kinds/level runtime/shooter/sim)
