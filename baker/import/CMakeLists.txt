salt_library(USES baker/kit/geometry baker/kit/synthesis
             LINKS meshoptimizer::meshoptimizer PkgConfig::Assimp PkgConfig::SndFile PkgConfig::Stb ZLIB::ZLIB)
