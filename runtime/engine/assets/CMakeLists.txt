salt_library(USES common/cache common/gl runtime/engine/device LINKS PkgConfig::Epoxy)
