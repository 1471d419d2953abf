salt_test(game salt_game salt_level)
