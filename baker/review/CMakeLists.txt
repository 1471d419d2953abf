salt_library(USES baker/import baker/kinds/level baker/kinds/sky baker/kit/canvas baker/pipeline/delivery
             LINKS OpenSSL::Crypto PkgConfig::KissFft)
