salt_test(USES common/gl runtime/stealth/view LINKS PkgConfig::Epoxy)
add_dependencies(test_runtime_stealth saltbake saltplay)
