salt_test(USES baker/import baker/kit/encoding LINKS PkgConfig::SndFile)
add_dependencies(test_baker_import saltbake)
