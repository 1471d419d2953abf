# Stops the build if two files define types of one name; the script says why and how.
find_package(Python3 REQUIRED)
set(script ${PROJECT_SOURCE_DIR}/tools/one_definition.py)
set(stamp ${PROJECT_BINARY_DIR}/one_definition.stamp)
add_custom_command(
    OUTPUT ${stamp}
    COMMAND Python3::Interpreter ${script} ${PROJECT_SOURCE_DIR} ${CMAKE_BINARY_DIR} ${stamp}
    DEPENDS ${script} ${CMAKE_BINARY_DIR}/compile_commands.json
    DEPFILE ${stamp}.d
    COMMENT "Checking that each type has one definition"
    VERBATIM)
add_custom_target(one_definition ALL DEPENDS ${stamp})
