# Every game that is there; games.cpp names them.
file(GLOB games CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/runtime/*/view)
salt_library(USES runtime/engine/game ${games})
