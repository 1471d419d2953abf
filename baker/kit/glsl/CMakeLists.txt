salt_library(USES baker/base common/gl LINKS PkgConfig::Epoxy)
