include(${CMAKE_CURRENT_LIST_DIR}/SaltworksTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SaltworksBake.cmake)
