salt_library(USES common/core common/math LINKS PkgConfig::Sdl)
