salt_test(level salt_level salt_backdrop)
