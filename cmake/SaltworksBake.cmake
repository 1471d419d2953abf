# saltworks_bake(TARGET RECIPE FILE_OR_NAME [OUTPUT DIR] [OPTIONS FLAG...])
#
# Adds TARGET to the default build. It bakes the recipe into DIR (by default TARGET, in the current
# binary folder) whenever the recipe, a file that it reads, or the baker has changed.
function(saltworks_bake target)
    cmake_parse_arguments(PARSE_ARGV 1 bake "" "RECIPE;OUTPUT" "OPTIONS")
    if(NOT bake_RECIPE OR bake_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: saltworks_bake(TARGET RECIPE FILE [OUTPUT DIR] [OPTIONS FLAG...])")
    endif()
    if(NOT bake_OUTPUT)
        set(bake_OUTPUT ${target})
    endif()
    get_filename_component(folder "${bake_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    get_filename_component(recipe "${bake_RECIPE}" ABSOLUTE)
    if(NOT EXISTS "${recipe}" OR IS_DIRECTORY "${recipe}")
        set(recipe "${bake_RECIPE}")  # a built-in name
    endif()
    set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${target}.d")
    add_custom_command(
        OUTPUT "${folder}/manifest.json"
        COMMAND Saltworks::saltbake build "${recipe}" -o "${folder}" --depfile "${depfile}"
                ${bake_OPTIONS}
        # With Make, CMake only ever adds to this list, so a deleted source would bake for ever.
        COMMAND ${CMAKE_COMMAND} -E rm -f CMakeFiles/${target}.dir/compiler_depend.internal
        DEPENDS Saltworks::saltbake
        DEPFILE "${depfile}"
        COMMENT "Baking ${bake_RECIPE}"
        VERBATIM)
    add_custom_target(${target} ALL DEPENDS "${folder}/manifest.json")
endfunction()
