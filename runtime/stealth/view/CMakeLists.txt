salt_library(USES runtime/engine/render runtime/stealth/sim LINKS PkgConfig::Epoxy)
