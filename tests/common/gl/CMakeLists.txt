salt_test(USES common/gl LINKS PkgConfig::Epoxy)
