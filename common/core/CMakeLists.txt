salt_library(LINKS OpenSSL::Crypto PkgConfig::XxHash cxxopts::cxxopts nlohmann_json::nlohmann_json)
target_link_libraries(salt_core PUBLIC fmt::fmt glm::glm Threads::Threads)
target_compile_definitions(salt_core PUBLIC SALT_VERSION="${salt_version}")
