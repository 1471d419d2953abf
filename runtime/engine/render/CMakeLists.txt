salt_library(USES runtime/engine/assets LINKS PkgConfig::Epoxy SHOWS shaders/render)
salt_embed(salt_engine_render engine::render runtimeShaders shaders/render/*.glsl shaders/post/*.glsl
           shaders/effects/*.glsl shaders/ui/*.glsl shaders/sprites/*.glsl)
