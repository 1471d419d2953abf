# Nearly every source includes these, and parsing them once takes a third off the build.
set(salt_usual_headers <algorithm> <array> <cmath> <functional> <map> <memory> <optional> <set>
    <span> <stdexcept> <string> <vector> <fmt/core.h> <glm/common.hpp> <glm/geometric.hpp>
    <glm/mat3x3.hpp> <glm/mat4x4.hpp>)
# SDL defines this for its users, and a precompiled header must see the same.
if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    add_compile_definitions(_REENTRANT)
endif()

# salt_library(NAME LIBRARY...): a static library of every .cpp under the current folder, except
# a program's main.cpp.
function(salt_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${name} STATIC ${sources})
    set_property(GLOBAL APPEND PROPERTY SALT_LIBRARIES ${name})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(${name} PUBLIC ${ARGN})
    if(name STREQUAL "salt_common")
        target_precompile_headers(${name} PRIVATE ${salt_usual_headers})
    elseif(name STREQUAL "salt_test_support")
        target_precompile_headers(${name} PRIVATE ${salt_usual_headers} <gtest/gtest.h>)
    else()
        target_precompile_headers(${name} REUSE_FROM salt_common)
    endif()
endfunction()

# Adds each folder below the current one that has a CMakeLists.txt.
function(salt_add_subdirectories)
    file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# salt_embed(TARGET FUNCTION GLOB...): defines `EmbeddedFiles salt::FUNCTION()`. A file of the
# project is named by its path from the root; a font of the system, as fonts/<its name>.
function(salt_embed target function)
    set(globs ${ARGN})
    list(TRANSFORM globs PREPEND ${PROJECT_SOURCE_DIR}/ REGEX "^[^/]")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${globs})
    set(data "")
    set(rows "")
    foreach(file IN LISTS files)
        file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${file})
        string(REGEX REPLACE "^\\.\\./.*/" "fonts/" name ${name})
        string(MAKE_C_IDENTIFIER ${function}_${name} symbol)
        string(APPEND data
               "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${file}\"\n"
               "${symbol}_end: .popsection)\");\n"
               "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
        string(APPEND rows "        {\"${name}\", {${symbol}, ${symbol}_end}},\n")
    endforeach()
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in ${output} @ONLY)
    # A compiler cache need not see what .incbin reads, but does see a header of the files' hashes.
    set(hashes ${CMAKE_CURRENT_BINARY_DIR}/${function}_hashes.hpp)
    add_custom_command(OUTPUT ${hashes} COMMAND sha256sum ${files} | sed "s,^,// ," > ${hashes}
                       DEPENDS ${files} VERBATIM)
    target_sources(${target} PRIVATE ${output} ${hashes})
endfunction()
