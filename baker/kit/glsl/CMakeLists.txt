salt_library(USES baker/base baker/kit/encoding common/gl LINKS PkgConfig::Epoxy)
