salt_library(USES baker/base LINKS PkgConfig::Stb)
