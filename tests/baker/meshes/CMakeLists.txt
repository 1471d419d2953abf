salt_test(meshes salt_props salt_review PkgConfig::Assimp)
