salt_library(salt_render salt_assets)
salt_embed(salt_render runtimeShaders shaders/render/*.glsl shaders/post/*.glsl
           shaders/effects/*.glsl shaders/ui/*.glsl
           shaders/sprites/*.glsl)
