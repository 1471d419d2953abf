# Nearly every source includes these, and parsing them once takes a third off the build.
set(salt_usual_headers <algorithm> <array> <cmath> <functional> <map> <memory> <optional> <set>
    <span> <stdexcept> <string> <vector> <fmt/core.h> <glm/common.hpp> <glm/geometric.hpp>
    <glm/mat3x3.hpp> <glm/mat4x4.hpp>)
# SDL defines this for its users, and a precompiled header must see the same.
if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    add_compile_definitions(_REENTRANT)
endif()

# The libraries that make up Saltworks::cache may end in someone's plug-in. A precompiled header
# must be compiled as its users are, so they have their own.
set(salt_reader_folders common/core common/math common/image common/cache)
set(salt_reader_properties POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

foreach(owner salt_usual_headers salt_reader_headers)
    add_library(${owner} OBJECT ${CMAKE_CURRENT_LIST_DIR}/usual_headers.cpp)
    target_link_libraries(${owner} PRIVATE fmt::fmt glm::glm)
    target_precompile_headers(${owner} PRIVATE ${salt_usual_headers})
endforeach()
set_target_properties(salt_reader_headers PROPERTIES ${salt_reader_properties})

# Sets RESULT to the targets of folders: baker/kit/glsl has salt_kit_glsl.
function(salt_targets_of result)
    list(TRANSFORM ARGN REPLACE "^[^/]+/(.+)$" "salt_\\1" OUTPUT_VARIABLE targets)
    string(REPLACE "/" "_" targets "${targets}")
    set(${result} ${targets} PARENT_SCOPE)
endfunction()

# Lets TARGET, and what links it, include from these folders by their paths from the root. The root
# itself is on no include path, so nothing can include what it does not link.
function(salt_show_folders target)
    set(view ${PROJECT_BINARY_DIR}/include/${target})
    foreach(folder IN LISTS ARGN)
        cmake_path(GET folder PARENT_PATH parent)
        file(MAKE_DIRECTORY ${view}/${parent})
        file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${view}/${folder} SYMBOLIC)
    endforeach()
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${view}>)
endfunction()

# salt_library([USES FOLDER...] [LINKS LIBRARY...] [SHOWS FOLDER...])
#
# A static library of every .cpp under the current folder, except a program's main.cpp. It USES the
# project's libraries in those folders, LINKS others, and SHOWS further folders as it does its own.
function(salt_library)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "USES;LINKS;SHOWS")
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    foreach(used IN LISTS arg_USES)
        salt_check_may_use(${folder} ${used})
    endforeach()
    salt_targets_of(name ${folder})
    salt_targets_of(uses ${arg_USES})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${name} STATIC ${sources})
    set_property(GLOBAL APPEND PROPERTY SALT_LIBRARIES ${name})
    salt_show_folders(${name} ${folder} ${arg_SHOWS})
    target_link_libraries(${name} PUBLIC ${uses} PRIVATE ${arg_LINKS})
    if(folder IN_LIST salt_reader_folders)
        set_target_properties(${name} PROPERTIES ${salt_reader_properties})
        target_precompile_headers(${name} REUSE_FROM salt_reader_headers)
    else()
        target_precompile_headers(${name} REUSE_FROM salt_usual_headers)
    endif()
endfunction()

# Adds each folder below the current one that has a CMakeLists.txt.
function(salt_add_subdirectories)
    file(GLOB_RECURSE lists CONFIGURE_DEPENDS */CMakeLists.txt)
    list(REMOVE_ITEM lists ${CMAKE_CURRENT_LIST_FILE})
    list(FILTER lists EXCLUDE REGEX "/node_modules/|/tests/(parent|support)/CMakeLists.txt$")
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# salt_embed(TARGET NAMESPACE FUNCTION GLOB...): defines `EmbeddedFiles FUNCTION()`. A file of the
# project is named by its path from the root; a font of the system, as fonts/<its name>.
function(salt_embed target namespace function)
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
