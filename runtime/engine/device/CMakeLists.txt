# What it LINKS is private, so its users see no header of common/gl.
salt_library(USES common/math runtime/platform LINKS salt_gl PkgConfig::Epoxy)
