salt_library(USES baker/kit/geometry LINKS PkgConfig::Assimp)
