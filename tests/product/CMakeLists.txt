salt_test(product PkgConfig::Assimp)
add_dependencies(test_product saltbake saltplay)
