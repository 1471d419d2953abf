salt_library(USES common/gl common/math LINKS PkgConfig::Epoxy PkgConfig::Sdl)
