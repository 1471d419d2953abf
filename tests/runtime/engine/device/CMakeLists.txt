salt_test(USES common/gl runtime/engine/render LINKS PkgConfig::Epoxy)
