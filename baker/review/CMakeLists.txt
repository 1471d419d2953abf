salt_library(salt_review salt_canvas salt_geometry salt_sound salt_texture PkgConfig::Assimp
             PkgConfig::KissFft)
