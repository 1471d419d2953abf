salt_test(replay salt_game)
add_dependencies(test_replay saltbake saltplay)
