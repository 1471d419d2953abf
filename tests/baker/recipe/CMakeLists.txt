salt_test(recipe salt_cli)
