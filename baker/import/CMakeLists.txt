salt_library(USES baker/kit/geometry baker/kit/synthesis
             LINKS PkgConfig::Assimp PkgConfig::SndFile PkgConfig::Stb ZLIB::ZLIB)
