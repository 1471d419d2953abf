salt_library(USES common/core LINKS PkgConfig::Epoxy)
