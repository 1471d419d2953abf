# What it LINKS is private, so its users see no header of common/gl.
salt_library(USES common/image runtime/platform LINKS salt_gl PkgConfig::Epoxy)
salt_embed(salt_engine_device engine::device runtimeShaders shaders/render/*.glsl
           shaders/post/*.glsl shaders/effects/*.glsl shaders/ui/*.glsl shaders/sprites/*.glsl)
