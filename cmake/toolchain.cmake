set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    endif()
else()
    # Engines often turn these off for everything that they build.
    add_compile_options(-fexceptions -frtti)
endif()
# Both would hide from the store's key what is compiled: a parent's headers could stand in for a
# library's, and merged objects cannot be traced to their sources.
set_property(DIRECTORY PROPERTY INCLUDE_DIRECTORIES "")
set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Fused multiply-adds round differently, so contraction would make bytes depend on the CPU.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
                    -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # g++ 12 reports these falsely inside std::string and std::vector at -O2.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
else()
    # clang reports this inside libstdc++ 12's own std::stable_sort.
    add_compile_options(-Wno-deprecated-declarations)
endif()
if(SALT_WERROR)
    add_compile_options(-Werror)
endif()
add_link_options(-Wl,--as-needed)
