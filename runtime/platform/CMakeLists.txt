salt_library(salt_platform salt_actors salt_audio salt_effects salt_game salt_render salt_ui
             PkgConfig::Sdl)

add_executable(saltplay main.cpp)
target_link_libraries(saltplay PRIVATE salt_platform)
