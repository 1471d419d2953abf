salt_test(USES common/gl runtime/engine/device LINKS PkgConfig::Epoxy)
