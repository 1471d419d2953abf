salt_library(USES common/image LINKS ${ZSTD_ARCHIVE} PkgConfig::SndFile)
