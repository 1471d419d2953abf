salt_library(salt_cli
    salt_actor_models
    salt_backdrop
    salt_graph
    salt_ground
    salt_level
    salt_light
    salt_material
    salt_mission
    salt_review
    salt_props
    salt_sky
    salt_sound
    salt_sprite
    salt_texture
)
add_executable(saltbake main.cpp)
target_link_libraries(saltbake PRIVATE salt_cli)
