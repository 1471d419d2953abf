salt_test(USES common/cache LINKS PkgConfig::Assimp)
add_dependencies(test_product saltbake saltplay)
