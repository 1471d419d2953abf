find_package(benchmark REQUIRED)

# salt_benchmark(NAME LIBRARY...): NAME.cpp as build/bin/bench_NAME, which `./run bench` runs.
function(salt_benchmark name)
    add_executable(bench_${name} EXCLUDE_FROM_ALL ${name}.cpp)
    target_link_libraries(bench_${name} PRIVATE benchmark::benchmark_main ${ARGN})
    add_dependencies(benchmarks bench_${name})
endfunction()

add_custom_target(benchmarks DEPENDS saltbake saltplay)

salt_benchmark(mixer salt_engine_audio)

salt_benchmark(sprite_shadows salt_stealth_view)
target_compile_definitions(bench_sprite_shadows PRIVATE SALT_BUILD_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(bench_sprite_shadows saltbake)
