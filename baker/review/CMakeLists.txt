salt_library(
    USES baker/kit/canvas baker/kit/geometry baker/kit/synthesis baker/pipeline/graph
    LINKS OpenSSL::Crypto PkgConfig::Assimp PkgConfig::KissFft PkgConfig::SndFile PkgConfig::Stb)
