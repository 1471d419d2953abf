salt_library(USES common/cache LINKS PkgConfig::Curl)
