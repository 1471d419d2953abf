salt_add_subdirectories()

add_executable(saltplay app/main.cpp)
target_link_libraries(saltplay PRIVATE salt_app)
