salt_library(USES common/math LINKS PkgConfig::Stb)
