salt_library(salt_common fmt::fmt glm::glm Threads::Threads OpenSSL::Crypto PkgConfig::XxHash
             PkgConfig::Epoxy PkgConfig::Stb PkgConfig::SndFile nlohmann_json::nlohmann_json
             tomlplusplus::tomlplusplus cxxopts::cxxopts ${ZSTD_ARCHIVE})
target_compile_definitions(salt_common PUBLIC SALT_VERSION="${PROJECT_VERSION}")
