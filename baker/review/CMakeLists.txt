salt_library(USES baker/import baker/kit/canvas baker/pipeline/graph
             LINKS OpenSSL::Crypto PkgConfig::KissFft)
