salt_library(salt_store salt_common PkgConfig::Curl)
