salt_test(fuzz salt_game salt_shader)
add_dependencies(test_fuzz saltbake saltplay)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzzer main.cpp readers.cpp)
    target_link_libraries(fuzzer PRIVATE salt_game salt_shader -fsanitize=fuzzer)
endif()
