salt_library(USES common/image LINKS PkgConfig::Stb)
