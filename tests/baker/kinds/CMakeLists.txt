salt_test(USES baker/export baker/library baker/review LINKS PkgConfig::Assimp)
add_dependencies(test_baker_kinds saltbake)
