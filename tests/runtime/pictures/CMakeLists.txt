salt_test(USES common/gl runtime/app LINKS PkgConfig::Epoxy)
add_dependencies(test_runtime_pictures saltbake saltplay)
