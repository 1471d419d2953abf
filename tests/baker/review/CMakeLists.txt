salt_test(USES baker/export baker/review LINKS PkgConfig::Assimp)
add_dependencies(test_baker_review saltbake)
