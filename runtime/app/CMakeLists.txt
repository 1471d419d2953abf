salt_library(
    USES runtime/engine/text runtime/platform runtime/shooter/view runtime/stealth/view
    LINKS PkgConfig::Sdl)
