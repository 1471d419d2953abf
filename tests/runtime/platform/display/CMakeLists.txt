add_library(mock_display MODULE mock_display.cpp)
target_link_libraries(mock_display PRIVATE PkgConfig::Epoxy PkgConfig::Sdl)
set_target_properties(mock_display PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
