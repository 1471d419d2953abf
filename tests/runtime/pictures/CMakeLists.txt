salt_test(USES runtime/app LINKS PkgConfig::Epoxy)
add_dependencies(test_runtime_pictures saltbake saltplay)
