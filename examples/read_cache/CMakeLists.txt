cmake_minimum_required(VERSION 3.25)
project(read_cache CXX)

find_package(Saltworks REQUIRED)
add_executable(read_cache read_cache.cpp)
target_link_libraries(read_cache PRIVATE Saltworks::cache)
