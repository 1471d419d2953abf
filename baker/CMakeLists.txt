salt_add_subdirectories()

add_executable(saltbake cli/main.cpp)
add_executable(Saltworks::saltbake ALIAS saltbake)
target_link_libraries(saltbake PRIVATE salt_cli)
salt_key_sources(saltbake)
