salt_test(USES runtime/app LINKS PkgConfig::Epoxy PkgConfig::Sdl)
add_dependencies(test_runtime_app saltbake saltplay)
