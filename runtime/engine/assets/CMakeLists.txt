salt_library(USES common/cache common/gl LINKS PkgConfig::Epoxy)
