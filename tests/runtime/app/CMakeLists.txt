salt_test(USES common/gl runtime/app LINKS PkgConfig::Epoxy PkgConfig::Sdl)
add_dependencies(test_runtime_app saltbake saltplay)
