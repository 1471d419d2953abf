salt_library(salt_ui salt_game salt_render PkgConfig::Sdl)
